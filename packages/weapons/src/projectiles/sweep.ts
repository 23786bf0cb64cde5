import { getTime, write, type Vec3 } from '@bitplay/core'
import { deferError, getCharacterIndex, getEpoch, guard, type Ray } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { weaponsState, type WeaponsState } from '../state.ts'
import { gravityOf, placeAfter } from './flight.ts'
import { land, type Landing } from './landing.ts'
import { nextSweep } from './launch.ts'

/** Tests the way that each projectile has come since the last sweep, and then lands those that ended, oldest first. */
export function sweepProjectiles(world: World, carrier: number): void {
  const state = weaponsState(world)
  const { Carrier, projectiles, rays } = state
  if (projectiles.first(carrier) === 0) return
  const since = Carrier.sweptAt[carrier]
  write(world, carrier, Carrier, { sweptAt: getTime(world), sweepAt: nextSweep(state) })
  const ray = rays.take()
  const landings = findLandings(state, carrier, since, ray)
  rays.giveBack(ray)
  for (const landing of landings) guard(world, () => land(state, landing))
}

function findLandings(state: WeaponsState, carrier: number, since: number, ray: Ray): Landing[] {
  const { world, projectiles, definitions } = state
  const { item, startedAt, endsAt, attacker, isResting } = state.Projectile
  const now = getTime(world)
  const landings: Landing[] = []
  getCharacterIndex(world).catchUp()
  for (let row = projectiles.first(carrier); row !== 0; row = projectiles.next(row)) {
    const gravity = gravityOf(state, row)
    placeAfter(state, row, since > startedAt[row] ? since - startedAt[row] : 0, gravity, ray.from)
    placeAfter(state, row, Math.min(now, endsAt[row]) - startedAt[row], gravity, ray.to)
    ray.radius = definitions.get(item[row])?.projectile?.radius ?? 0
    ray.ignored[0] = attacker[row]
    const hits = isResting[row] === 0 && tryCast(world, ray)
    // Written so that a stamp which `edit` has left NaN ends it.
    if (hits || !(endsAt[row] > now)) landings.push(describeLanding(state, row, ray, hits))
  }
  return landings
}

/** What the host's obstacles throw costs only this projectile's stretch. */
function tryCast(world: World, ray: Ray): boolean {
  try {
    return ray.cast(true)
  } catch (error) {
    deferError(world, error)
    return false
  }
}

function describeLanding({ world, Projectile }: WeaponsState, row: number, ray: Ray, hits: boolean): Landing {
  const [from, to]: Vec3[] = [[...ray.from], [...ray.to]]
  const id = Projectile.id[row]
  if (!hits) return { row, id, from, position: to, hit: undefined }
  const { eid, part } = ray
  return { row, id, from, position: ray.pointAt(ray.distance), hit: { eid, epoch: getEpoch(world, eid), part } }
}
