import { coreOf, type Vec3 } from '@bitplay/core'
import { handleOf, readPosition } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { mat3, vec2, vec3 } from 'gl-matrix'
import { readPlacement } from '../doors/reading.ts'
import { locksState } from '../state.ts'
import { hingeOf, middleOf, moved, sidewaysOf } from './shape.ts'
import { getDoorTransform } from './transform.ts'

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

/** A door's frame, hinge and panel as they stand now, or `undefined` for no door. Posts are a tenth of its width. */
export function getDoorBoxes(world: World, door: number): DoorBoxes | undefined {
  const position: Vec3 = [0, 0, 0]
  const shape = readPlacement(locksState(world), door, position)
  const transform = shape && getDoorTransform<number[]>(world, door, [])
  if (!transform) return undefined
  const { width, height, thickness, up, facing } = shape
  const rotation = mat3.fromMat4([], transform)
  const turn = (direction: Readonly<Vec3>): Vec3 => vec3.transformMat3([0, 0, 0], direction, rotation) as Vec3
  const sideways = sidewaysOf(shape)
  const middle = middleOf(shape, position)
  const panel = vec3.transformMat4([0, 0, 0], middle, transform) as Vec3
  const beam = width / 10
  const box = (center: Vec3, size: Vec3): DoorBox => ({ center, size, axes: [[...sideways], [...up], [...facing]] })
  const post = (side: number): DoorBox =>
    box(moved(middle, sideways, (side * (width + beam)) / 2), [beam, height, thickness])
  return {
    frame: [post(-1), post(1), box(moved(position, up, height + beam / 2), [width + 2 * beam, beam, thickness])],
    hinge: box(hingeOf(shape, middle), [beam / 2, height, thickness]),
    panel: { center: panel, size: [width, height, thickness], axes: [turn(sideways), turn(up), turn(facing)] },
  }
}

/**
 * Whether a character in play stands where the closed panel would be. It looks at every character.
 * `addDoorBlocker(world, (door) => isDoorwayOccupied(world, door))` keeps doors from closing on anyone.
 */
export function isDoorwayOccupied(world: World, door: number): boolean {
  const locks = locksState(world)
  const position: Vec3 = [0, 0, 0]
  const shape = readPlacement(locks, door, position)
  if (!shape) return false
  const { Character } = coreOf(world)
  const inPlay = (locks.inPlay ??= handleOf(world, Character).members((eid) => Character.inPlay[eid] === 1))
  const sideways = sidewaysOf(shape)
  const feet: Vec3 = [0, 0, 0]
  for (let i = 0; i < inPlay.size; i++) {
    const character = inPlay.items[i]
    if (!readPosition(world, character, feet)) continue
    const away = vec3.subtract(feet, feet, position)
    const above = vec3.dot(away, shape.up)
    if (above >= shape.height || above < -Character.eyeHeight[character]) continue
    const beside = Math.max(0, Math.abs(vec3.dot(away, sideways)) - shape.width / 2)
    const before = Math.max(0, Math.abs(vec3.dot(away, shape.facing)) - shape.thickness / 2)
    const gap = vec2.length([beside, before])
    if (gap === 0 || gap < Character.radius[character]) return true
  }
  return false
}
