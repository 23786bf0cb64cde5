import type { Vec3 } from '@bitplay/core'
import { Nearby, withRoom, type SpatialIndex } from '@bitplay/core/plugin'
import type { Box } from './box.ts'
import type { Neighbours } from './neighbours.ts'

/** Widens a search, so that rounding in it cannot lose a character that stands right on a limit. */
export const SLACK = 1.000001
/** So few characters are gathered all at once. Asking the index for each start halves the speed of a small match. */
const FEW = 256

/** Finds entries by place. Nothing else in spawning searches core's index. */
export class NeighbourSearch {
  /** The present entries that the latest search found, and their squared distances. */
  found = new Uint32Array(0)
  foundSquared = new Float64Array(0)
  private readonly nearby = new Nearby()
  /** The entries that `expect` has gathered, with their x, y and z side by side. */
  private gathered = new Uint32Array(0)
  private coordinates = new Float64Array(0)
  private size = 0
  /** They include all within `margin` of `box`. A margin of -1 promises nothing, and `Infinity` everyone. */
  private box: Box | undefined = undefined
  private margin = -1
  private readonly feet: Vec3 = [NaN, NaN, NaN]

  constructor(
    private readonly neighbours: Neighbours,
    private readonly index: SpatialIndex,
  ) {}

  /** Call it when an entry comes or goes. */
  forget(): void {
    this.margin = -1
  }

  /** Prepares for searches from inside a box. Where they overlap much, one question to the index serves them all. */
  expect(box: Box, radius: number): void {
    const { members } = this.index
    if (this.margin === Infinity) return
    if (members.size <= FEW) {
      this.gather(members.items, members.size)
      this.margin = Infinity
    } else if (box.radius <= radius) {
      const margin = radius * SLACK
      const { ids, size } = this.index.findNear(box.centre, (box.radius + margin) * SLACK, this.nearby)
      this.gather(ids, size, box, margin * SLACK)
      this.box = box
      this.margin = margin
    }
  }

  /** Fills `found` with the entries within `radius`, and returns how many. */
  findNear(position: Readonly<Vec3>, radius: number): number {
    if (this.margin === Infinity || (radius <= this.margin && this.box!.reaches(position, 0)))
      return this.keepGathered(position, radius * radius)
    const { members } = this.index
    if (radius === Infinity) return this.keepPresent(members.items, members.size, position, Infinity)
    const { ids, size } = this.index.findNear(position, radius * SLACK, this.nearby)
    return this.keepPresent(ids, size, position, radius * radius)
  }

  /** The same for at least those that a character of this radius would touch. */
  findTouching(position: Readonly<Vec3>, radius: number): number {
    if (this.margin === Infinity) return this.keepGathered(position, Infinity)
    const { ids, size } = this.index.findReaching(position, radius * SLACK, this.nearby)
    return this.keepPresent(ids, size, position, Infinity)
  }

  private keepPresent(characters: Uint32Array, size: number, position: Readonly<Vec3>, limit: number): number {
    if (size > this.found.length) this.grow(size)
    const { neighbours, found, foundSquared } = this
    let count = 0
    for (let i = 0; i < size; i++) {
      const entry = neighbours.entryOf(characters[i])
      const squared = neighbours.squaredDistance(entry, position)
      found[count] = entry
      foundSquared[count] = squared
      if (neighbours.isPresent(entry) && squared <= limit) count++
    }
    return count
  }

  private gather(characters: Uint32Array, count: number, box?: Box, margin = 0): void {
    if (count > this.gathered.length) this.grow(count)
    const { neighbours, gathered, coordinates, feet } = this
    let size = 0
    for (let i = 0; i < count; i++) {
      if (box && !(neighbours.locate(characters[i], feet) && box.reaches(feet, margin))) continue
      const entry = neighbours.entryOf(characters[i])
      if (!neighbours.isPresent(entry)) continue
      neighbours.readFeet(entry, feet)
      coordinates[3 * size] = feet[0]
      coordinates[3 * size + 1] = feet[1]
      coordinates[3 * size + 2] = feet[2]
      gathered[size++] = entry
    }
    this.size = size
  }

  private keepGathered(position: Readonly<Vec3>, limit: number): number {
    const { gathered, coordinates, size, found, foundSquared } = this
    const x = position[0]
    const y = position[1]
    const z = position[2]
    let count = 0
    for (let i = 0; i < size; i++) {
      const dx = coordinates[3 * i] - x
      const dy = coordinates[3 * i + 1] - y
      const dz = coordinates[3 * i + 2] - z
      const squared = dx * dx + dy * dy + dz * dz
      found[count] = gathered[i]
      foundSquared[count] = squared
      // Branchless, to avoid mispredictions.
      count += +(squared <= limit)
    }
    return count
  }

  private grow(count: number): void {
    this.gathered = withRoom(this.gathered, count)
    const { length } = this.gathered
    this.coordinates = withRoom(this.coordinates, 3 * length)
    this.found = new Uint32Array(length)
    this.foundSquared = new Float64Array(length)
  }
}
