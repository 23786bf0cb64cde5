// When a weapon fires. The next shot is due one interval after the last was due, and idling banks none.

import { batch, getPosition, getTime, OK, refuse, write, type CoreReason, type Result } from '@bitplay/core'
import { exists, isAuthority, noEntity, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { setStackTraits } from '@bitplay/inventory'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { WeaponReason } from '../reasons.ts'
import { weaponsState, type WeaponsState } from '../state.ts'
import { bodyOf, findUsableWeapon, isAhead, type HeldWeapon } from '../wielding/hands.ts'
import { coolingLeft, spreadOf } from '../wielding/queries.ts'
import { isReloading, RELOADING } from '../wielding/reload.ts'
import { endProtection, shoot } from './shot.ts'

const EMPTY = Object.freeze(refuse('weapons.empty', 'It is empty.'))

function findLoadedWeapon(state: WeaponsState, who: number): Result<HeldWeapon, WeaponReason> {
  const held = findUsableWeapon(state, who)
  if (!held.ok) return held
  if (isReloading(state, held.body)) return RELOADING
  if (!getPosition(state.world, held.body)) return refuse('weapons.no-place', 'You are nowhere.')
  return held.loaded > 0 ? held : EMPTY
}

/** What `startFiring` would answer. It changes nothing, and works on a client. */
export function checkStartFiring(world: World, who: number): Result<object, WeaponReason> {
  const held = findLoadedWeapon(weaponsState(world), who)
  return held.ok ? OK : held
}

/**
 * Pulls the trigger. The weapon fires now, or else as soon as its next shot is due, unless `stopFiring` comes first.
 * An automatic one goes on until then, or until it is empty.
 */
export function startFiring(world: World, who: number): Result<object, WeaponReason> {
  const state = weaponsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const held = findLoadedWeapon(state, who)
  if (!held.ok) return held
  batch(world, () => {
    write(world, held.body, state.Trigger, { isPulled: true })
    if (!isAhead(world, state.Trigger.readyAt[held.body])) fire(state, held)
  })
  return OK
}

/** Lets go of the trigger. A burst that has begun goes on to its end. */
export function stopFiring(world: World, who: number): Result<object, CoreReason> {
  const { triggers, Trigger } = weaponsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, who)) return noEntity(who)
  const body = bodyOf(world, who)
  if (triggers.has(body)) write(world, body, Trigger, { isPulled: false })
  return OK
}

/** Runs when the next shot is due. */
export function fireWhenReady(world: World, body: number): void {
  const state = weaponsState(world)
  const { Trigger } = state
  if (Trigger.isPulled[body] === 0 && Trigger.burstLeft[body] === 0) return
  const held = findLoadedWeapon(state, body)
  if (held.ok) fire(state, held)
  else write(world, body, Trigger, { isPulled: false, burstLeft: 0 })
}

/** The trigger's state is whole before the shot, whose hits run users' code. */
function fire(state: WeaponsState, held: HeldWeapon): void {
  const { world } = state
  const { body, weapon, stack, traits, loaded } = held
  const spread = spreadOf(state, body, weapon)
  advanceTrigger(state, held)
  if (loaded < Infinity) setStackTraits(world, body, stack, { ...traits, loaded: loaded - 1 })
  endProtection(world, body)
  shoot(state, held, spread)
}

function advanceTrigger(state: WeaponsState, { body, weapon, loaded }: HeldWeapon): void {
  const { world, Trigger } = state
  const { automatic, burst, burstInterval, interval, heat } = weapon
  const now = getTime(world)
  const isNewPull = Trigger.burstLeft[body] === 0
  const burstLeft = Math.min(isNewPull ? burst : Trigger.burstLeft[body], loaded) - 1
  const cooling = heat && Math.min(heat.coolTime, coolingLeft(state, body) + heat.perShot * heat.coolTime)
  write(world, body, Trigger, {
    burstLeft,
    isPulled: Trigger.isPulled[body] === 1 && loaded > 1 && (automatic || !isNewPull),
    readyAt: roundTime(now + (burstLeft > 0 ? burstInterval : interval)),
    coolAt: cooling ? roundTime(now + cooling) : Infinity,
  })
}
