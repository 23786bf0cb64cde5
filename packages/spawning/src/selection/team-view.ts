import type { Vec3 } from '@bitplay/core'
import { isLineClear } from '@bitplay/core/internal'
import type { Relation } from '@bitplay/rules'
import { getRelationByIds } from '@bitplay/teams'
import type { CharacterGrid } from './character-grid.ts'

/** All about a character that decides who threatens or blocks it somewhere. */
export interface Profile {
  /** A tag id. */
  readonly team: number
  readonly radius: number
  readonly eyeHeight: number
}

/** The grid as it looks to all characters of one profile. */
export class TeamView {
  /** False if no obstacle can block sight, so that every enemy in range sees. */
  readonly hasCover: boolean
  private enemies = 0
  /** The grid's `changes` when `enemies` was counted. */
  private counted = -1
  private readonly from: Vec3 = [0, 0, 0]
  private readonly to: Vec3 = [0, 0, 0]

  constructor(
    readonly grid: CharacterGrid,
    readonly profile: Profile,
  ) {
    this.hasCover = grid.core.space.obstacles.list.some((source) => source.isVisible !== undefined)
  }

  /** The distance within which a body changes a place's score or blocks it, sight aside. */
  get neighbourhood(): number {
    return Math.max(this.grid.reach, this.profile.radius + this.grid.widest)
  }

  suits({ team, radius, eyeHeight }: Profile): boolean {
    return team === this.profile.team && radius === this.profile.radius && eyeHeight === this.profile.eyeHeight
  }

  /** How a body stands towards the candidate: a threat is one who would attack, whatever the candidate thinks of it. */
  relationTo(body: number): Relation {
    return getRelationByIds(this.grid.core.world, this.grid.teamOf(body), this.profile.team)
  }

  /** How many enemies there are, near or far. */
  countEnemies(): number {
    const { grid } = this
    if (this.counted === grid.changes) return this.enemies
    this.counted = grid.changes
    this.enemies = 0
    for (let body = 0; body < grid.index.size; body++) {
      if (grid.isPresent(body) && this.relationTo(body) === 'hostile') this.enemies++
    }
    return this.enemies
  }

  /** Whether a body would see the eyes, or else the middle, of a character that stood at `feet`. */
  isSeenBy(body: number, feet: Readonly<Vec3>): boolean {
    const { eyeHeight } = this.profile
    return this.hasLine(body, feet, eyeHeight) || (eyeHeight > 0 && this.hasLine(body, feet, eyeHeight / 2))
  }

  private hasLine(body: number, feet: Readonly<Vec3>, height: number): boolean {
    const { grid, from, to } = this
    grid.readEyes(body, from)
    to[0] = feet[0]
    to[1] = feet[1]
    to[2] = feet[2]
    to[grid.core.space.up] += height
    return isLineClear(grid.core, from, to)
  }
}
