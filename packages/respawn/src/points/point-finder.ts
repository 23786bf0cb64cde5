import { coreOf, type Vec3 } from '@bitplay/core'
import { createSpatialIndex, follow, Nearby, sortBySerial, type SpatialIndex } from '@bitplay/core/plugin'
import { chooseRespawnPoint, meetsNearestRule, type RespawnContext, type RespawnRule } from '@bitplay/rules'
import type { RespawnWorld } from '../state.ts'
import { describePoint, getRespawnPoints, type RespawnPointInfo } from './respawn-points.ts'

/** The first search for the nearest point goes this far, and each further one twice as far, up to the last. */
const FIRST_METRES = 4
const LAST_METRES = 1e6

/** Spares the built-in rules a description of every point: it gives them only those that could win. */
export class PointFinder {
  private readonly index: SpatialIndex
  private readonly nearby = new Nearby()
  private listed: readonly RespawnPointInfo[] | undefined = undefined

  constructor(private readonly state: RespawnWorld) {
    const { world, installed, PointLabel, points } = state
    const forget = (): void => void (this.listed = undefined)
    this.index = createSpatialIndex(world, installed.RespawnPoint)
    follow(world, [installed.RespawnPoint, PointLabel], forget, { edits: true })
    follow(world, coreOf(world).Transform, (eid) => {
      if (points.has(eid)) forget()
    })
  }

  /** All points, oldest first, kept until one changes. A direct move goes unnoticed, so describe a point afresh before use. */
  get all(): readonly RespawnPointInfo[] {
    const { world, points } = this.state
    // A point that was nowhere may have been placed since.
    return this.listed?.length === points.size ? this.listed : (this.listed = getRespawnPoints(world))
  }

  /** Call it once before the searches of an action. */
  catchUp(): void {
    this.index.catchUp()
  }

  /** The point that a rule picks, or `undefined` if only a look at all points can tell. */
  choose(rule: RespawnRule, context: RespawnContext): RespawnPointInfo | undefined {
    const { state } = this
    const { deathPlace, lastPoint } = context
    if (rule.type === 'nearest' && deathPlace) return this.chooseNearest(rule, context, deathPlace)
    if (rule.type === 'nearest' || rule.type === 'random')
      return describePoint(state, chooseRespawnPoint(this.all, rule, context)?.eid ?? 0)
    if (rule.type !== 'lastUsed' || rule.requiredTags) return undefined
    const last = describePoint(state, state.findPoint(lastPoint))
    return (
      (last && chooseRespawnPoint([last], rule, context)) ?? this.choose(rule.fallback ?? { type: 'nearest' }, context)
    )
  }

  private chooseNearest(
    rule: RespawnRule,
    context: RespawnContext,
    from: Readonly<Vec3>,
  ): RespawnPointInfo | undefined {
    const { state, index, nearby } = this
    const { unitsPerMetre } = coreOf(state.world).settings
    const { minDistance = 0 } = rule
    const chooseAmong = (found: Iterable<number>): RespawnPointInfo | undefined => {
      const points = sortBySerial(state.world, [...found]).map((eid) => describePoint(state, eid)!)
      const point = chooseRespawnPoint(points, rule, context)
      return point && meetsNearestRule(point, rule, from) ? point : undefined
    }
    for (let metres = FIRST_METRES; metres < LAST_METRES; metres *= 2) {
      const { ids, size } = index.findNear(from, minDistance + metres * unitsPerMetre, nearby)
      if (size === 0) continue
      // A search from far away goes from finding none to finding all, and mostly the closest will do.
      const closest = chooseAmong(keepClosest(nearby, minDistance))
      if (closest || 2 * size > state.points.size) return closest
      const point = chooseAmong(ids.subarray(0, size))
      if (point) return point
    }
    return undefined
  }
}

/** All that are no further than the closest one beyond `minDistance`, with some slack for rounding. */
function keepClosest({ ids, distances, size }: Nearby, minDistance: number): number[] {
  let least = Infinity
  for (let i = 0; i < size; i++) if (distances[i] >= minDistance && distances[i] < least) least = distances[i]
  const closest: number[] = []
  for (let i = 0; i < size; i++) if (distances[i] <= least * (1 + 1e-9)) closest.push(ids[i])
  return closest
}

/** Made at its first use, so that a game with few points does not pay for its upkeep. */
export function finderOf(state: RespawnWorld): PointFinder {
  return (state.finder ??= new PointFinder(state))
}
