import type { Vec3 } from '@bitplay/core'
import { readPosition } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { alphaAt } from '../alpha.ts'
import type { DoorShape } from '../components.ts'
import { isDoor } from '../doors/reading.ts'
import { hingeOf, middleOf, sidewaysOf } from './shape.ts'
import { locksState, type LocksState } from '../state.ts'
import { dot, moved, turned } from '../vectors.ts'

/** A box in the world. */
export interface DoorBox {
  /** Its middle. */
  readonly center: Vec3
  /** Its width, height and thickness. */
  readonly size: Vec3
  /** The directions of those three, each of length 1. */
  readonly axes: readonly [Vec3, Vec3, Vec3]
}

/** A door as boxes, to draw it or block with it. Only the panel moves. */
export interface DoorBoxes {
  /** The two posts, then the lintel. */
  readonly frame: readonly DoorBox[]
  /** A thin upright at the edge that a rotating door turns about. */
  readonly hinge: DoorBox
  /** Where the moving part is now. */
  readonly panel: DoorBox
}

interface Placement {
  readonly shape: DoorShape
  readonly position: Vec3
}

/** What the present motion does to the closed panel's directions and points. */
interface Movement {
  readonly turn: (direction: Readonly<Vec3>) => Vec3
  readonly carry: (point: Readonly<Vec3>) => Vec3
}

/** A door's measures and position, or `undefined` for an entity that is no placed door. */
export function placementOf(locks: LocksState, door: number): Placement | undefined {
  const shape = isDoor(locks, door) ? locks.installed.Door.shape[door] : null
  const position: Vec3 = [0, 0, 0]
  return shape && readPosition(locks.core, door, position) ? { shape, position } : undefined
}

function movementOf({ core, installed: { Door } }: LocksState, door: number, { shape, position }: Placement): Movement {
  const alpha = alphaAt(Door, door, core.clock.time)
  if (shape.kind === 'slide') {
    return { turn: (direction) => [...direction], carry: (point) => moved(point, shape.offset, alpha) }
  }
  const angle = shape.angle * (Door.reversed[door] === 1 ? -alpha : alpha)
  const hinge = hingeOf(shape, position)
  const turn = (direction: Readonly<Vec3>): Vec3 => turned(direction, shape.axis, angle)
  return { turn, carry: (point) => moved(hinge, turn(moved(point, hinge, -1)), 1) }
}

/** A door's frame, hinge and panel as they stand now, or `undefined` for no door. Posts are a tenth of its width. */
export function getDoorBoxes(world: World, door: number): DoorBoxes | undefined {
  const locks = locksState(world)
  const placement = placementOf(locks, door)
  if (!placement) return undefined
  const { shape, position } = placement
  const { width, height, thickness, up, facing } = shape
  const { turn, carry } = movementOf(locks, door, placement)
  const sideways = sidewaysOf(shape)
  const middle = middleOf(shape, position)
  const beam = width / 10
  const box = (center: Vec3, size: Vec3): DoorBox => ({ center, size, axes: [[...sideways], [...up], [...facing]] })
  const post = (side: number): DoorBox =>
    box(moved(middle, sideways, (side * (width + beam)) / 2), [beam, height, thickness])
  return {
    frame: [post(-1), post(1), box(moved(position, up, height + beam / 2), [width + 2 * beam, beam, thickness])],
    hinge: box(hingeOf(shape, middle), [beam / 2, height, thickness]),
    panel: { center: carry(middle), size: [width, height, thickness], axes: [turn(sideways), turn(up), turn(facing)] },
  }
}

/**
 * Whether a character in play stands where the closed panel would be. It looks at every character.
 * `addDoorBlocker(world, (door) => isDoorwayOccupied(world, door))` keeps doors from closing on anyone.
 */
export function isDoorwayOccupied(world: World, door: number): boolean {
  const locks = locksState(world)
  const placement = placementOf(locks, door)
  if (!placement) return false
  const { shape, position } = placement
  const { inPlay, Character } = locks.core.players
  const sideways = sidewaysOf(shape)
  const feet: Vec3 = [0, 0, 0]
  for (let i = 0; i < inPlay.size; i++) {
    const character = inPlay.items[i]
    if (!readPosition(locks.core, character, feet)) continue
    const away = moved(feet, position, -1)
    const above = dot(away, shape.up)
    if (above >= shape.height || above < -Character.eyeHeight[character]) continue
    const beside = Math.max(0, Math.abs(dot(away, sideways)) - shape.width / 2)
    const before = Math.max(0, Math.abs(dot(away, shape.facing)) - shape.thickness / 2)
    const gap = Math.sqrt(beside * beside + before * before)
    if (gap === 0 || gap < Character.radius[character]) return true
  }
  return false
}
