import { applyBlast, type Credit } from '@bitplay/combat'
import { coreOf, distanceBetween, emit, findGround, tagName, write, type Vec3 } from '@bitplay/core'
import { exists, getEpoch, is } from '@bitplay/core/plugin'
import { vec3 } from 'gl-matrix'
import type { WeaponDefinition } from '../definitions/define.ts'
import { ProjectileEnded } from '../events.ts'
import { strike } from '../firing/impact.ts'
import type { WeaponsState } from '../state.ts'

/** The end of a flight, as a sweep found it. */
export interface Landing {
  readonly row: number
  readonly id: number
  /** Where its last stretch began. */
  readonly from: Vec3
  readonly position: Vec3
  /** `undefined` if its time ran out. `eid` is 0 for an obstacle. */
  readonly hit: { readonly eid: number; readonly epoch: number; readonly part: string } | undefined
}

/** A blast goes off this far short of what was hit, since one inside a wall would reach nobody. */
const CLEARANCE_METRES = 0.01

export function land(state: WeaponsState, landing: Landing): void {
  const { world, Projectile, projectiles } = state
  const { row, id, position, hit } = landing
  // An earlier one's damage ran users' code, which may have removed it.
  if (!projectiles.has(row) || Projectile.id[row] !== id) return
  const weapon = state.definitions.get(Projectile.item[row])
  // The game was updated, or `edit` has left a number that is not finite.
  if (!weapon?.projectile || !is.position.test(position)) return projectiles.remove(row)
  const { blast } = weapon.projectile
  const item = tagName(world, Projectile.item[row])
  const credit = creditAt(state, row)
  const target = hit && getEpoch(world, hit.eid) === hit.epoch ? hit.eid : 0
  const distance = distanceBetween([Projectile.x[row], Projectile.y[row], Projectile.z[row]], position)
  const direction = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], position, landing.from)) as Vec3
  const clearance = hit ? CLEARANCE_METRES * coreOf(world).settings.unitsPerMetre : 0
  const centre = vec3.scaleAndAdd([0, 0, 0], position, direction, -clearance) as Vec3
  const waits = hit !== undefined && blast?.onImpact === false
  if (waits) rest(state, row, centre, clearance)
  else projectiles.remove(row)
  const ended = { id, item, shooter: credit.attacker, position, target, exploded: blast !== undefined }
  if (!waits) emit(world, ProjectileEnded, ended)
  if (hit) strike(world, weapon, credit, [{ eid: target, position, distance, part: hit.part, direction }])
  if (!waits) explode(state, weapon, credit, centre)
}

function creditAt({ world, Projectile: { attacker, team, playerId } }: WeaponsState, row: number): Credit {
  return { attacker: attacker[row], team: tagName(world, team[row]), playerId: tagName(world, playerId[row]) }
}

/** A grenade does not bounce: it drops to the ground under where it landed. */
function rest({ world, Projectile, up }: WeaponsState, row: number, position: Vec3, clearance: number): void {
  const ground = findGround(world, position) ?? position
  const [x, y, z] = ground[up] < position[up] ? ground.with(up, ground[up] + clearance) : position
  write(world, row, Projectile, { x, y, z, velocityX: 0, velocityY: 0, velocityZ: 0, isResting: true })
}

function explode({ world }: WeaponsState, weapon: WeaponDefinition, credit: Credit, position: Vec3): void {
  const blast = weapon.projectile?.blast
  if (!blast) return
  const { radius, innerRadius, edgeShare, throughObstacles, amount = weapon.damage, type = weapon.type } = blast
  const source = exists(world, credit.attacker) ? credit.attacker : 0
  applyBlast(world, { position, radius, innerRadius, edgeShare, throughObstacles, amount, type, source, credit })
}
