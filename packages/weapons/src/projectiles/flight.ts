import { getCharacter, getLocalPlayer, getPredictedTime, getTime, tagName, type Vec3 } from '@bitplay/core'
import type { World } from 'bitecs'
import { weaponsState, type WeaponsState } from '../state.ts'

/** A projectile at one moment. */
export interface ProjectileInfo {
  /** Tells it from all others in flight, on every machine. */
  readonly id: number
  /** The weapon that fired it. */
  readonly item: string
  /** The character that fired it, or 0 if that is gone or hidden. */
  readonly shooter: number
  /** Where it is. */
  readonly position: Vec3
  /** In units a second. */
  readonly velocity: Vec3
  /** When its lifetime is over, on the world's clock. */
  readonly endsAt: number
}

/** What pulls a projectile down now. */
export function gravityOf({ Projectile, definitions }: WeaponsState, row: number): number {
  return Projectile.isResting[row] === 1 ? 0 : (definitions.get(Projectile.item[row])?.projectile?.gravity ?? 0)
}

/** Where a projectile is so many seconds after its start stamp. */
export function placeAfter(
  { Projectile, up }: WeaponsState,
  row: number,
  seconds: number,
  gravity: number,
  out: Vec3,
): Vec3 {
  out[0] = Projectile.x[row] + Projectile.velocityX[row] * seconds
  out[1] = Projectile.y[row] + Projectile.velocityY[row] * seconds
  out[2] = Projectile.z[row] + Projectile.velocityZ[row] * seconds
  out[up] -= (gravity * seconds * seconds) / 2
  return out
}

/**
 * All projectiles, by rising id, as they are now or at `time`. A client works that out for itself. One that predicts has
 * its own a round trip ahead, so that they leave when it fires.
 */
export function getProjectiles(world: World, time?: number): ProjectileInfo[] {
  const state = weaponsState(world)
  const own = getCharacter(world, getLocalPlayer(world))
  const nowFor = (row: number): number =>
    (own !== 0 && state.Projectile.attacker[row] === own ? getPredictedTime : getTime)(world)
  return state.flying
    .toArray()
    .map((row) => describe(state, row, time ?? nowFor(row)))
    .sort((a, b) => a.id - b.id)
}

function describe(state: WeaponsState, row: number, time: number): ProjectileInfo {
  const { id, item, attacker, startedAt, endsAt, velocityX, velocityY, velocityZ } = state.Projectile
  const seconds = Math.max(0, Math.min(time, endsAt[row]) - startedAt[row])
  const gravity = gravityOf(state, row)
  const velocity: Vec3 = [velocityX[row], velocityY[row], velocityZ[row]]
  velocity[state.up] -= gravity * seconds
  return {
    id: id[row],
    item: tagName(state.world, item[row]),
    shooter: attacker[row],
    position: placeAfter(state, row, seconds, gravity, [0, 0, 0]),
    velocity,
    endsAt: endsAt[row],
  }
}
