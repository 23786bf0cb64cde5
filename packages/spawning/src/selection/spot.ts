import type { Vec3 } from '@bitplay/core'
import { isSpotClear } from '@bitplay/core/internal'
import { Sight } from './sight.ts'
import type { TeamView } from './team-view.ts'

/** Widens the search, so that rounding in it cannot lose a body that stands right on a limit. */
export const SLACK = 1.000001

/** What a place's score takes from the world around it, sight aside. */
export interface Surroundings extends Pick<Spot, 'blocked' | 'enemyDistance' | 'teammates'> {
  /** `undefined` for a start that is nowhere. */
  readonly position: Readonly<Vec3> | undefined
}

/** What is known of one place from one view. It is kept current as bodies come and go, so a crowd asks once. */
export class Spot {
  /** Exact below `safeEnemyDistance`; beyond it the score does not care. */
  enemyDistance = Infinity
  teammates = 0
  readonly sight: Sight
  private occupants = 0
  /** Whether the obstacles leave room; `undefined` until they are asked. */
  private roomy: boolean | undefined = undefined

  constructor(
    private readonly view: TeamView,
    readonly position: Readonly<Vec3>,
  ) {
    this.sight = new Sight(view, position)
    this.countNeighbours()
  }

  get blocked(): boolean {
    return this.occupants > 0 || this.roomy === false
  }

  /** Asks the obstacles for room. False if they were asked before. */
  askForRoom(): boolean {
    if (this.roomy !== undefined) return false
    this.roomy = isSpotClear(this.view.grid.core, this.position, this.view.profile.radius)
    return true
  }

  /** Takes in a body that the grid has just gained. */
  add(body: number): void {
    const squared = this.view.grid.squaredDistance(body, this.position)
    if (this.count(body, Math.sqrt(squared), 1)) this.sight.add(body, squared)
  }

  /** Forgets a body that the grid has just lost. */
  remove(body: number): void {
    const { grid } = this.view
    const squared = grid.squaredDistance(body, this.position)
    const distance = Math.sqrt(squared)
    if (!this.count(body, distance, -1)) return
    this.sight.remove(body, squared)
    if (distance === this.enemyDistance) this.countNeighbours()
  }

  private countNeighbours(): void {
    const { grid, neighbourhood } = this.view
    const { index } = grid
    const radius = neighbourhood * SLACK
    this.enemyDistance = Infinity
    this.teammates = 0
    this.occupants = 0
    const found = index.findNear(this.position[0], this.position[1], this.position[2], radius)
    for (let i = 0; i < found; i++) {
      if (grid.isPresent(index.found[i])) this.count(index.found[i], Math.sqrt(index.foundSquared[i]), 1)
    }
  }

  /** Counts a body in or out. Returns whether it is an enemy. */
  private count(body: number, distance: number, change: 1 | -1): boolean {
    const { grid, profile } = this.view
    const { teammateRadius, safeEnemyDistance } = grid.settings.scoring
    // The first test spares nearly every body the look-up of its radius.
    if (distance < profile.radius + grid.widest && distance < profile.radius + grid.radiusOf(body))
      this.occupants += change
    const relation = this.view.relationTo(body)
    if (relation === 'friendly' && distance <= teammateRadius) this.teammates += change
    if (relation !== 'hostile') return false
    if (distance < safeEnemyDistance && distance < this.enemyDistance) this.enemyDistance = distance
    return true
  }
}
