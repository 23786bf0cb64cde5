// Throwing: the item itself is the shot, and whatever is in hand stays there.

import { getCredit } from '@bitplay/combat'
import {
  batch,
  emit,
  getPosition,
  getTime,
  OK,
  refuse,
  tagId,
  write,
  type Position,
  type Result,
  type Vec3,
} from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import { countItems, removeItem } from '@bitplay/inventory'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import type { ProjectileOptions } from '../definitions/options.ts'
import { Fired } from '../events.ts'
import { endProtection, findMuzzle } from '../firing/shot.ts'
import type { WeaponReason } from '../reasons.ts'
import { weaponsState, type WeaponsState } from '../state.ts'
import { bodyOf, checkAble, giveHands, isAhead } from '../wielding/hands.ts'
import { getAim } from '../wielding/queries.ts'
import { launch } from './launch.ts'

/** What `throwItem` would answer. It changes nothing, and works on a client. */
export function checkThrowItem(
  world: World,
  who: number,
  item: string,
  target: Position,
): Result<object, WeaponReason> {
  const state = weaponsState(world)
  const able = refuseValue('item', item, is.tag) ?? refuseValue('target', target, is.position) ?? checkAble(state, who)
  if (!able.ok) return able
  const body = bodyOf(world, who)
  if (countItems(world, body, item) === 0) return refuse('weapons.no-ammo', 'You have none to throw.')
  if (!state.definitions.get(tagId(world, item))?.thrown) return refuse('weapons.no-weapon', 'That cannot be thrown.')
  if (!getPosition(world, body)) return refuse('weapons.no-place', 'You are nowhere.')
  const isBusy = state.triggers.has(body) && isAhead(world, state.Trigger.throwsAt[body])
  return isBusy ? refuse('weapons.too-soon', 'You have only just thrown one.') : OK
}

/**
 * Spends one of a `thrown` weapon from the inventory, and throws it so that it is at `target` when its lifetime ends, or
 * as near as its speed allows. The weapon in hand is left alone.
 */
export function throwItem(world: World, who: number, item: string, target: Position): Result<object, WeaponReason> {
  const state = weaponsState(world)
  const allowed = isAuthority(world) ? checkThrowItem(world, who, item, target) : NOT_AUTHORITY
  if (allowed.ok) batch(world, () => release(state, bodyOf(world, who), item, [target[0], target[1], target[2] ?? 0]))
  return allowed
}

function release(state: WeaponsState, body: number, item: string, target: Vec3): void {
  const { world } = state
  const { projectile, interval } = state.definitions.get(tagId(world, item))!
  const from = findMuzzle(state, body, target[2] === 0 && !projectile!.gravity)!.from
  const effort = effortFor(state, projectile!, from, target)
  const direction = effort.some((part) => part !== 0)
    ? (vec3.normalize([0, 0, 0], effort) as Vec3)
    : getAim(world, body)
  const credit = getCredit(world, body)
  giveHands(state, body)
  write(world, body, state.Trigger, { throwsAt: roundTime(getTime(world) + interval) })
  endProtection(world, body)
  emit(world, Fired, { shooter: body, playerId: credit.playerId, item, from, direction })
  launch(state, item, projectile!, from, effort, credit)
  removeItem(world, body, item)
}

/** The velocity that reaches a target at the end of the lifetime, as a share of the full speed: at most 1 long. */
function effortFor({ up }: WeaponsState, projectile: ProjectileOptions, from: Vec3, target: Vec3): Vec3 {
  const { speed, lifetime, gravity = 0 } = projectile
  const way = vec3.subtract([0, 0, 0], target, from) as Vec3
  way[up] += (gravity * lifetime * lifetime) / 2
  // Scaled first, so that a huge way does not lose its length in the squares.
  const largest = Math.max(speed * lifetime, ...way.map(Math.abs)) || 1
  const effort = way.map((part) => part / largest) as Vec3
  return vec3.scale(effort, effort, 1 / Math.max(1, Math.sqrt(vec3.dot(effort, effort)))) as Vec3
}
