// All that joins bitplay to three.js.

import { getDoorTransform, getDrawPosition, getYaw, watch, type Component, type Fields } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { Mesh, Vector3, type Object3D } from 'three'

/** The rate, per second, at which a drawn position approaches the real one. It hides the steps between updates. */
const EASING = 20

/**
 * Keeps an object under `parent` for each entity that has a component, however it came: made here, loaded or
 * replicated. Returns the function that runs `update` on all of them, for each frame.
 */
export function bind<F extends Fields, T extends Object3D>(
  world: World,
  parent: Object3D,
  component: Component<F>,
  make: (eid: number) => T,
  update: (eid: number, object: T, dt: number) => void,
): (dt: number) => void {
  const objects = new Map<number, T>()
  watch(world, component, {
    enter(eid) {
      const object = make(eid)
      objects.set(eid, object)
      parent.add(object)
      return object
    },
    exit(eid, object) {
      objects.delete(eid)
      object.removeFromParent().traverse((part) => part instanceof Mesh && (part as Mesh).geometry.dispose())
    },
  })
  return (dt) => objects.forEach((object, eid) => update(eid, object, dt))
}

/** Moves an object after its entity. Anything further than `snap` is a spawn, and is not eased. */
export function follow(world: World, eid: number, object: Object3D, dt: number, snap: number): void {
  const position = getDrawPosition(world, eid)
  object.visible = position !== undefined
  if (!position) return
  const target = new Vector3(...position)
  object.position.lerp(target, object.position.distanceTo(target) > snap ? 1 : Math.min(1, dt * EASING))
  object.rotation.z = getYaw(world, eid)
}

/** Poses a door's moving part, whose geometry is that of the closed door, in the world's own coordinates. */
export function swing(world: World, door: number, panel: Object3D): void {
  panel.matrixAutoUpdate = false
  getDoorTransform(world, door, panel.matrix.elements)
}
