import { coreOf, getPosition, getSerial, type Vec3 } from '@bitplay/core'
import { handleOf, isOutOfPlay, readPosition, PointGrid, type Handle, type Members } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { interactionState } from '../state.ts'
import { Sieve } from './sieve.ts'

/** A trigger within the radius of a thing, such as a pickup or a door. */
export interface Visit {
  /** The thing. */
  readonly target: number
  /** The entity that has had `addTrigger`. */
  readonly who: number
  /** The squared distance. */
  readonly squared: number
}

/** Entities: `items` is valid below `size`. */
type Entities = Pick<Members, 'items' | 'size'>

/**
 * Finds the triggers that stand at things. Hosts move both without telling us, so each search reads every position
 * once: it indexes the smaller group, and passes the larger through a sieve. Only the buffers outlive a search.
 */
export class VisitFinder {
  private readonly index: PointGrid
  private readonly sieve = new Sieve()
  private readonly at: Vec3 = [NaN, NaN, NaN]
  /** The index of the ground's second axis in a position. */
  private readonly depth: 1 | 2
  private readonly transforms: Handle
  private readonly controllers: Handle

  constructor(
    private readonly world: World,
    private readonly triggers: Entities,
  ) {
    const { settings, Transform, Controller } = coreOf(world)
    this.index = new PointGrid(settings.up === 'y' ? 1 : 2)
    this.depth = settings.up === 'y' ? 2 : 1
    this.transforms = handleOf(world, Transform)
    this.controllers = handleOf(world, Controller)
  }

  find(targets: Entities, radii: ArrayLike<number>): Visit[] {
    const { triggers } = this
    const expected = Math.min(triggers.size, targets.size)
    if (expected === 0) return []
    const reach = widestOf(targets, radii)
    this.index.reset(2 * reach, expected)
    // Clearing a cell costs next to nothing beside looking closely at an entity that slipped through.
    this.sieve.reset(reach, 32 * expected + Math.max(triggers.size, targets.size))
    const visits =
      triggers.size <= targets.size ? this.scanTargets(targets, radii) : this.scanTriggers(targets, radii, reach)
    const byAge = (a: number, b: number): number => getSerial(this.world, a) - getSerial(this.world, b)
    return visits.sort((a, b) => byAge(a.target, b.target) || a.squared - b.squared || byAge(a.who, b.who))
  }

  private scanTargets({ items, size }: Entities, radii: ArrayLike<number>): Visit[] {
    const { world, triggers, index, at } = this
    for (let i = 0; i < triggers.size; i++) if (this.locate(triggers.items[i])) this.add(triggers.items[i])
    const visits: Visit[] = []
    for (let i = this.nextCandidate(items, 0, size); i < size; i = this.nextCandidate(items, i + 1, size)) {
      const target = items[i]
      if (!readPosition(world, target, at) || !this.mayBeNear()) continue
      for (let n = index.findNear(at[0], at[1], at[2], radii[target]) - 1; n >= 0; n--) {
        visits.push({ target, who: index.ids[index.found[n]], squared: index.foundSquared[n] })
      }
    }
    return visits
  }

  private scanTriggers(targets: Entities, radii: ArrayLike<number>, reach: number): Visit[] {
    const { world, index, at } = this
    const { items, size } = this.triggers
    for (let i = 0; i < targets.size; i++) if (readPosition(world, targets.items[i], at)) this.add(targets.items[i])
    const visits: Visit[] = []
    for (let i = this.nextCandidate(items, 0, size); i < size; i = this.nextCandidate(items, i + 1, size)) {
      const who = items[i]
      if (!this.locate(who) || !this.mayBeNear()) continue
      for (let n = index.findNear(at[0], at[1], at[2], reach) - 1; n >= 0; n--) {
        const target = index.ids[index.found[n]]
        const squared = index.foundSquared[n]
        if (squared <= radii[target] * radii[target]) visits.push({ target, who, squared })
      }
    }
    return visits
  }

  /**
   * The first of `items` from `start` on that needs a closer look, or `end`. It passes over those that a `Transform`
   * puts far away, but for controllers, which stand where their characters do.
   */
  private nextCandidate(items: Uint32Array, start: number, end: number): number {
    const { sieve, transforms, controllers } = this
    const { Transform } = coreOf(this.world)
    const { x } = Transform
    const depth = this.depth === 1 ? Transform.y : Transform.z
    for (let i = start; i < end; i++) {
      const eid = items[i]
      if (!transforms.has(eid) || controllers.has(eid) || sieve.mayBeNear(x[eid], depth[eid])) return i
    }
    return end
  }

  /** Fills `at` with the feet of a trigger, if it is in play and placed. */
  private locate(who: number): boolean {
    const { world, controllers, at } = this
    if (isOutOfPlay(world, who)) return false
    return controllers.has(who) ? getPosition(world, who, at) !== undefined : readPosition(world, who, at)
  }

  private add(eid: number): void {
    const { at } = this
    this.index.add(eid, at[0], at[1], at[2])
    this.sieve.mark(at[0], at[this.depth])
  }

  private mayBeNear(): boolean {
    return this.sieve.mayBeNear(this.at[0], this.at[this.depth])
  }
}

function widestOf({ items, size }: Entities, radii: ArrayLike<number>): number {
  let widest = 0
  for (let i = 0; i < size; i++) if (radii[items[i]] > widest) widest = radii[items[i]]
  return widest
}

/**
 * The triggers in play that stand within `radii[target]` of each of `targets`: the oldest target first, and there the
 * nearest trigger. It is how touch pickups and proximity doors notice someone.
 */
export function findVisits(world: World, targets: Entities, radii: ArrayLike<number>): Visit[] {
  return interactionState(world).visits.find(targets, radii)
}
