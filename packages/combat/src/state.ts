import type { Refusal, Resource } from '@bitplay/core'
import {
  channelOf,
  EntitySet,
  Hooks,
  listsOf,
  notInstalled,
  storeOf,
  type Channel,
  type CoreState,
  type RowLists,
  type Store,
  type WorldWith,
} from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { AttackerIndex } from './attacker-index.ts'
import { BitSet } from './bit-set.ts'
import type { Blast } from './blasts/detonation.ts'
import type { HealthComponent, REGENERATED } from './components.ts'
import type { ScopedRule } from './damage/rules.ts'
import { DefendedIndex } from './defended-index.ts'
import { Damaged, Died, Healed } from './events.ts'
import { HitBuffer } from './damage/queue.ts'
import { HitHistory } from './credit/history.ts'
import { Hit } from './damage/hit.ts'
import type { Combat } from './install.ts'
import { ModifierIndex } from './modifier-index.ts'
import { Batch } from './damage/prefetch.ts'

export const $combat = Symbol('bitplay.combat')

/** All that combat keeps for one world. */
export class CombatState {
  readonly Health: HealthComponent
  /** The store of `Health`. */
  readonly store: Store
  readonly attributionStore: Store
  readonly defenceStore: Store
  readonly invulnerableStore: Store
  readonly effectStore: Store
  readonly effectLists: RowLists
  readonly regeneratedStore: Store
  readonly history: HitHistory
  readonly rules = new Hooks<ScopedRule>()
  readonly damaged: Channel<typeof Damaged.fields>
  readonly healed: Channel<typeof Healed.fields>
  readonly died: Channel<typeof Died.fields>

  /** The record that the next hit fills. */
  hit = new Hit()
  /** What `vitalsOf` answered last. */
  readonly vitals = { health: 0, shield: 0 }
  readonly queued = new HitBuffer()
  readonly batch = new Batch()
  /** The blasts that wait for `damageSystem`, oldest first. */
  blasts: Blast[] = []
  /** By damage type: the name of the stat that resists it. */
  readonly resistStats = new Map<string, string>()
  /** By the tag id of the attacker's team. */
  readonly friendlyFireRefusals = new Map<number, Refusal<'combat.friendly-fire'>>()
  readonly defended: DefendedIndex
  readonly attackers: AttackerIndex
  readonly modifiers = new ModifierIndex()
  /** The damage types that have been checked, with their tag ids. */
  readonly damageTypes = new Map<string, number>()
  /** Everyone who has health and is not dead: the test that every hit begins with, small enough to stay cached. */
  readonly living = new BitSet()
  /** Everyone who has something to regenerate, and some who turn out not to. */
  readonly recovering = new BitSet()
  /** The effect rows whose tick or end has come. */
  readonly dueEffects = new EntitySet()

  constructor(
    readonly core: CoreState,
    readonly installed: Combat,
    readonly Regenerated: Resource<typeof REGENERATED>,
  ) {
    this.Health = installed.Health
    this.store = storeOf(installed.Health)
    this.attributionStore = storeOf(installed.Attribution)
    this.defenceStore = storeOf(installed.Defence)
    this.invulnerableStore = storeOf(installed.Invulnerable)
    this.effectStore = storeOf(installed.Effect)
    this.effectLists = listsOf(installed.Effect)
    this.regeneratedStore = storeOf(Regenerated)
    this.defended = new DefendedIndex(core)
    this.attackers = new AttackerIndex(core, this.attributionStore)
    this.history = new HitHistory(this.store)
    this.damaged = channelOf(core, Damaged)
    this.healed = channelOf(core, Healed)
    this.died = channelOf(core, Died)
  }
}

/** For packages to which combat is optional. */
export function findCombat(world: World): CombatState | undefined {
  return (world as WorldWith<typeof $combat, CombatState>)[$combat]
}

export function combatState(world: World): CombatState {
  return findCombat(world) ?? notInstalled('installCombat')
}
