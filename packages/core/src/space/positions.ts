import { OK, type Position, type Result, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { is } from '../checks/checks.ts'
import { noEntity, refuseValue } from '../checks/refusals.ts'
import { isPosition } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import { controlledBy } from '../players/lookups.ts'
import { attach } from '../storage/components.ts'
import { storeOf } from '../storage/store.ts'
import { onRollbackFor } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import type { Positions } from './host-positions.ts'

/** Three numbers to write into, such as a gl-matrix `vec3`. */
export type OutVector = Record<0 | 1 | 2, number> | Record<number, number>

/** A position with its own three coordinates. */
export function toVec3(position: Position): Vec3 {
  return [position[0], position[1], position[2] ?? 0]
}

/** Fills `out` with this very entity's position. False if it is nowhere, as one is whose position is not finite. */
export function readPosition(core: CoreState, eid: number, out: Vec3): boolean {
  const { store, Transform, host } = core.space
  if (store.has[eid] === 1) {
    out[0] = Transform.x[eid]
    out[1] = Transform.y[eid]
    out[2] = Transform.z[eid]
    return isFiniteVector(out)
  }
  return host !== undefined && exists(core, eid) && askHost(core, host, eid, out)
}

/** The host never gets `out`, which a reader that it calls might share. */
function askHost({ space, world }: CoreState, host: Positions, eid: number, out: Vec3): boolean {
  const isNested = space.isAskingHost
  const at: Vec3 = isNested ? [0, 0, 0] : space.hostAnswer
  // A host that writes nothing must not pass off the last entity's position as this one's.
  at[0] = NaN
  at[1] = at[2] = 0
  space.isAskingHost = true
  try {
    const answer = host.get(eid, at, world)
    return answer !== false && isFiniteVector(copyPosition(answer !== at && isPosition(answer) ? answer : at, out))
  } finally {
    space.isAskingHost = isNested
  }
}

function isFiniteVector(vector: Readonly<Vec3>): boolean {
  return Number.isFinite(vector[0]) && Number.isFinite(vector[1]) && Number.isFinite(vector[2])
}

export function copyPosition<Out extends OutVector>(position: Position, out: Out): Out {
  out[0] = position[0]
  out[1] = position[1]
  out[2] = position[2] ?? 0
  return out
}

/** Gives the built-in `Transform` to something that bitplay places, such as a start or a bag, or moves it. */
export function place(core: CoreState, eid: number, position: Position, yaw?: number): void {
  const { store, Transform } = core.space
  if (store.has[eid] !== 1) {
    attach(core.world, eid, Transform, { x: position[0], y: position[1], z: position[2], yaw })
    return notePlacement(core, eid)
  }
  core.space.announceMove(eid, position)
  Transform.x[eid] = position[0]
  Transform.y[eid] = position[1]
  Transform.z[eid] = position[2] ?? 0
  if (yaw !== undefined) Transform.yaw[eid] = yaw
}

/** Records where a thing stands once it has both a stable id and a `Transform`. A character's place is always state. */
export function notePlacement({ space, players, world }: CoreState, eid: number): void {
  if (space.store.has[eid] !== 1 || storeOf(players.StableId).has[eid] !== 1) return
  if (players.characterStore.has[eid] === 1 || storeOf(space.Placement).has[eid] === 1) return
  const values = space.store.read(eid)
  if (Object.values(values).every(Number.isFinite)) attach(world, eid, space.Placement, values)
}

/** `setPosition` without the checks: it writes the host's positions, unless the entity has a `Transform`. */
export function movePosition(core: CoreState, eid: number, position: Position, yaw?: number): void {
  const { store, host } = core.space
  if (!host || store.has[eid] === 1) return place(core, eid, position, yaw)
  if (core.journal) {
    const old: Vec3 = [0, 0, 0]
    const wasPlaced = readPosition(core, eid, old)
    onRollbackFor(core, eid, () => {
      core.space.markMoved(eid)
      if (wasPlaced) host.set(eid, old, undefined, core.world)
      else host.unset?.(eid, core.world)
    })
  }
  core.space.markMoved(eid)
  host.set(eid, toVec3(position), yaw, core.world)
}

/** Where an entity is; for a player or an AI, where its character's feet are. `undefined` if it is nowhere. */
export function getPosition(world: World, eid: number): Vec3 | undefined
/** The same, written into `out`. */
export function getPosition<Out extends OutVector>(world: World, eid: number, out: Out): Out | undefined
export function getPosition(world: World, eid: number, out?: OutVector): OutVector | undefined {
  const core = coreState(world)
  const position: Vec3 = [0, 0, 0]
  if (!readPosition(core, controlledBy(core, eid) || eid, position)) return undefined
  return out ? copyPosition(position, out) : position
}

/** Where `who`'s character has its eyes; for any other entity, its position. `undefined` if it is nowhere. */
export function getEyePosition(world: World, who: number, out: Vec3 = [0, 0, 0]): Vec3 | undefined {
  const core = coreState(world)
  const { characterStore, Character } = core.players
  const body = controlledBy(core, who) || who
  if (!readPosition(core, body, out)) return undefined
  const eyeHeight = characterStore.has[body] === 1 ? Character.eyeHeight[body] : 0
  if (Number.isFinite(eyeHeight)) out[core.space.up] += eyeHeight
  return out
}

/** An entity's heading in radians about the up axis. 0 for one without a `Transform`, and for one that is not finite. */
export function getYaw(world: World, eid: number): number {
  const core = coreState(world)
  const body = controlledBy(core, eid) || eid
  const yaw = core.space.store.has[body] === 1 ? core.space.Transform.yaw[body] : 0
  return Number.isFinite(yaw) ? yaw : 0
}

/**
 * Places or moves an entity; for a player or an AI, its character. Without `yaw` the heading stays.
 * Movement is the host's, so this also works on a client, for that machine alone.
 */
export function setPosition(
  world: World,
  eid: number,
  position: Position,
  yaw?: number,
): Result<object, 'core.no-entity' | 'core.bad-argument'> {
  const core = coreState(world)
  if (!exists(core, eid)) return noEntity(eid)
  if (!isPosition(position)) return refuseValue('position', position, is.position)!
  if (yaw !== undefined && !Number.isFinite(yaw)) return refuseValue('yaw', yaw, is.number)!
  movePosition(core, controlledBy(core, eid) || eid, position, yaw)
  return OK
}
