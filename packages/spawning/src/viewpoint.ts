import type { Vec3 } from '@bitplay/core'
import { isLineClear } from '@bitplay/core/internal'
import type { Relation } from '@bitplay/rules'
import { getRelationByIds } from '@bitplay/teams'
import type { Roster } from './roster.ts'

/** All about a character that decides who threatens or blocks it somewhere. */
export interface Profile {
  /** A tag id. */
  readonly team: number
  readonly radius: number
  readonly eyeHeight: number
}

/** The roster as it looks to all characters of one profile. */
export class Viewpoint {
  /** False if no obstacle can block sight, so that every enemy in range sees. */
  readonly hasCover: boolean
  private enemies = 0
  /** The roster's `changes` when `enemies` was counted. */
  private counted = -1
  private readonly from: Vec3 = [0, 0, 0]
  private readonly to: Vec3 = [0, 0, 0]

  constructor(
    readonly roster: Roster,
    readonly profile: Profile,
  ) {
    this.hasCover = roster.core.space.obstacles.list.some((source) => source.isVisible !== undefined)
  }

  /** The distance within which a body changes a place's score or blocks it, sight aside. */
  get neighbourhood(): number {
    return Math.max(this.roster.reach, this.profile.radius + this.roster.widest)
  }

  suits({ team, radius, eyeHeight }: Profile): boolean {
    return team === this.profile.team && radius === this.profile.radius && eyeHeight === this.profile.eyeHeight
  }

  /** How a body stands towards the newcomer: a threat is one who would attack, whatever the newcomer thinks of it. */
  relationTo(body: number): Relation {
    return getRelationByIds(this.roster.core.world, this.roster.teamOf(body), this.profile.team)
  }

  /** How many enemies there are, near or far. */
  countEnemies(): number {
    const { roster } = this
    if (this.counted === roster.changes) return this.enemies
    this.counted = roster.changes
    this.enemies = 0
    for (let body = 0; body < roster.index.size; body++) {
      if (roster.isPresent(body) && this.relationTo(body) === 'hostile') this.enemies++
    }
    return this.enemies
  }

  /** Whether a body would see the eyes, or else the middle, of a character that stood at `feet`. */
  isSeenBy(body: number, feet: Readonly<Vec3>): boolean {
    const { eyeHeight } = this.profile
    return this.hasLine(body, feet, eyeHeight) || (eyeHeight > 0 && this.hasLine(body, feet, eyeHeight / 2))
  }

  private hasLine(body: number, feet: Readonly<Vec3>, height: number): boolean {
    const { roster, from, to } = this
    roster.readEyes(body, from)
    to[0] = feet[0]
    to[1] = feet[1]
    to[2] = feet[2]
    to[roster.core.space.up] += height
    return isLineClear(roster.core, from, to)
  }
}
