import { batch, emit, getCharacter, getTime, OK, refuse, setInPlay, type CoreReason, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseOptions, runReactions, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { HEALTH } from '../components.ts'
import { describeDeath } from '../credit/kills.ts'
import { Hit } from '../damage/hit.ts'
import { parseHit, type DamageOptions } from '../damage/parse.ts'
import { endEffects } from '../effects/rows.ts'
import { Revived } from '../events.ts'
import { onDeath, onRevival } from '../reactions.ts'
import { bodyOf, noHealth, type HealthReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'
import { endInvulnerability } from './invulnerability.ts'
import { maxHealthOf, settleLimits } from './limits.ts'

/** The options of `revive`. */
export interface ReviveOptions {
  /** Points, above 0. More than the maximum gives the maximum, which is the default. */
  health?: number
}

/** The options of `kill`: what `Died` names as the cause, as for a hit. */
export type KillOptions = Pick<DamageOptions, 'source' | 'credit' | 'type'>

/** Why a revival was refused. */
export type ReviveReason = CoreReason | 'combat.no-health' | 'combat.alive'

const CHECKS: Checks<ReviveOptions> = { health: is.positive }
const KILL_CHECKS: Checks<KillOptions> = { source: is.number, credit: is.object, type: is.tagOrEmpty }

/** Whether `who` has health and is not dead. */
export function isAlive(world: World, who: number): boolean {
  const combat = combatState(world)
  const body = bodyOf(combat, who)
  return body !== 0 && combat.Health.dead[body] === 0
}

/** Ends a life, whatever defences and rules would say. Without a cause, a player that hurt the victim lately gets the credit. */
export function kill(world: World, who: number, cause?: KillOptions): Result<object, HealthReason> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const hit = new Hit()
  const refusal = refuseOptions(cause, KILL_CHECKS) ?? parseHit(combat, who, { ...cause, amount: 0 }, hit)
  if (refusal || combat.view.isPredicting) return refusal ?? OK
  batch(world, () => endLife(combat, hit))
  return OK
}

/** What `revive` would answer. It changes nothing, and works on a client. */
export function checkRevive(
  world: World,
  who: number,
  options?: ReviveOptions,
): Result<{ health: number }, ReviveReason> {
  const combat = combatState(world)
  const badOptions = refuseOptions(options, CHECKS)
  if (badOptions) return badOptions
  const body = bodyOf(combat, who)
  if (body === 0) return noHealth(combat, who)
  if (combat.Health.dead[body] === 0) return refuse('combat.alive', 'The target is alive.')
  // `edit` may have left a maximum that is not finite.
  const max = maxHealthOf(combat, body)
  return { ok: true, health: Math.min(options?.health ?? Infinity, is.positive.test(max) ? max : HEALTH.max.initial) }
}

/** Begins a new life where the body lies, with a full shield, and brings a character back into play. */
export function revive(world: World, who: number, options?: ReviveOptions): Result<{ health: number }, ReviveReason> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const result = checkRevive(world, who, options)
  if (result.ok) batch(world, () => beginLife(combat, bodyOf(combat, who), result.health))
  return result
}

/** The one place where something dies. Call it inside a batch. */
export function endLife(combat: CombatState, hit: Hit): void {
  const { world, Health } = combat
  const victim = hit.target
  // First, while the attackers are known and no reaction has given the player another character.
  if (combat.died.heard) combat.died.publish(describeDeath(combat, hit))
  combat.health.edit(victim)
  Health.dead[victim] = 1
  Health.current[victim] = 0
  Health.shield[victim] = 0
  combat.history.forgetAttackers(victim)
  combat.health.changed(victim)
  endEffects(combat, victim, 'died', () => true)
  endInvulnerability(combat, victim)
  setCharacterInPlay(combat, victim, false)
  runReactions(world, onDeath, victim)
}

function beginLife(combat: CombatState, body: number, health: number): void {
  const { world, Health } = combat
  settleLimits(combat, body)
  combat.health.edit(body)
  Health.dead[body] = 0
  Health.current[body] = health
  Health.shield[body] = Health.maxShield[body]
  Health.regenAt[body] = getTime(world)
  combat.health.changed(body)
  combat.removals.noteRevival(body)
  emit(world, Revived, { target: body, health })
  setCharacterInPlay(combat, body, true)
  runReactions(world, onRevival, body)
}

/** For the character that lives and dies with a body: the body itself, or one that it controls and holds the health of. */
function setCharacterInPlay(combat: CombatState, body: number, inPlay: boolean): void {
  const character = getCharacter(combat.world, body)
  if (bodyOf(combat, character) === body) setInPlay(combat.world, character, inPlay)
}
