import { isVisible, type Vec3 } from '@bitplay/core'
import { hasSightBlockers } from '@bitplay/core/plugin'
import type { Relation } from '@bitplay/rules'
import { vec3 } from 'gl-matrix'
import { SLACK } from './neighbour-search.ts'
import type { Neighbours } from './neighbours.ts'

/** All about a character that decides who threatens or blocks it somewhere. */
export interface Profile {
  readonly teamId: number
  readonly radius: number
  readonly eyeHeight: number
}

/** The other characters as they look to all characters of one team and size. */
export class TeamView {
  /** False if no obstacle can block sight, so that every enemy in range sees. */
  readonly hasBlockers: boolean
  /** True if every enemy sees every place. The spots then leave sight to `countEnemies`. */
  readonly isOpen: boolean
  /** How far a spot looks at first. Without rays to cast, one search serves a short sight range too. */
  readonly firstRadius: number
  /** Beyond this squared distance a character changes nothing but sight. */
  readonly scoredWithin: number
  /** By team id. Asking teams for each neighbour nearly doubles the time of the best-start benchmark. */
  private readonly relations: (Relation | undefined)[] = []
  /** No more than there are. */
  private enemies = 0
  /** How many entries there were when all enemies had been counted; -1 until then. */
  private counted = -1
  private readonly from: Vec3 = [0, 0, 0]
  private readonly to: Vec3 = [0, 0, 0]

  constructor(
    readonly neighbours: Neighbours,
    readonly profile: Profile,
  ) {
    this.hasBlockers = hasSightBlockers(neighbours.world)
    const { reach, settings } = neighbours
    this.scoredWithin = reach * SLACK * (reach * SLACK)
    this.isOpen = !this.hasBlockers && settings.sightRange === Infinity
    const isShort = !this.hasBlockers && settings.sightRange <= 2 * reach
    this.firstRadius = isShort
      ? Math.max(reach, settings.sightRange)
      : Math.max(reach / 2, settings.scoring.teammateRadius)
  }

  matches({ teamId, radius, eyeHeight }: Profile): boolean {
    return teamId === this.profile.teamId && radius === this.profile.radius && eyeHeight === this.profile.eyeHeight
  }

  /** An entry's relation to this team, not the reverse: a threat is whoever would attack. */
  relationTo(entry: number): Relation {
    const teamId = this.neighbours.teamIdOf(entry)
    return (this.relations[teamId] ??= this.neighbours.teams.relation(teamId, this.profile.teamId))
  }

  /** The distance within which an entry changes a spot. */
  influenceOf(entry: number): number {
    const { neighbours } = this
    const { scoring, sightRange } = neighbours.settings
    const relation = this.relationTo(entry)
    const touching = this.profile.radius + neighbours.radiusOf(entry)
    if (relation === 'hostile') return Math.max(touching, scoring.safeEnemyDistance, this.isOpen ? 0 : sightRange)
    return Math.max(touching, relation === 'friendly' ? scoring.teammateRadius : 0)
  }

  /** How many enemies there are, near or far. It may stop at `enough`. */
  countEnemies(enough: number): number {
    if (this.counted >= 0 || this.enemies >= enough) return Math.max(0, this.enemies)
    const { neighbours } = this
    const { items, size } = neighbours.inPlay
    this.enemies = 0
    for (let i = 0; i < size; i++) {
      const entry = neighbours.entryOf(items[i])
      // Twice enough, so that a crowd whose needs grow seldom counts again.
      if (neighbours.isPresent(entry) && this.relationTo(entry) === 'hostile' && ++this.enemies >= 2 * enough)
        return this.enemies
    }
    this.counted = neighbours.size
    return this.enemies
  }

  /** Keeps the count of enemies as an entry comes or goes. */
  count(entry: number, change: 1 | -1): void {
    if (!this.isOpen || this.relationTo(entry) !== 'hostile') return
    if (this.counted < 0 || this.neighbours.wasCounted(entry, this.counted)) this.enemies += change
  }

  /** Whether an entry would see the eyes, or else the middle, of a character that stood at `feet`. */
  isSeenBy(entry: number, feet: Readonly<Vec3>): boolean {
    const { neighbours, from, to } = this
    const { eyeHeight } = this.profile
    neighbours.readEyes(entry, from)
    vec3.copy(to, feet)
    to[neighbours.up] += eyeHeight
    if (isVisible(neighbours.world, from, to)) return true
    to[neighbours.up] = feet[neighbours.up] + eyeHeight / 2
    return eyeHeight > 0 && isVisible(neighbours.world, from, to)
  }
}
