import { batch, emit, getTime, OK, refuse, runExchange, transact, write, type Result } from '@bitplay/core'
import { exists, isAuthority, noEntity, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { countItems, itemCost, setStackTraits } from '@bitplay/inventory'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { Reloaded } from '../events.ts'
import type { WeaponReason } from '../reasons.ts'
import { weaponsState, type WeaponsState } from '../state.ts'
import { bodyOf, findUsableWeapon, type HeldWeapon } from './hands.ts'
import { interrupt } from './wield.ts'

export const RELOADING = Object.freeze(refuse('weapons.reloading', 'You are reloading.'))

export function isReloading({ wielders, Wielding }: WeaponsState, body: number): boolean {
  return wielders.has(body) && Wielding.reloadedAt[body] < Infinity
}

/** The weapon, and how many rounds would go into it now. */
function planReload(state: WeaponsState, who: number): Result<HeldWeapon & { rounds: number }, WeaponReason> {
  const held = findUsableWeapon(state, who)
  if (!held.ok) return held
  if (isReloading(state, held.body)) return RELOADING
  const { magazine = 0, ammo } = held.weapon
  if (held.loaded >= magazine) return refuse('weapons.full', 'It needs no reloading.')
  const rounds = Math.min(
    magazine - held.loaded,
    ammo === undefined ? Infinity : countItems(state.world, held.body, ammo),
  )
  return rounds > 0 ? { ...held, rounds } : refuse('weapons.no-ammo', 'You have no ammunition for it.')
}

/** What `reload` would answer. It changes nothing, and works on a client. */
export function checkReload(world: World, who: number): Result<object, WeaponReason> {
  const plan = planReload(weaponsState(world), who)
  return plan.ok ? OK : plan
}

/** Stops firing and begins a reload. Rounds move only at its end, so one that is cut short loses and makes none. */
export function reload(world: World, who: number): Result<object, WeaponReason> {
  const state = weaponsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const plan = planReload(state, who)
  if (!plan.ok) return plan
  const reloadedAt = roundTime(getTime(world) + plan.weapon.reloadTime)
  batch(world, () => {
    interrupt(state, plan.body)
    if (reloadedAt > getTime(world)) write(world, plan.body, state.Wielding, { reloadedAt })
    else finishReload(world, plan.body)
  })
  return OK
}

/** Runs at a reload's stamp. Everything is checked again, and only now paid. */
export function finishReload(world: World, body: number): void {
  const plan = planReload(weaponsState(world), body)
  if (!plan.ok) return
  const { item, weapon, stack, traits, loaded, rounds } = plan
  const costs = weapon.ammo === undefined ? [] : [itemCost(weapon.ammo, rounds)]
  const result = transact(world, () => {
    const paid = runExchange(world, body, { costs })
    return paid.ok ? setStackTraits(world, body, stack, { ...traits, loaded: loaded + rounds }) : paid
  })
  if (result.ok) emit(world, Reloaded, { who: body, item, rounds })
}

/** What `cancelReload` would answer. It changes nothing, and works on a client. */
export function checkCancelReload(world: World, who: number): Result<object, WeaponReason> {
  const state = weaponsState(world)
  if (!exists(world, who)) return noEntity(who)
  return isReloading(state, bodyOf(world, who)) ? OK : refuse('weapons.not-reloading', 'You are not reloading.')
}

/** Gives up the reload under way. */
export function cancelReload(world: World, who: number): Result<object, WeaponReason> {
  const state = weaponsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const allowed = checkCancelReload(world, who)
  if (allowed.ok) interrupt(state, bodyOf(world, who))
  return allowed
}
