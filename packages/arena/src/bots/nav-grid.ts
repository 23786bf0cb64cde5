import { isFree, type Position, type Vec3 } from '@bitplay/gameplay'
import type { Level } from '@bitplay/levels'
import type { World } from 'bitecs'

const UNREACHED = 0xffffffff
/** How many cells' worth of distance fields to keep: 64 MB. */
const CACHE_CELLS = 16_000_000
const EAST = 1
const SOUTH = 2

/** Where bots can walk: a cell for each tile, and for each goal a field of distances that all bots share. */
export class NavGrid {
  /** The cells that a bot can stand in. */
  readonly floor: number[] = []
  /** By cell: the index of the level's door that stands in it. */
  readonly doors = new Map<number, number>()
  private readonly width: number
  private readonly size: number
  private readonly origin: Position
  /** By cell: whether the way to its eastern and its southern neighbour is clear. */
  private readonly links: Uint8Array
  private readonly fields = new Map<string, Uint32Array>()

  /** `walls` is a world that holds the level's walls and nothing else, so that closed doors do not count as walls. */
  constructor(walls: World, level: Level, radius: number) {
    const { min, max } = level.bounds
    this.origin = min
    this.size = level.tileSize
    this.width = Math.ceil((max[0] - min[0]) / this.size)
    this.links = new Uint8Array(this.width * Math.ceil((max[1] - min[1]) / this.size))
    const isFloor = Array.from(this.links, (_, cell) => isFree(walls, this.centreOf(cell), radius))
    const half = this.size / 2
    isFloor.forEach((free, cell) => {
      if (!free) return
      const [x, y] = this.centreOf(cell)
      this.floor.push(cell)
      if ((cell + 1) % this.width > 0 && isFloor[cell + 1] && isFree(walls, [x + half, y], radius))
        this.links[cell] |= EAST
      if (isFloor[cell + this.width] && isFree(walls, [x, y + half], radius)) this.links[cell] |= SOUTH
    })
    level.doors.forEach((door, index) => this.markDoor(door, index))
  }

  centreOf(cell: number): Vec3 {
    const column = cell % this.width
    const row = (cell - column) / this.width
    return [this.origin[0] + (column + 0.5) * this.size, this.origin[1] + (row + 0.5) * this.size, 0]
  }

  /** The cell that holds a position, or the nearest one for a position off the map. */
  cellAt(position: Position): number {
    const line = (axis: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor((position[axis] - this.origin[axis]) / this.size)))
    return line(1, this.links.length / this.width) * this.width + line(0, this.width)
  }

  /** How many steps lie between two cells, or `Infinity`. `barred` lists the doors that the walker cannot open. */
  stepsBetween(from: number, goal: number, barred: readonly number[]): number {
    const steps = this.fieldFor(goal, barred)[from]
    return steps === UNREACHED ? Infinity : steps
  }

  /** The next cell on a shortest path, or -1 at the goal and where there is no path. */
  nextCell(from: number, goal: number, barred: readonly number[]): number {
    const field = this.fieldFor(goal, barred)
    const closer = this.neighboursOf(from).filter((cell) => field[cell] < field[from])
    if (closer.length < 2 || [from, ...closer].some((cell) => this.doors.has(cell))) return closer.at(0) ?? -1
    // If two neighbours both lead closer, try the diagonal between them.
    const corner = closer[0] + closer[1] - from
    const isOpen = closer.every((cell) => this.neighboursOf(cell).includes(corner)) && !this.doors.has(corner)
    return isOpen && field[corner] < field[closer[0]] ? corner : closer[0]
  }

  private neighboursOf(cell: number): number[] {
    const { links, width } = this
    const neighbours: number[] = []
    if (links[cell] & EAST) neighbours.push(cell + 1)
    if (links[cell] & SOUTH) neighbours.push(cell + width)
    if (links[cell - 1] & EAST) neighbours.push(cell - 1)
    if (links[cell - width] & SOUTH) neighbours.push(cell - width)
    return neighbours
  }

  private fieldFor(goal: number, barred: readonly number[]): Uint32Array {
    const key = `${goal}/${barred.join()}`
    let field = this.fields.get(key)
    if (!field) {
      if (this.fields.size * this.links.length > CACHE_CELLS) this.fields.clear()
      this.fields.set(key, (field = this.flood(goal, barred)))
    }
    return field
  }

  private flood(goal: number, barred: readonly number[]): Uint32Array {
    const field = new Uint32Array(this.links.length).fill(UNREACHED)
    const frontier = [goal]
    field[goal] = 0
    for (const cell of frontier) {
      for (const next of this.neighboursOf(cell)) {
        if (field[next] !== UNREACHED || barred.includes(this.doors.get(next) ?? -1)) continue
        field[next] = field[cell] + 1
        frontier.push(next)
      }
    }
    return field
  }

  private markDoor({ position, facing, size }: Level['doors'][number], index: number): void {
    for (const cell of this.floor) {
      const [x, y] = this.centreOf(cell)
      const across = Math.abs((x - position[0]) * facing[0] + (y - position[1]) * facing[1])
      const along = Math.abs((x - position[0]) * facing[1] - (y - position[1]) * facing[0])
      if (along <= size.width / 2 && across <= Math.max(size.thickness, this.size) / 2) this.doors.set(cell, index)
    }
  }
}
