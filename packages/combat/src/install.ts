import { addSystem, createComponent, createPool, createResource, replicateEvent } from '@bitplay/core'
import { checkOptions, installPackage, is, withDefaults, type Checks, type CoreState } from '@bitplay/core/internal'
import { onDeadlinesRun, onRemoving } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import {
  CREDIT,
  DEFENCE,
  EFFECT,
  HEALTH,
  INVULNERABLE,
  REGENERATED,
  validateDefence,
  validateEffect,
  validateHealth,
  type AttributionComponent,
  type DefenceComponent,
  type EffectPool,
  type HealthComponent,
  type InvulnerableComponent,
} from './components.ts'
import { damageSystem } from './damage/system.ts'
import { indexDefended } from './damage/defence.ts'
import { isDue, modifiedBy } from './effects/rows.ts'
import { effectSystem } from './effects/system.ts'
import { Died } from './events.ts'
import { defineHealthParts } from './health/parts.ts'
import { bodyOf } from './refusals.ts'
import { isRecovering, regenSystem } from './health/regen.ts'
import { takePartInSaves } from './saving.ts'
import { $combat, combatState, CombatState } from './state.ts'

/** The settings of `installCombat`. */
export interface CombatSettings {
  /** The share of a hit, from 0 to 1, that the attacker's friends take. Self-damage always applies. Default 0. */
  readonly friendlyFire: number
  /** For how many seconds a hit earns an assist, or the credit for a fall or a suicide. Default 10. */
  readonly assistWindow: number
  /** The damage types, with those below them, that armour does not lessen. Default: none. */
  readonly piercesArmour: readonly string[]
  /** The damage types, with those below them, that hurt the invulnerable. Default: none. */
  readonly piercesInvulnerability: readonly string[]
}

/** The components and settings of combat in one world. */
export interface Combat {
  /** Health and a shield. Read it; change it through the actions. */
  readonly Health: HealthComponent
  /** Armour and resistances, on those who have some. */
  readonly Defence: DefenceComponent
  /** On an entity while it is invulnerable. */
  readonly Invulnerable: InvulnerableComponent
  /** On a shot, from `attributeTo`. */
  readonly Attribution: AttributionComponent
  /** A row for each timed effect that an entity bears. */
  readonly Effect: EffectPool
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: CombatSettings
}

const DEFAULTS: CombatSettings = { friendlyFire: 0, assistWindow: 10, piercesArmour: [], piercesInvulnerability: [] }
const CHECKS: Checks<CombatSettings> = {
  friendlyFire: is.between(0, 1),
  assistWindow: is.orInfinity(is.nonNegative),
  piercesArmour: is.listOf(is.tag),
  piercesInvulnerability: is.listOf(is.tag),
}

/**
 * Sets up combat, and adds `regenSystem`, `effectSystem` and `damageSystem` to the step, in that order.
 * Needs `installCore`. Teams may be installed before, after or never; without them nobody is a friend.
 */
export function installCombat(world: World, options?: Partial<CombatSettings>): Combat {
  checkOptions('installCombat', options, CHECKS)
  const settings = withOwnLists(withDefaults(DEFAULTS, options))
  return installPackage(world, $combat, 'installCombat', (core) => {
    const combat = declareCombat(core, settings)
    keepIndexes(combat)
    defineHealthParts(combat)
    takePartInSaves(combat)
    replicateEvent(world, Died)
    for (const system of [regenSystem, effectSystem, damageSystem]) addSystem(world, system)
    onDeadlinesRun(world, () => effectSystem(world))
    return combat
  }).installed
}

/** What `installCombat` returned. */
export function combatOf(world: World): Combat {
  return combatState(world).installed
}

/** Copies the lists, so that the caller's can change. */
function withOwnLists(settings: CombatSettings): CombatSettings {
  const piercesArmour = Object.freeze([...settings.piercesArmour])
  const piercesInvulnerability = Object.freeze([...settings.piercesInvulnerability])
  return Object.freeze({ ...settings, piercesArmour, piercesInvulnerability })
}

function declareCombat(core: CoreState, settings: CombatSettings): CombatState {
  const { world } = core
  const Health = createComponent(world, 'combat.health', HEALTH, { replicate: 'all', validate: validateHealth })
  const Defence = createComponent(world, 'combat.defence', DEFENCE, { replicate: 'all', validate: validateDefence })
  const Invulnerable = createComponent(world, 'combat.invulnerable', INVULNERABLE, { replicate: 'all' })
  const Attribution = createComponent(world, 'combat.attribution', CREDIT, { replicate: 'all' })
  const Effect = createPool(world, 'combat.effect', EFFECT, {
    replicate: 'all',
    partOf: Health,
    blockSize: 1,
    validate: validateEffect,
  })
  const Regenerated = createResource(world, 'combat.regenerated', REGENERATED)
  return new CombatState(
    core,
    Object.freeze({ Health, Defence, Invulnerable, Attribution, Effect, settings }),
    Regenerated,
  )
}

function keepIndexes(combat: CombatState): void {
  const { core } = combat
  combat.store.followers.add((eid) => {
    combat.living.toggle(eid, combat.store.has[eid] === 1 && combat.Health.dead[eid] === 0)
    if (isRecovering(combat, eid)) combat.recovering.add(eid)
  })
  combat.effectStore.followers.add((row) => combat.dueEffects.toggle(row, isDue(combat, row)))
  combat.effectStore.followers.add((row) => combat.modifiers.set(row, modifiedBy(combat, row)))
  indexDefended(combat)
  core.players.playVetoes.add((character) => {
    const body = bodyOf(combat, character)
    return body !== 0 && !combat.living.has(body)
  })
  onRemoving(core.world, (eid) => combat.queued.noteRemoval(eid))
}
