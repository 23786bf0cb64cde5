import { getDoorBoxes, getDoorTransform, getLockState, type DoorBox } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { Box3, Group, Matrix4, Vector3, type Object3D } from 'three'
import type { Arena } from '../../game/arena.ts'
import { bind, swing, type Draw } from '../bind.ts'
import { makePadlock } from '../models/items.ts'
import { makeGlow } from '../models/lights.ts'
import { LOCKED, UNLOCKED, WHITE } from '../models/palette.ts'
import { box, solid, type Solid } from '../models/shapes.ts'

/** Doors are drawn as low as the walls are. */
const DRAWN_METRES = 0.7

/** A locked door has the colour of its key, and a padlock over it. */
export function bindDoors({ world, play, metre }: Arena, root: Object3D): Draw {
  return bind(world, root, play.locks.Door, (door) => {
    const boxes = getDoorBoxes(world, door)
    if (!boxes) return { object: new Group(), draw() {} }
    const panel = makePanel(world, door, boxes.panel, metre)
    const [padlock, glow] = [makePadlock(), makeGlow(WHITE, 1.4, 0.5)]
    const doorway = new Group().add(padlock, glow)
    new Box3().setFromObject(panel).getCenter(doorway.position).setZ(0)
    doorway.scale.setScalar(metre)
    padlock.position.z = DRAWN_METRES + 0.45
    const draw = (): void => {
      swing(world, door, panel)
      padlock.visible = getLockState(world, door) === 'locked'
      for (const { material } of [panel, glow]) material.color.set(padlock.visible ? LOCKED : UNLOCKED)
    }
    return { object: new Group().add(panel, doorway), draw }
  })
}

/** A client may first see a door in mid-swing, so undo its current pose to get the closed geometry. */
function makePanel(world: World, door: number, { center, size, axes }: DoorBox, metre: number): Solid {
  const [width, , thickness] = size
  const [across, up] = axes.map((axis) => new Vector3(...axis))
  const height = DRAWN_METRES * metre
  const panel = solid(
    box(0xa8a8a8, [width, height, thickness], [0, 0, 0]),
    ...[-0.35, 0, 0.35].map((along) => box(WHITE, [width / 7, 1.05 * height, 1.3 * thickness], [along * width, 0, 0])),
  )
  const placing = new Matrix4()
    .makeBasis(across, up, across.clone().cross(up))
    .setPosition(center[0], center[1], height / 2)
  const pose = new Matrix4()
  getDoorTransform(world, door, pose.elements)
  panel.geometry.applyMatrix4(placing).applyMatrix4(pose.invert())
  return panel
}
