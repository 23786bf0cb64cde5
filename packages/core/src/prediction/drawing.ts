import { distanceBetween, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { CoreState } from '../core-state.ts'
import { characterOf, controlledBy } from '../players/lookups.ts'
import { getLocalPlayer } from '../players/players.ts'
import { copyPosition, readPosition, type OutVector } from '../space/positions.ts'
import { coreState } from '../world.ts'

/**
 * Where to draw an entity in this frame, or `undefined` if it is nowhere. On a client, others move smoothly between the
 * server's updates, `viewDelay` in the past. The local character is where its input has taken it, with corrections smoothed.
 */
export function getDrawPosition(world: World, eid: number): Vec3 | undefined
/** The same, written into `out`. */
export function getDrawPosition<Out extends OutVector>(world: World, eid: number, out: Out): Out | undefined
export function getDrawPosition(world: World, who: number, out?: OutVector): OutVector | undefined {
  const core = coreState(world)
  const { prediction } = core
  const eid = controlledBy(core, who) || who
  const position: Vec3 = [0, 0, 0]
  if (!readPosition(core, eid, position)) return undefined
  if (prediction.inputs.size > 0 && eid === characterOf(core, getLocalPlayer(world))) smooth(core, position)
  else if (core.replication.uplink) {
    prediction.usesHistory = prediction.drawsPast = true
    prediction.history?.placeAt(eid, position, core.replication.uplink.viewTime(), position)
  }
  return out ? copyPosition(position, out) : position
}

/** A sample moves the character a whole interval at once, of which a quicker frame shows only its share. A jump shows whole. */
function smooth({ prediction }: CoreState, position: Vec3): void {
  const longest = prediction.history?.settings.teleportDistance ?? Infinity
  for (let axis = 0; axis < 3; axis++) position[axis] += prediction.drawOffset[axis]
  for (const { stride, ahead } of prediction.inputs.values()) {
    if (distanceBetween(stride, [0, 0, 0]) > longest) continue
    for (let axis = 0; axis < 3; axis++) position[axis] -= stride[axis] * ahead
  }
}
