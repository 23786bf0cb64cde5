import { addSystem, has } from '@bitplay/core'
import { follow, getEpoch, joinSaves, mustBe } from '@bitplay/core/plugin'
import { doorSystem, getOpenAlpha, isDoorMoving, locksOf } from '@bitplay/locks'
import type { World } from 'bitecs'
import { readPanel, type Panel } from './panel.ts'
import { rapierState, type DoorBody, type RapierState } from './state.ts'

/**
 * Gives a door's panel a box on a kinematic body, which `step` keeps in the door's pose, on clients too. It replaces the
 * door's earlier one, and goes in the step after the door does. Returns the function that removes it.
 */
export function addDoorCollider(world: World, door: number): () => void {
  const state = rapierState(world)
  const { rapier, physics, space, byDoor, byHandle, active } = state
  const panel = has(world, door, locksOf(world).Door) ? readPanel(world, door) : undefined
  if (!panel) throw new Error(`addDoorCollider: ${mustBe('door', 'a door with a position', door)}`)
  if (!state.followsDoors) followDoors(state)
  const earlier = byDoor.get(door)
  if (earlier) removeBody(state, earlier)
  const body = physics.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased())
  const { handle } = physics.createCollider(rapier.ColliderDesc.cuboid(...space.halvesOf(panel)), body)
  const added = { door, epoch: getEpoch(world, door), body, handle, panel, changed: true, isHeld: true }
  byDoor.set(door, added)
  byHandle.set(handle, added)
  active.add(added)
  pose(state, added)
  return () => removeBody(state, added)
}

/** The handle of a door's collider, for `physics.getCollider`, or `undefined` if it has none. */
export function getDoorColliderHandle(world: World, door: number): number | undefined {
  return findBody(rapierState(world), door)?.handle
}

/** A door's body, unless the door has gone. */
export function findBody({ world, byDoor }: RapierState, door: number): DoorBody | undefined {
  const found = byDoor.get(door)
  return found && found.epoch === getEpoch(world, door) && has(world, door, locksOf(world).Door) ? found : undefined
}

/** Actions, rollbacks, loads and the server all write a door's row, so that is the one thing to listen to. */
function followDoors(state: RapierState): void {
  const { world, byDoor, active } = state
  const notice = (found: DoorBody | undefined): void => {
    if (!found) return
    found.changed = true
    active.add(found)
  }
  follow(world, locksOf(world).Door, (door) => notice(byDoor.get(door)))
  // A load may also have put a door elsewhere.
  joinSaves(world, { afterLoad: () => byDoor.forEach(notice) })
  addSystem(world, doorColliderSystem, { after: doorSystem })
  state.followsDoors = true
}

function doorColliderSystem(world: World): void {
  const state = rapierState(world)
  for (const found of state.active) {
    const panel = presentPanel(state, found)
    if (!panel) {
      removeBody(state, found)
      continue
    }
    found.panel = panel
    pose(state, found)
    if (!isDoorMoving(world, found.door)) state.active.delete(found)
  }
}

function presentPanel(state: RapierState, { door, body, changed, panel }: DoorBody): Panel | undefined {
  if (!findBody(state, door) || !body.isValid()) return undefined
  // A door whose position is not finite for now keeps its collider where that is.
  return (changed && readPanel(state.world, door)) || panel
}

/** A moving panel has a speed and pushes things. One whose state was set jumps, or it would fling them. */
function pose({ world, space }: RapierState, found: DoorBody): void {
  const { body, panel, door } = found
  const alpha = getOpenAlpha(world, door)
  const [centre, rotation] = space.poseOf(panel, alpha)
  const isHeld = space.holds(panel, alpha)
  // Only on a change, so that a body which the host has disabled stays so.
  if (isHeld !== found.isHeld) body.setEnabled((found.isHeld = isHeld))
  if (found.changed) {
    body.setTranslation(centre, true)
    body.setRotation(rotation, true)
  }
  body.setNextKinematicTranslation(centre)
  body.setNextKinematicRotation(rotation)
  found.changed = false
}

function removeBody({ physics, byDoor, byHandle, active }: RapierState, found: DoorBody): void {
  if (byDoor.get(found.door) !== found) return
  byDoor.delete(found.door)
  byHandle.delete(found.handle)
  active.delete(found)
  if (found.body.isValid()) physics.removeRigidBody(found.body)
}
