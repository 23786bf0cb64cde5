import { batch, getTime, OK, refuse, tagId, write, type CoreReason, type Position, type Result } from '@bitplay/core'
import { exists, isAuthority, noEntity, NOT_AUTHORITY, refuseValue, show, is, type Check } from '@bitplay/core/plugin'
import { findStack } from '@bitplay/inventory'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { WeaponReason } from '../reasons.ts'
import { weaponsState, type WeaponsState } from '../state.ts'
import { bodyOf, checkAble, giveHands, isAhead } from './hands.ts'

const DIRECTION: Check = {
  expected: '[x, y] or [x, y, z] of finite numbers that are not all 0',
  test: (value) => is.position.test(value) && largestOf(value) > 0,
}

/** What `wield` would answer. It changes nothing, and works on a client. */
export function checkWield(world: World, who: number, stack: number): Result<{ item: string }, WeaponReason> {
  const state = weaponsState(world)
  const able = checkAble(state, who)
  if (!able.ok) return able
  if (stack === 0) return { ok: true, item: '' }
  const found = findStack(world, bodyOf(world, who), stack)
  if (!found)
    return (
      refuseValue('stack', stack, is.nonNegative) ?? refuse('inventory.no-stack', `Stack ${show(stack)} is not there.`)
    )
  const weapon = state.definitions.get(tagId(world, found.item))
  if (weapon?.thrown) return refuse('weapons.no-weapon', 'That is for throwing.')
  return weapon ? { ok: true, item: found.item } : refuse('weapons.no-weapon', 'That is no weapon.')
}

/**
 * Takes a weapon that `who` carries or wears in hand, or with 0 puts it away. That ends firing and reloading.
 * The last weapon's interval still has to pass, and its heat stays.
 */
export function wield(world: World, who: number, stack: number): Result<{ item: string }, WeaponReason> {
  const state = weaponsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const allowed = checkWield(world, who, stack)
  if (allowed.ok) batch(world, () => takeInHand(state, bodyOf(world, who), allowed.item, stack))
  return allowed
}

export function takeInHand(state: WeaponsState, body: number, item: string, stack: number): void {
  const { world, Wielding, Trigger, definitions } = state
  giveHands(state, body)
  if (Trigger.stack[body] === stack && Wielding.item[body] === tagId(world, item)) return
  interrupt(state, body)
  const drawnAt = roundTime(getTime(world) + (definitions.get(tagId(world, item))?.drawTime ?? 0))
  const readyAt = Math.max(drawnAt, isAhead(world, Trigger.readyAt[body]) ? Trigger.readyAt[body] : 0)
  write(world, body, Wielding, { item })
  write(world, body, Trigger, { stack, readyAt: isAhead(world, readyAt) ? readyAt : Infinity })
}

/** Ends a body's firing, also in the middle of a burst, and its reload. */
export function interrupt(state: WeaponsState, body: number): void {
  const { world, wielders, triggers, Wielding, Trigger } = state
  if (triggers.has(body))
    write(world, body, Trigger, { isPulled: false, burstLeft: 0, readyAt: nextPullAt(state, body) })
  if (wielders.has(body)) write(world, body, Wielding, { reloadedAt: Infinity })
}

/** A burst that is cut short still owes its interval, or cutting each one would fire at the burst's pace for ever. */
function nextPullAt({ wielders, definitions, Wielding, Trigger }: WeaponsState, body: number): number | undefined {
  const weapon = Trigger.burstLeft[body] > 0 && wielders.has(body) && definitions.get(Wielding.item[body])
  if (!weapon || !Number.isFinite(Trigger.readyAt[body])) return undefined
  return roundTime(Trigger.readyAt[body] + Math.max(0, weapon.interval - weapon.burstInterval))
}

/** What `aim` would answer. It changes nothing, and works on a client. */
export function checkAim(world: World, who: number, direction: Position): Result<object, CoreReason> {
  weaponsState(world)
  return exists(world, who) ? (refuseValue('direction', direction, DIRECTION) ?? OK) : noEntity(who)
}

/** Turns the aim of `who` along a vector of any length. Until then it is along x. */
export function aim(world: World, who: number, direction: Position): Result<object, CoreReason> {
  const state = weaponsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const allowed = checkAim(world, who, direction)
  if (!allowed.ok) return allowed
  // Scaled first, so that neither a huge nor a tiny vector loses its length in the squares.
  const largest = largestOf(direction)
  const [x, y, z] = [direction[0] / largest, direction[1] / largest, (direction[2] ?? 0) / largest]
  const length = Math.sqrt(x * x + y * y + z * z)
  const body = bodyOf(world, who)
  batch(world, () => {
    giveHands(state, body)
    write(world, body, state.Wielding, { aimX: x / length, aimY: y / length, aimZ: z / length })
  })
  return OK
}

function largestOf(vector: Position): number {
  return Math.max(Math.abs(vector[0]), Math.abs(vector[1]), Math.abs(vector[2] ?? 0))
}
