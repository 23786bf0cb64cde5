import { addSystem, coreOf, createComponent, createPool, createResource, replicateEvent } from '@bitplay/core'
import {
  addPlayVeto,
  channelOf,
  createSpatialIndex,
  follow,
  handleOf,
  makeFindable,
  onDeadlinesRun,
  reactionsOf,
  ScopedHooks,
  viewOf,
  EntitySet,
} from '@bitplay/core/plugin'
import { teamHandleOf } from '@bitplay/teams'
import type { World } from 'bitecs'
import { BitSet } from './bit-set.ts'
import { saveQueuedBlasts } from './blasts/saving.ts'
import {
  BASE_LIMITS,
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
import { EarlierAttackers } from './credit/earlier-attackers.ts'
import { HitHistory } from './credit/history.ts'
import { KnownSources } from './credit/known-sources.ts'
import { HitQueue } from './damage/queue.ts'
import { saveQueuedHits } from './damage/saving.ts'
import { damageSystem } from './damage/system.ts'
import { isDue } from './effects/rows.ts'
import { provideEffectStats } from './effects/stats.ts'
import { effectSystem } from './effects/system.ts'
import { Damaged, Died, Healed, HitExplained } from './events.ts'
import { reportDoubleHealth } from './health/debug.ts'
import { followLimitStats } from './health/limits.ts'
import { defineHealthParts } from './health/parts.ts'
import { isRecovering, regenSystem } from './health/regen.ts'
import { onAttack } from './reactions.ts'
import { bodyOf } from './refusals.ts'
import { Removals } from './removals.ts'
import { joinLevelResets } from './reset.ts'
import { takePartInSaves } from './saving.ts'
import { combatPlugin, combatState, type CombatState } from './state.ts'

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

/**
 * Sets up combat, and adds `regenSystem`, `effectSystem` and `damageSystem` to the step, in that order.
 * Needs `installCore`. Teams may be installed before, after or never; without them nobody is a friend.
 */
export function installCombat(world: World, options?: Partial<CombatSettings>): Combat {
  return combatPlugin.install(world, options, (settings) => createState(world, declareTables(world, settings)), connect)
    .installed
}

function connect(world: World, combat: CombatState): void {
  follow(world, combat.Health, (eid) => indexHealth(combat, eid))
  const { defended, defence, invulnerable, installed } = combat
  follow(world, [installed.Defence, installed.Invulnerable], (eid) =>
    defended.toggle(eid, defence.has(eid) || invulnerable.has(eid)),
  )
  addPlayVeto(world, (character) => {
    const body = bodyOf(combat, character)
    return body !== 0 && !combat.living.has(body)
  })
  makeFindable(world, combat.Health)
  provideEffectStats(combat)
  followLimitStats(combat)
  defineHealthParts(combat)
  saveQueuedHits(combat)
  saveQueuedBlasts(combat)
  takePartInSaves(combat)
  joinLevelResets(combat)
  replicateEvent(world, Died)
  for (const system of [regenSystem, effectSystem, damageSystem]) addSystem(world, system)
  onDeadlinesRun(world, () => effectSystem(world))
  if (combat.core.settings.debug) reportDoubleHealth(combat)
}

/** What `installCombat` returned. */
export function combatOf(world: World): Combat {
  return combatState(world).installed
}

function declareTables(world: World, settings: CombatSettings): Combat {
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
  return Object.freeze({ Health, Defence, Invulnerable, Attribution, Effect, settings })
}

function createState(world: World, installed: Combat): CombatState {
  const { Health, Effect } = installed
  const Regenerated = createResource(world, 'combat.regenerated', REGENERATED)
  const BaseLimits = createComponent(world, 'combat.base-limits', BASE_LIMITS, { replicate: 'all' })
  const earlierAttackers = new EarlierAttackers(world, Health, installed.settings.assistWindow)
  const core = coreOf(world)
  const health = handleOf(world, Health) as CombatState['health']
  const effects = handleOf(world, Effect)
  const removals = new Removals(world)
  return {
    world,
    view: viewOf(world),
    core,
    teams: teamHandleOf(world),
    installed,
    Health,
    BaseLimits,
    Regenerated,
    health,
    baseLimits: handleOf(world, BaseLimits),
    defence: handleOf(world, installed.Defence),
    invulnerable: handleOf(world, installed.Invulnerable),
    attribution: handleOf(world, installed.Attribution),
    effects,
    regenerated: handleOf(world, Regenerated),
    character: handleOf(world, core.Character),
    controller: handleOf(world, core.Controller),
    damaged: channelOf(world, Damaged),
    healed: channelOf(world, Healed),
    died: channelOf(world, Died),
    explained: channelOf(world, HitExplained),
    attackReactions: reactionsOf(world, onAttack),
    living: new BitSet(),
    livingIndex: createSpatialIndex(world, Health, { filter: (eid) => Health.dead[eid] === 0, controllers: true }),
    defended: new BitSet(),
    recovering: new BitSet(),
    regenerating: new EntitySet(),
    staleLimits: new EntitySet(),
    knownHitAt: new Float64Array(0),
    modifiers: effects.members((row) => Effect.dealt[row] !== 1 || Effect.taken[row] !== 1),
    dueEffects: effects.members((row) => isDue(world, Effect, row)),
    knownSources: new KnownSources(world, installed.Attribution),
    history: new HitHistory(health, earlierAttackers),
    earlierAttackers,
    removals,
    rules: new ScopedHooks(),
    hasPlacedRules: false,
    lethalHooks: new ScopedHooks(),
    queued: new HitQueue(removals),
    selected: { hits: [], size: 0 },
    blasts: [],
    spareHit: undefined,
    spareShown: undefined,
    split: { shieldLost: 0, shieldLeft: 0, healthLost: 0, healthLeft: 0 },
    checkedTags: new Map(),
    resistedTags: new Map(),
    friendlyFireRefusals: [],
  }
}

function indexHealth(combat: CombatState, eid: number): void {
  combat.living.toggle(eid, combat.health.has(eid) && combat.Health.dead[eid] === 0)
  // A write, a rollback or a load may have turned its last hit back.
  if (eid < combat.knownHitAt.length) combat.knownHitAt[eid] = -Infinity
  if (isRecovering(combat, eid)) combat.recovering.add(eid)
}
