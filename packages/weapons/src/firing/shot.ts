import { getCredit } from '@bitplay/combat'
import {
  castRay,
  emit,
  getEyePosition,
  getPosition,
  getTime,
  isPredicting,
  random,
  rewind,
  type Vec3,
} from '@bitplay/core'
import { isInstalled } from '@bitplay/core/plugin'
import { endSpawnProtection, respawnOf } from '@bitplay/respawn'
import { getRelation } from '@bitplay/teams'
import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import type { WeaponDefinition } from '../definitions/define.ts'
import { Fired } from '../events.ts'
import { launch } from '../projectiles/launch.ts'
import type { WeaponsState } from '../state.ts'
import type { HeldWeapon } from '../wielding/hands.ts'
import { getAim } from '../wielding/queries.ts'
import { strike, type Impact } from './impact.ts'
import { findInArc } from './melee.ts'
import { scatter } from './spread.ts'

/** One shot or swing, whose round is spent already. */
export function shoot(state: WeaponsState, { body, item, weapon }: HeldWeapon, spread: number): void {
  const { world } = state
  const direction = getAim(world, body)
  const muzzle = findMuzzle(state, body, direction[2] === 0)
  // A reaction to the spent round may have removed the shooter.
  if (!muzzle) return
  const { from, isFlat } = muzzle
  const credit = getCredit(world, body)
  const draw = isPredicting(world) ? drawForShow(getTime(world)) : (): number => random(world)
  const pellets = Array.from({ length: weapon.melee ? 0 : weapon.pellets }, () =>
    scatter(direction, spread, isFlat, draw),
  )
  const findImpacts = (): Impact[] =>
    weapon.melee
      ? findInArc(state, body, from, direction, weapon)
      : pellets.map((pellet) => trace(world, body, from, pellet, weapon))
  const impacts = weapon.projectile ? [] : rewind(world, body, findImpacts)
  const ends = (weapon.melee ? [] : impacts).map(({ position }) => position)
  emit(world, Fired, { shooter: body, playerId: credit.playerId, item, from, direction, ends })
  if (weapon.projectile) for (const pellet of pellets) launch(state, item, weapon.projectile, from, pellet, credit)
  strike(world, weapon, credit, impacts)
}

/** Where a shot leaves a body, if that is anywhere. In a 2D game's plane there are no eyes above the feet, and no straying out of it. */
export function findMuzzle(
  { world, up }: WeaponsState,
  body: number,
  isLevel: boolean,
): { from: Vec3; isFlat: boolean } | undefined {
  const feet = getPosition(world, body)
  if (!feet) return undefined
  const isFlat = up === 2 && feet[2] === 0 && isLevel
  return { from: (!isFlat && getEyePosition(world, body)) || feet, isFlat }
}

/** An attack ends spawn protection, unless the game says otherwise. */
export function endProtection(world: World, body: number): void {
  if (isInstalled(world, 'respawn') && respawnOf(world).settings.attackEndsProtection) endSpawnProtection(world, body)
}

/** A client lacks the seed. Its stand-in goes by the shot's time, so that a replay does not send a projectile another way. */
function drawForShow(time: number): () => number {
  let state = Math.round(time * 1e6) | 0
  return () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39
    return (state >>> 0) / 0x1_0000_0000
  }
}

function trace(world: World, shooter: number, from: Vec3, direction: Vec3, weapon: WeaponDefinition): Impact {
  const position = vec3.scaleAndAdd([0, 0, 0], from, direction, weapon.range) as Vec3
  const ignore = [shooter]
  let hit = castRay(world, from, position, { ignore })
  while (weapon.throughFriends && hit?.eid && getRelation(world, shooter, hit.eid) === 'friendly') {
    ignore.push(hit.eid)
    hit = castRay(world, from, position, { ignore })
  }
  return { eid: 0, position, distance: weapon.range, part: '', ...hit, direction }
}
