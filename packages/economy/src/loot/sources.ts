import { Died } from '@bitplay/combat'
import {
  attach,
  bool,
  getLeftPlayPosition,
  getPosition,
  on,
  oneOf,
  read,
  setup,
  tag,
  write,
  type Component,
} from '@bitplay/core'
import { checkEntity, checkOptions, is, isAuthority, reportFinding, type Checks } from '@bitplay/core/plugin'
import { Interacted } from '@bitplay/interaction'
import type { World } from 'bitecs'
import { economyState, type EconomyState } from '../state.ts'
import { resolveLoot } from './resolve.ts'
import { deliverLoot, planRoll } from './roll.ts'

/** The fields of `Loot`. */
export const LOOT = {
  /** The table's id. */
  table: setup(tag()),
  /** What rolls it. */
  on: setup(oneOf(['interact', 'death'])),
  /** Whether an interaction has rolled it. Write `false` to restock a chest. */
  rolled: bool(),
}

/** A chest or a creature that has a loot table. */
export type LootComponent = Component<typeof LOOT>

/** The options of `addLoot`. */
export interface LootSourceOptions {
  /** A table that is defined, with all that it names. */
  table: string
  /** `'interact'`: once, into its inventory, when it is first used. `'death'`: at each death, onto the ground. */
  on: 'interact' | 'death'
}

const CHECKS: Checks<LootSourceOptions> = { table: is.required(is.tag), on: is.required(is.oneOf('interact', 'death')) }

/** Gives a chest or a creature a loot table. Conditions are asked about whoever opens or kills it. Returns `eid`. */
export function addLoot(world: World, eid: number, options: LootSourceOptions): number {
  const state = economyState(world)
  checkEntity(world, 'addLoot', eid)
  checkOptions('addLoot', options, CHECKS)
  const loot = resolveLoot(state, options.table, undefined, 0)
  if (!loot.ok) throw new Error(`addLoot: ${loot.message}`)
  return attach(world, eid, state.installed.Loot, options)
}

/** Listeners rather than reactions, since checks and prompts run those, and must not roll. */
export function watchLootSources(state: EconomyState): void {
  on(state.world, Interacted, ({ target, who }) => rollSource(state, target, 'interact', who))
  on(state.world, Died, ({ victim, killer }) => rollSource(state, victim, 'death', killer))
}

function rollSource(state: EconomyState, eid: number, cause: LootSourceOptions['on'], who: number): void {
  const { world, installed, lootSources } = state
  const source = lootSources.holderOf(eid)
  if (source === 0 || !isAuthority(world)) return
  const { table, on: trigger, rolled } = read(world, source, installed.Loot)
  if (trigger !== cause || rolled) return
  const loot = planRoll(state, table, eid, { who })
  if (!loot.ok) return reportFinding(world, `The loot of entity ${source} was not rolled. ${loot.message}`)
  if (cause === 'interact') write(world, source, installed.Loot, { rolled: true })
  // An earlier listener may have moved the body.
  const groundAt = cause === 'death' ? (getLeftPlayPosition(world, eid) ?? getPosition(world, eid)) : undefined
  deliverLoot(state, loot, eid, groundAt)
}
