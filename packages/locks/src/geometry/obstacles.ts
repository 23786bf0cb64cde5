import { addObstacles, coreOf, distanceBetween, getTime, type Obstacles, type Vec3 } from '@bitplay/core'
import { createSpatialIndex, Nearby, Spares, type SpatialIndex } from '@bitplay/core/plugin'
import { isDoorInTheWay } from '@bitplay/rules'
import { alphaAt } from '../doors/moves.ts'
import { readPlacement } from '../doors/reading.ts'
import type { LocksState } from '../state.ts'
import { Panel } from './panel.ts'

/** A line is searched in stretches of this length, so that it costs what lies along it. */
const STRETCH_METRES = 16
/** A ray stops this far short, so that a blast or a bounce where it hits is outside the door. */
const RAY_GAP_METRES = 1e-6

/** Makes every shut door an obstacle. */
export function addDoorObstacles(locks: LocksState): void {
  const index = (locks.panels = createSpatialIndex(locks.world, locks.Door, { radius: 'reach' }))
  // The index may ask the host for positions, and the host may cast a ray of its own meanwhile.
  const searches = new Spares(() => new DoorSearch(locks, index))
  const obstacles: Obstacles = {
    isVisible(from, to) {
      const search = searches.take()
      const isBlocked = search.isBlocked(from, to, false)
      searches.giveBack(search)
      return !isBlocked
    },
    castRay(from, to) {
      const search = searches.take()
      const isBlocked = search.isBlocked(from, to, true)
      searches.giveBack(search)
      return isBlocked ? search.distance : undefined
    },
    isFree(position, radius) {
      const search = searches.take()
      const isFree = search.isFree(position, radius)
      searches.giveBack(search)
      return isFree
    },
  }
  addObstacles(locks.world, obstacles)
}

/** Tests the shut doors near a line or a place. */
class DoorSearch {
  /** How far the latest ray that was blocked got. */
  distance = NaN
  private readonly nearby = new Nearby()
  private readonly centre: Vec3 = [NaN, NaN, NaN]
  private readonly panel: Panel
  private readonly metre: number

  constructor(
    private readonly locks: LocksState,
    private readonly index: SpatialIndex,
  ) {
    const { up, unitsPerMetre } = coreOf(locks.world).settings
    this.panel = new Panel(up === 'y' ? 1 : 2)
    this.metre = unitsPerMetre
  }

  /** Unlike a line of sight, a ray also hits a door that it begins or ends in, and needs the nearest. */
  isBlocked(from: Readonly<Vec3>, to: Readonly<Vec3>, isRay: boolean): boolean {
    const { index, centre, nearby, panel } = this
    const length = distanceBetween(from, to)
    const wanted = Math.ceil(length / (STRETCH_METRES * this.metre))
    // Among few doors, one search that looks at all is quicker.
    const stretches = wanted > 1 && wanted <= index.members.size / 8 ? wanted : 1
    // In whole metres, since V8 allocates a number with a fraction to pass it.
    const margin = Math.ceil(length / stretches / 2 / this.metre) * this.metre
    let nearest = Infinity
    for (let stretch = 0; stretch < stretches && stretch / stretches < nearest; stretch++) {
      const share = (stretch + 0.5) / stretches
      for (let axis = 0; axis < 3; axis++) centre[axis] = from[axis] + (to[axis] - from[axis]) * share
      index.findReaching(centre, margin, nearby)
      for (let i = 0; i < nearby.size; i++) {
        const door = nearby.ids[i]
        const isMet = this.load(door) && (isRay ? panel.isCrossed(from, to) : panel.hides(from, to))
        if (!isMet || !this.isShut(door)) continue
        if (!isRay) return true
        nearest = Math.min(nearest, panel.enter)
      }
    }
    this.distance = Math.max(0, nearest * length - RAY_GAP_METRES * this.metre)
    return nearest <= 1
  }

  isFree(position: Readonly<Vec3>, radius: number): boolean {
    const { ids, size } = this.index.findReaching(position, radius, this.nearby)
    for (let i = 0; i < size; i++)
      if (this.load(ids[i]) && this.panel.overlaps(position, radius) && this.isShut(ids[i])) return false
    return true
  }

  /** Makes `panel` this door's. False if the door is nowhere. */
  private load(door: number): boolean {
    const shape = readPlacement(this.locks, door, this.panel.middle)
    if (shape) this.panel.setShape(shape)
    return shape !== undefined
  }

  private isShut(door: number): boolean {
    const { world, Door } = this.locks
    return isDoorInTheWay(alphaAt(Door, door, getTime(world)))
  }
}
