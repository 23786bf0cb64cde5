import { emit, OK, refuse, type CoreReason, type Result } from '@bitplay/core'
import { changePlay, characterOf, findFault, is, NOT_AUTHORITY, touch, type Checks } from '@bitplay/core/internal'
import { runReactions } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { describeDeath, traceSource } from '../credit/sources.ts'
import { endEffects } from '../effects/rows.ts'
import { Revived } from '../events.ts'
import type { Hit } from '../damage/hit.ts'
import { endInvulnerability } from './invulnerability.ts'
import { onDeath, onRevival } from '../reactions.ts'
import { bodyOf, noHealth, refuseLifeless, type HealthReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'

/** The options of `revive`. */
export interface ReviveOptions {
  /** Points, above 0. More than the maximum gives the maximum, which is the default. */
  health?: number
}

/** Why a revival was refused. */
export type ReviveReason = CoreReason | 'combat.no-health' | 'combat.alive'

const CHECKS: Checks<ReviveOptions> = { health: is.positive }

/** Whether `who` has health and is not dead. */
export function isAlive(world: World, who: number): boolean {
  const combat = combatState(world)
  const body = bodyOf(combat, who)
  return body !== 0 && combat.Health.dead[body] === 0
}

/** Ends a life, whatever defences and rules would say. A player that hurt the victim lately gets the credit. */
export function kill(world: World, who: number): Result<object, HealthReason> {
  const combat = combatState(world)
  const { core, hit } = combat
  if (!core.authority) return NOT_AUTHORITY
  hit.target = bodyOf(combat, who)
  const refusal = refuseLifeless(combat, who, hit.target)
  if (refusal) return refusal
  hit.type = 0
  traceSource(combat, 0, hit)
  core.queue.batch(() => endLife(combat, hit))
  return OK
}

/** What `revive` would answer. It changes nothing, and works on a client. */
export function checkRevive(
  world: World,
  who: number,
  options?: ReviveOptions,
): Result<{ health: number }, ReviveReason> {
  const combat = combatState(world)
  const fault = findFault(options, CHECKS)
  if (fault !== undefined) return refuse('core.bad-argument', fault)
  const body = bodyOf(combat, who)
  if (body === 0) return noHealth(combat, who)
  if (combat.Health.dead[body] === 0) return refuse('combat.alive', 'The target is alive.')
  return { ok: true, health: Math.min(options?.health ?? Infinity, combat.Health.max[body]) }
}

/** Begins a new life where the body lies, with a full shield, and brings a character back into play. */
export function revive(world: World, who: number, options?: ReviveOptions): Result<{ health: number }, ReviveReason> {
  const combat = combatState(world)
  if (!combat.core.authority) return NOT_AUTHORITY
  const result = checkRevive(world, who, options)
  if (result.ok) combat.core.queue.batch(() => beginLife(combat, bodyOf(combat, who), result.health))
  return result
}

/** The one place where something dies. The caller holds the queue open, and must not read `hit` afterwards. */
export function endLife(combat: CombatState, hit: Hit): void {
  const { core, store, Health } = combat
  const victim = hit.target
  // First, while the attackers are known and no hook has given the player another character.
  if (combat.died.heard) combat.died.publish(describeDeath(combat, hit))
  touch(store, victim)
  Health.dead[victim] = 1
  Health.current[victim] = 0
  Health.shield[victim] = 0
  combat.history.forgetAttackers(victim)
  store.reindex(victim)
  endEffects(combat, victim, 'died', () => true)
  endInvulnerability(combat, victim)
  changePlay(core, characterWith(combat, victim), false)
  runReactions(core.world, onDeath, victim)
}

function beginLife(combat: CombatState, body: number, health: number): void {
  const { core, store, Health } = combat
  touch(store, body)
  Health.dead[body] = 0
  Health.current[body] = health
  Health.shield[body] = Health.maxShield[body]
  Health.regenAt[body] = core.clock.time
  store.reindex(body)
  const undo = combat.queued.noteRevival(body)
  core.journal?.push(undo)
  emit(core.world, Revived, { target: body, health })
  changePlay(core, characterWith(combat, body), true)
  runReactions(core.world, onRevival, body)
}

/** The character that lives and dies with a body: the body itself, or one that it controls and holds the health of. */
function characterWith(combat: CombatState, body: number): number {
  const character = characterOf(combat.core, body)
  return bodyOf(combat, character) === body ? character : 0
}
