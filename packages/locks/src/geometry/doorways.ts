import { coreOf, type Vec3 } from '@bitplay/core'
import { EntitySet, follow, getCharacterIndex, handleOf, Nearby, readPosition, Spares } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { vec2, vec3 } from 'gl-matrix'
import type { DoorShape } from '../components.ts'
import { readPlacement } from '../doors/reading.ts'
import { locksState } from '../state.ts'
import { sidewaysOf } from './shape.ts'

/** Finds the characters that may be in a doorway. */
export class Doorways {
  private readonly results = new Spares(() => new Nearby())
  /** The greatest eye height so far: one whose feet are that far below a door still reaches into it. */
  private tallest = 0
  /** The characters that `tallest` may not count yet. */
  private readonly changed = new EntitySet()

  constructor(private readonly world: World) {
    const { Character } = coreOf(world)
    for (const eid of handleOf(world, Character).list()) this.changed.add(eid)
    follow(world, Character, (eid) => this.changed.add(eid), { edits: true })
  }

  findAround(position: Vec3, { width, height, thickness }: DoorShape): number[] {
    const { world, changed } = this
    const { eyeHeight } = coreOf(world).Character
    while (changed.size > 0) {
      const eid = changed.items[changed.size - 1]
      if (eyeHeight[eid] > this.tallest && eyeHeight[eid] < Infinity) this.tallest = eyeHeight[eid]
      changed.delete(eid)
    }
    const index = getCharacterIndex(world)
    index.catchUp(1)
    const margin = (width + thickness) / 2 + Math.max(height, this.tallest)
    const nearby = index.findReaching(position, margin, this.results.take())
    this.results.giveBack(nearby)
    return nearby.toArray()
  }
}

/**
 * Whether a character in play stands where the closed panel would be.
 * `addDoorBlocker(world, (door) => isDoorwayOccupied(world, door))` keeps doors from closing on anyone.
 */
export function isDoorwayOccupied(world: World, door: number): boolean {
  const locks = locksState(world)
  const position: Vec3 = [0, 0, 0]
  const shape = readPlacement(locks, door, position)
  if (!shape) return false
  const { Character } = coreOf(world)
  const around = (locks.doorways ??= new Doorways(world)).findAround(position, shape)
  const sideways = sidewaysOf(shape)
  const feet: Vec3 = [0, 0, 0]
  for (const character of around) {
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
