import { isVisible, type Vec3 } from '@bitplay/core'
import { hasSightBlockers } from '@bitplay/core/plugin'
import type { Relation } from '@bitplay/rules'
import { getRelationByIds } from '@bitplay/teams'
import { vec3 } from 'gl-matrix'
import type { CharacterGrid } from './character-grid.ts'

/** All about a character that decides who threatens or blocks it somewhere. */
export interface Profile {
  readonly teamId: number
  readonly radius: number
  readonly eyeHeight: number
}

/** The grid as it looks to all characters of one team and size. */
export class TeamView {
  /** False if no obstacle can block sight, so that every enemy in range sees. */
  readonly hasBlockers: boolean
  /** By team id. Asking teams for each neighbour nearly doubles the time of the best-start benchmark. */
  private readonly relations: (Relation | undefined)[] = []
  private enemies = 0
  /** The grid's `changes` when `enemies` was counted. */
  private counted = -1
  private readonly from: Vec3 = [0, 0, 0]
  private readonly to: Vec3 = [0, 0, 0]

  constructor(
    readonly grid: CharacterGrid,
    readonly profile: Profile,
  ) {
    this.hasBlockers = hasSightBlockers(grid.world)
  }

  /** The distance within which a character changes a place's score or blocks it, sight aside. */
  get neighbourhood(): number {
    return Math.max(this.grid.reach, this.profile.radius + this.grid.maxRadius)
  }

  matches({ teamId, radius, eyeHeight }: Profile): boolean {
    return teamId === this.profile.teamId && radius === this.profile.radius && eyeHeight === this.profile.eyeHeight
  }

  /** An entry's relation to this team, not the reverse: a threat is whoever would attack. */
  relationTo(entry: number): Relation {
    const teamId = this.grid.teamIdOf(entry)
    return (this.relations[teamId] ??= getRelationByIds(this.grid.world, teamId, this.profile.teamId))
  }

  /** How many enemies there are, near or far. */
  countEnemies(): number {
    const { grid } = this
    if (this.counted === grid.changes) return this.enemies
    this.counted = grid.changes
    this.enemies = 0
    for (let entry = 0; entry < grid.size; entry++) {
      if (grid.isPresent(entry) && this.relationTo(entry) === 'hostile') this.enemies++
    }
    return this.enemies
  }

  /** Whether an entry would see the eyes, or else the middle, of a character that stood at `feet`. */
  isSeenBy(entry: number, feet: Readonly<Vec3>): boolean {
    const { grid, from, to } = this
    const { eyeHeight } = this.profile
    grid.readEyes(entry, from)
    vec3.copy(to, feet)
    to[grid.up] += eyeHeight
    if (isVisible(grid.world, from, to)) return true
    to[grid.up] = feet[grid.up] + eyeHeight / 2
    return eyeHeight > 0 && isVisible(grid.world, from, to)
  }
}
