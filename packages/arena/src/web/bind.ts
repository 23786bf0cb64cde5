// All that joins bitplay to three.js.

import { coreOf, getDoorTransform, getDrawPosition, watch, type Component, type Fields } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { Mesh, Vector3, type Object3D } from 'three'

/** The rate, per second, at which a drawn position approaches the real one. Frames come more often than steps. */
const EASING = 30
/** A longer move is a spawn, and is not eased. */
const SNAP_METRES = 2

/** Brings something that is drawn up to date. It takes the seconds since the last frame. */
export type Draw = (dt: number) => void

/**
 * Keeps an object under `parent` for each entity that has a component, however it came: made here, loaded or
 * replicated. Returns the function that draws all of them.
 */
export function bind<F extends Fields>(
  world: World,
  parent: Object3D,
  component: Component<F>,
  make: (eid: number) => { object: Object3D; draw: Draw },
): Draw {
  const draws = new Set<Draw>()
  watch(world, component, {
    enter(eid) {
      const made = make(eid)
      draws.add(made.draw)
      parent.add(made.object)
      return made
    },
    exit(_, { object, draw }) {
      draws.delete(draw)
      discard(object)
    },
  })
  return (dt) => draws.forEach((draw) => draw(dt))
}

/** Takes an object out of the scene for good. Each part is removed by itself, since only then does a label leave the page. */
export function discard(object: Object3D): void {
  for (const part of object.children.slice()) discard(part)
  if (object instanceof Mesh) (object as Mesh).geometry.dispose()
  object.removeFromParent()
}

/** Moves a model that is made in metres after its entity. */
export function follow(world: World, eid: number, object: Object3D, dt: number): void {
  const position = getDrawPosition(world, eid)
  const metre = coreOf(world).settings.unitsPerMetre
  object.visible = position !== undefined
  if (!position) return
  const target = new Vector3(...position)
  object.position.lerp(target, object.position.distanceTo(target) > SNAP_METRES * metre ? 1 : Math.min(1, dt * EASING))
  object.scale.setScalar(metre)
}

/** Poses a door's moving part, whose geometry is that of the closed door, in the world's own coordinates. */
export function swing(world: World, door: number, panel: Object3D): void {
  panel.matrixAutoUpdate = false
  getDoorTransform(world, door, panel.matrix.elements)
}
