import type { Component, Core, Refusal, Resource } from '@bitplay/core'
import {
  definePlugin,
  is,
  type Channel,
  type Handle,
  type Members,
  type PoolHandle,
  type SpatialIndex,
  type ScopedHooks,
  type WorldView,
  type EntitySet,
} from '@bitplay/core/plugin'
import type { DamageSplit } from '@bitplay/rules'
import type { TeamHandle } from '@bitplay/teams'
import type { World } from 'bitecs'
import type { BitSet } from './bit-set.ts'
import type { Blast } from './blasts/detonation.ts'
import type { BASE_LIMITS, EFFECT, HEALTH, HealthComponent, REGENERATED } from './components.ts'
import type { EarlierAttackers } from './credit/earlier-attackers.ts'
import type { HitHistory } from './credit/history.ts'
import type { KnownSources } from './credit/known-sources.ts'
import type { Hit } from './damage/hit.ts'
import type { HitQueue } from './damage/queue.ts'
import type { LethalHook } from './damage/lethal.ts'
import type { AddedRule, ShownHit } from './damage/rules.ts'
import type { Damaged, Died, Healed, HitExplained } from './events.ts'
import type { Combat, CombatSettings } from './install.ts'
import type { Removals } from './removals.ts'

/** All that combat keeps for one world. */
export interface CombatState {
  readonly world: World
  readonly view: WorldView
  readonly core: Core
  readonly teams: TeamHandle
  readonly installed: Combat
  readonly Health: HealthComponent
  readonly BaseLimits: Component<typeof BASE_LIMITS>
  readonly Regenerated: Resource<typeof REGENERATED>

  readonly health: Handle<typeof HEALTH>
  readonly baseLimits: Handle
  readonly defence: Handle
  readonly invulnerable: Handle
  readonly attribution: Handle
  readonly effects: PoolHandle<typeof EFFECT>
  readonly regenerated: Handle
  readonly character: Handle
  readonly controller: Handle

  readonly damaged: Channel<typeof Damaged>
  readonly healed: Channel<typeof Healed>
  readonly died: Channel<typeof Died>
  readonly explained: Channel<typeof HitExplained>
  readonly attackReactions: { readonly list: readonly unknown[] }

  /** Everyone who has health and is not dead: the test that every hit begins with, small enough to stay cached. */
  readonly living: BitSet
  /** The same, by place. */
  readonly livingIndex: SpatialIndex
  /** Everyone who has `Defence` or `Invulnerable`. */
  readonly defended: BitSet
  /** Everyone who has something to regenerate, and some who turn out not to. */
  readonly recovering: BitSet
  /** Those of them that `regenSystem` is about to write. Empty outside it. */
  readonly regenerating: EntitySet
  /** By entity: a time no later than its last hit, or `-Infinity` if none is known. A dense copy for `regenSystem`. */
  knownHitAt: Float64Array
  /** Those whose stats may have changed during this action. */
  readonly staleLimits: EntitySet
  /** The effect rows that change damage dealt or taken. */
  readonly modifiers: Members
  /** The effect rows whose tick or end has come. */
  readonly dueEffects: Members
  readonly knownSources: KnownSources
  readonly history: HitHistory
  readonly earlierAttackers: EarlierAttackers
  readonly removals: Removals
  readonly rules: ScopedHooks<AddedRule>
  /** Whether any rule was ever added before another stage than `shield`. */
  hasPlacedRules: boolean
  readonly lethalHooks: ScopedHooks<LethalHook>

  readonly queued: HitQueue
  /** What `selectHits` found. */
  readonly selected: { readonly hits: Hit[]; size: number }
  /** The blasts that wait for `damageSystem`, oldest first. */
  blasts: Blast[]
  /** A record that no call is using: see `borrowHit`. */
  spareHit: Hit | undefined
  /** The same for what rules are shown. */
  spareShown: ShownHit | undefined
  /** What the latest hit that `writeHits` wrote did. Read it before any users' code runs. */
  readonly split: DamageSplit

  /** The damage types and parts that have been checked, with their tag ids. */
  readonly checkedTags: Map<string, number>
  /** By the tag id of a damage type: itself and each tag above it, with the stat that resists that. */
  readonly resistedTags: Map<number, { tag: string; stat: string }[]>
  /** By the tag id of the attacker's team. */
  readonly friendlyFireRefusals: Refusal<'combat.friendly-fire'>[]
}

export const combatPlugin = definePlugin<CombatState, CombatSettings>({
  name: 'combat',
  defaults: { friendlyFire: 0, assistWindow: 10, piercesArmour: [], piercesInvulnerability: [] },
  checks: {
    friendlyFire: is.between(0, 1),
    assistWindow: is.orInfinity(is.nonNegative),
    piercesArmour: is.listOf(is.tag),
    piercesInvulnerability: is.listOf(is.tag),
  },
})

export const combatState = combatPlugin.stateOf
