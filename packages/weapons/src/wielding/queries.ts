import { getPredictedTime, tagName, type Vec3 } from '@bitplay/core'
import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import type { WeaponDefinition } from '../definitions/define.ts'
import { weaponsState, type WeaponsState } from '../state.ts'
import { bodyOf, findHeldWeapon } from './hands.ts'
import { isReloading } from './reload.ts'

/** The weapon in someone's hands. */
export interface WeaponState {
  /** Its item's id. */
  readonly item: string
  /** Its rounds; `Infinity` without a magazine. A client is not told those of others, and reads 0. */
  readonly loaded: number
  /** Whether a reload is under way. */
  readonly reloading: boolean
}

/** What `who` has in hand, or `undefined` for nothing. */
export function getWeaponState(world: World, who: number): WeaponState | undefined {
  const state = weaponsState(world)
  const body = bodyOf(world, who)
  if (!state.wielders.has(body) || state.Wielding.item[body] === 0) return undefined
  const item = tagName(world, state.Wielding.item[body])
  return { item, loaded: findHeldWeapon(state, body)?.loaded ?? 0, reloading: isReloading(state, body) }
}

/** Where `who` aims, at length 1. */
export function getAim(world: World, who: number): Vec3 {
  const { wielders, Wielding } = weaponsState(world)
  const body = bodyOf(world, who)
  const stored: Vec3 = wielders.has(body) ? [Wielding.aimX[body], Wielding.aimY[body], Wielding.aimZ[body]] : [1, 0, 0]
  const length = vec3.length(stored)
  // `edit` may have left anything there.
  return length > 0 && length < Infinity ? (stored.map((part) => part / length) as Vec3) : [1, 0, 0]
}

/** The most by which the next shot of `who` would stray now, in radians: the size of a crosshair. */
export function getSpread(world: World, who: number): number {
  const state = weaponsState(world)
  const held = findHeldWeapon(state, bodyOf(world, who))
  return held ? spreadOf(state, held.body, held.weapon) : 0
}

export function spreadOf(state: WeaponsState, body: number, { spread, heat }: WeaponDefinition): number {
  return heat ? spread + (heat.spread - spread) * Math.min(1, coolingLeft(state, body) / heat.coolTime) : spread
}

/** The seconds until a body's weapon is cold. */
export function coolingLeft({ world, Trigger }: WeaponsState, body: number): number {
  return Trigger.coolAt[body] < Infinity ? Math.max(0, Trigger.coolAt[body] - getPredictedTime(world)) : 0
}
