import { hasRoom, type Vec3 } from '@bitplay/core'
import type { Relation } from '@bitplay/rules'
import { SLACK } from './neighbour-search.ts'
import { Sight } from './sight.ts'
import type { TeamView } from './team-view.ts'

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
  /** A lower bound, until `findViewers` answers false. */
  seenBy = 0
  /** False until `checkRoom` finds otherwise. */
  blocked = false
  /** How many enemies are at `enemyDistance`, so that a crowd can leave one place without a search for each. */
  private closest = 0
  /** Without sight blockers, the enemies within this squared distance are in `seenBy`. */
  private seenWithin = -1
  /** Only with sight blockers. */
  private sight: Sight | undefined = undefined
  private occupants = 0
  /** Whether the obstacles leave room; `undefined` until they are asked. */
  private isClear: boolean | undefined = undefined
  /** How many entries there were when the neighbours were counted, and the occupants; -1 until then. */
  private neighboursCounted = -1
  private occupantsCounted = -1

  constructor(
    readonly view: TeamView,
    readonly position: Readonly<Vec3>,
  ) {
    this.remeasure()
  }

  /** Forgets what it knows of characters, and looks again. */
  remeasure(): void {
    const { view } = this
    this.seenBy = 0
    this.occupantsCounted = -1
    this.setOccupants(0)
    this.sight = view.hasBlockers ? new Sight(view, this.position) : undefined
    this.countNearest(this.sight)
  }

  /** Finds out whether the place is blocked. False if that was known. */
  checkRoom(): boolean {
    const wasCounted = this.occupantsCounted >= 0
    if (!wasCounted) this.countOccupants()
    if (this.blocked || this.isClear !== undefined) return !wasCounted
    this.isClear = hasRoom(this.view.neighbours.world, this.position, this.view.profile.radius)
    this.blocked = !this.isClear
    return true
  }

  /** Looks for more enemies that see the place. False if there are no more: `seenBy` is then exact. */
  findViewers(): boolean {
    const { view, sight, seenBy: known } = this
    const { sightRange } = view.neighbours.settings
    sight?.findMore()
    if (sight) this.seenBy = sight.seenBy
    else if (!view.isOpen && this.seenWithin < sightRange * sightRange) this.countNeighbours(sightRange)
    return this.seenBy > known
  }

  /** An entry has come or gone. */
  update(entry: number, change: 1 | -1): void {
    const { view, sight } = this
    const { neighbours } = view
    const squared = neighbours.squaredDistance(entry, this.position)
    if (
      this.occupantsCounted >= 0 &&
      neighbours.wasCounted(entry, this.occupantsCounted) &&
      this.touches(entry, squared)
    )
      this.setOccupants(this.occupants + change)
    if (sight && view.relationTo(entry) === 'hostile') {
      if (change > 0) sight.add(entry, squared)
      else sight.remove(entry)
      this.seenBy = sight.seenBy
    }
    if (!neighbours.wasCounted(entry, this.neighboursCounted)) return
    this.count(entry, squared, change)
    if (this.closest === 0 && this.enemyDistance < Infinity) this.countNearest()
  }

  /** Mostly an enemy is close by, and those further off cannot change the score. A new `sight` starts from the same search. */
  private countNearest(sight?: Sight): void {
    const { firstRadius, neighbours } = this.view
    let radius = firstRadius
    let count = this.countNeighbours(radius)
    if (this.enemyDistance > radius && radius < neighbours.reach)
      count = this.countNeighbours((radius = neighbours.reach))
    sight?.begin(count, radius)
  }

  /** Returns how many its search found. */
  private countNeighbours(radius: number): number {
    const { neighbours, hasBlockers, isOpen } = this.view
    this.enemyDistance = Infinity
    this.teammates = this.closest = 0
    if (!hasBlockers && !isOpen) {
      const range = Math.min(radius, neighbours.settings.sightRange)
      this.seenWithin = range * range
      this.seenBy = 0
    }
    const count = neighbours.search.findNear(this.position, radius * SLACK)
    const { found, foundSquared } = neighbours.search
    for (let i = 0; i < count; i++) this.count(found[i], foundSquared[i], 1)
    this.neighboursCounted = neighbours.size
    return count
  }

  private count(entry: number, squared: number, change: 1 | -1): void {
    const relation = this.view.relationTo(entry)
    if (relation === 'hostile' && squared <= this.seenWithin) this.seenBy += change
    if (squared <= this.view.scoredWithin) this.score(relation, Math.sqrt(squared), change)
  }

  private score(relation: Relation, distance: number, change: 1 | -1): void {
    const { teammateRadius, safeEnemyDistance } = this.view.neighbours.settings.scoring
    if (relation === 'friendly' && distance <= teammateRadius) this.teammates += change
    if (relation !== 'hostile' || !(distance < safeEnemyDistance && distance <= this.enemyDistance)) return
    this.closest = distance < this.enemyDistance ? 1 : this.closest + change
    this.enemyDistance = distance
  }

  private countOccupants(): void {
    const { neighbours, profile } = this.view
    const count = neighbours.search.findTouching(this.position, profile.radius)
    let occupants = 0
    for (let i = 0; i < count; i++)
      if (this.touches(neighbours.search.found[i], neighbours.search.foundSquared[i])) occupants++
    this.setOccupants(occupants)
    this.occupantsCounted = neighbours.size
  }

  private setOccupants(occupants: number): void {
    this.occupants = occupants
    this.blocked = occupants > 0 || this.isClear === false
  }

  private touches(entry: number, squared: number): boolean {
    return Math.sqrt(squared) < this.view.profile.radius + this.view.neighbours.radiusOf(entry)
  }
}
