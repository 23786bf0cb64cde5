import { refuse, tagName, type CoreReason, type Refusal } from '@bitplay/core'
import { exists, noEntity, show } from '@bitplay/core/plugin'
import { teamsOf } from '@bitplay/teams'
import type { CombatState } from './state.ts'

/** Why an action on something alive was refused. */
export type HealthReason = CoreReason | 'combat.no-health' | 'combat.dead'

/** Why a hit was refused. */
export type DamageReason =
  | HealthReason
  | 'combat.friendly-fire'
  | 'combat.invulnerable'
  | 'combat.vetoed'
  | 'core.bad-answer'

// Shared, because a battle refuses many hits.
const DEAD = Object.freeze(refuse('combat.dead', 'The target is dead.'))
export const INVULNERABLE = Object.freeze(refuse('combat.invulnerable', 'The target is invulnerable.'))
export const VETOED = Object.freeze(refuse('combat.vetoed', 'A damage rule stopped the hit.'))

/** The refusal of a hit by this team on a friend. It is worded once for each team, so that refusing allocates nothing. */
export function friendlyFireBy(combat: CombatState, team: number): Refusal<'combat.friendly-fire'> {
  return (combat.friendlyFireRefusals[team] ??= wordFriendlyFire(combat, team))
}

function wordFriendlyFire(combat: CombatState, team: number): Refusal<'combat.friendly-fire'> {
  const name = tagName(combat.world, team)
  const isDefault = name === teamsOf(combat.world).settings.playerTeam
  const hint = isDefault ? " Players begin on that team; for a free-for-all, set playerTeam to ''." : ''
  return Object.freeze(refuse('combat.friendly-fire', `No friendly fire: the attacker is on ${name}.${hint}`))
}

/** The entity that holds `who`'s health, or 0. */
export function bodyOf({ health }: CombatState, who: number): number {
  return health.holderOf(who)
}

/** The refusal for a `who` that has no body. */
export function noHealth({ world }: CombatState, who: number): Refusal<'core.no-entity' | 'combat.no-health'> {
  if (!exists(world, who)) return noEntity(who)
  return refuse('combat.no-health', `Entity ${show(who)} has no health: call addHealth first.`)
}

/** Refuses unless `body`, which `bodyOf` gave for `who`, is alive. */
export function refuseLifeless(combat: CombatState, who: number, body: number): Refusal<HealthReason> | undefined {
  if (body === 0) return noHealth(combat, who)
  return combat.Health.dead[body] === 1 ? DEAD : undefined
}
