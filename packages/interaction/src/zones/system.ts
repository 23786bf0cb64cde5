import { batch, coreOf, cos, getPosition, getYaw, sin, type Vec3 } from '@bitplay/core'
import { isAuthority, readPosition } from '@bitplay/core/plugin'
import { isInsideZone, type ZoneShape } from '@bitplay/rules'
import type { World } from 'bitecs'
import { interactionState, type InteractionState } from '../state.ts'
import { forEachTriggerNear } from '../triggers/visits.ts'
import { enter, leave } from './occupants.ts'
import { sizeOf } from './tables.ts'

/** A zone that some trigger is near. */
interface VisitedZone {
  readonly middle: Vec3
  readonly shape: ZoneShape
  /** Nearest first. */
  readonly inside: Set<number>
}

/**
 * Raises `ZoneLeft` for all who have left a zone, and then `ZoneEntered` for all who have come into one.
 * It does nothing on a client, nor without zones.
 */
export function zoneSystem(world: World): void {
  const state = interactionState(world)
  const { index, rows } = state.zones
  if ((index.members.size > 0 || rows.size > 0) && isAuthority(world)) updateOccupants(state)
}

function updateOccupants(state: InteractionState): void {
  const { rows, occupants, Occupants } = state.zones
  const visited = findInside(state)
  // Those who stay are struck off, which leaves the newcomers.
  const gone = rows.toArray().filter((row) => !visited.get(occupants.ownerOf(row))?.inside.delete(Occupants.who[row]))
  batch(state.world, () => {
    leave(state, gone)
    for (const [zone, { inside }] of visited) for (const who of inside) enter(state, zone, who)
  })
}

/** By zone, oldest first. */
function findInside(state: InteractionState): Map<number, VisitedZone> {
  const { world, zones } = state
  const { up } = coreOf(world).settings
  const visited = new Map<number, VisitedZone>()
  const offset: Vec3 = [0, 0, 0]
  forEachTriggerNear(world, zones.index, zones.Zone.reach, (zone, who) => {
    if (!visited.has(zone)) visited.set(zone, readZone(state, zone))
    const { middle, shape, inside } = visited.get(zone)!
    getPosition(world, who, offset)
    for (let axis = 0; axis < 3; axis++) offset[axis] -= middle[axis]
    if (isInsideZone(shape, offset, up)) inside.add(who)
  })
  return visited
}

function readZone({ world, zones: { Zone } }: InteractionState, zone: number): VisitedZone {
  const middle: Vec3 = [0, 0, 0]
  readPosition(world, zone, middle)
  const yaw = getYaw(world, zone)
  const shape = { radius: Zone.radius[zone], size: sizeOf(Zone, zone), cosYaw: cos(yaw), sinYaw: sin(yaw) }
  return { middle, shape, inside: new Set() }
}
