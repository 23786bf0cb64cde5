import { hasRoom, type Vec3 } from '@bitplay/core'
import { Sight } from './sight.ts'
import type { TeamView } from './team-view.ts'

/** Widens the search, so that rounding in it cannot lose a character that stands right on a limit. */
export const SLACK = 1.000001

/** What a place's score takes from the world around it, sight aside. */
export interface Surroundings extends Pick<Spot, 'blocked' | 'enemyDistance' | 'teammates'> {
  /** `undefined` for a start that is nowhere. */
  readonly position: Readonly<Vec3> | undefined
}

/** What is known so far of one place, for one `TeamView`. It is updated as characters move, so a crowd measures it once. */
export class Spot {
  /** Exact below `safeEnemyDistance`; beyond it the score does not care. */
  enemyDistance = Infinity
  teammates = 0
  readonly sight: Sight
  private occupants = 0
  /** Whether the obstacles leave room; `undefined` until they are asked. */
  private isClear: boolean | undefined = undefined

  constructor(
    private readonly view: TeamView,
    readonly position: Readonly<Vec3>,
  ) {
    this.sight = new Sight(view, position)
    this.countNeighbours()
  }

  /** A lower bound, until `sight.findMore` answers false. */
  get seenBy(): number {
    return this.sight.seenBy
  }

  /** Walls count only after `checkRoom`. */
  get blocked(): boolean {
    return this.occupants > 0 || this.isClear === false
  }

  /** Asks the obstacles for room. False if they were asked before. */
  checkRoom(): boolean {
    if (this.isClear !== undefined) return false
    this.isClear = hasRoom(this.view.grid.world, this.position, this.view.profile.radius)
    return true
  }

  /** An entry was added to the grid. */
  add(entry: number): void {
    const squared = this.view.grid.squaredDistance(entry, this.position)
    if (this.count(entry, Math.sqrt(squared), 1)) this.sight.add(entry, squared)
  }

  /** An entry was removed from the grid. */
  remove(entry: number): void {
    const { grid } = this.view
    const squared = grid.squaredDistance(entry, this.position)
    const distance = Math.sqrt(squared)
    if (!this.count(entry, distance, -1)) return
    this.sight.remove(entry, squared)
    if (distance === this.enemyDistance) this.countNeighbours()
  }

  private countNeighbours(): void {
    const { grid, neighbourhood } = this.view
    const { nearby } = grid
    this.enemyDistance = Infinity
    this.teammates = 0
    this.occupants = 0
    const found = grid.findNear(this.position, neighbourhood * SLACK)
    for (let i = 0; i < found; i++) {
      if (grid.isPresent(nearby.found[i])) this.count(nearby.found[i], Math.sqrt(nearby.foundSquared[i]), 1)
    }
  }

  /** Counts an entry in or out. Returns whether it is an enemy. */
  private count(entry: number, distance: number, change: 1 | -1): boolean {
    const { grid, profile } = this.view
    const { teammateRadius, safeEnemyDistance } = grid.settings.scoring
    // The first test spares nearly every entry the look-up of its radius.
    if (distance < profile.radius + grid.maxRadius && distance < profile.radius + grid.radiusOf(entry))
      this.occupants += change
    const relation = this.view.relationTo(entry)
    if (relation === 'friendly' && distance <= teammateRadius) this.teammates += change
    if (relation !== 'hostile') return false
    if (distance < safeEnemyDistance && distance < this.enemyDistance) this.enemyDistance = distance
    return true
  }
}
