import type { Vec3 } from '@bitplay/core'
import { controlledBy, isOutOfPlay, readPosition, SpatialIndex, type CoreState } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { Sieve } from './sieve.ts'
import { interactionState } from '../state.ts'

/** A trigger within the radius of a thing, such as a pickup or a door. */
export interface Visit {
  readonly target: number
  readonly who: number
  /** The squared distance. */
  readonly squared: number
}

/** Entities, valid below `size`. */
interface Entities {
  readonly items: Uint32Array
  readonly size: number
}

/**
 * Finds the triggers that stand at things. Hosts move both without telling us, so each search reads every position
 * once: it indexes the smaller group, and passes the larger through a sieve. Only the buffers outlive a search.
 */
export class VisitFinder {
  private readonly index: SpatialIndex
  private readonly sieve = new Sieve()
  private readonly at: Vec3 = [NaN, NaN, NaN]
  /** The index of the ground's second axis in a position. */
  private readonly depth: 1 | 2

  constructor(
    private readonly core: CoreState,
    private readonly triggers: Entities,
  ) {
    this.index = new SpatialIndex(core.space.up)
    this.depth = core.space.up === 1 ? 2 : 1
  }

  /** The visits of triggers in play: the oldest target first, and there the nearest trigger. `radii` is by entity. */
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
    const { serials } = this.core
    return visits.sort(
      (a, b) => serials[a.target] - serials[b.target] || a.squared - b.squared || serials[a.who] - serials[b.who],
    )
  }

  private scanTargets({ items, size }: Entities, radii: ArrayLike<number>): Visit[] {
    const { core, triggers, index, at } = this
    for (let i = 0; i < triggers.size; i++) if (this.locate(triggers.items[i])) this.add(triggers.items[i])
    const visits: Visit[] = []
    for (let i = this.sift(items, 0, size); i < size; i = this.sift(items, i + 1, size)) {
      const target = items[i]
      if (!readPosition(core, target, at) || !this.mayBeNear()) continue
      for (let n = index.findNear(at[0], at[1], at[2], radii[target]) - 1; n >= 0; n--) {
        visits.push({ target, who: index.ids[index.found[n]], squared: index.foundSquared[n] })
      }
    }
    return visits
  }

  private scanTriggers(targets: Entities, radii: ArrayLike<number>, reach: number): Visit[] {
    const { core, index, at } = this
    const { items, size } = this.triggers
    for (let i = 0; i < targets.size; i++) if (readPosition(core, targets.items[i], at)) this.add(targets.items[i])
    const visits: Visit[] = []
    for (let i = this.sift(items, 0, size); i < size; i = this.sift(items, i + 1, size)) {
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
  private sift(items: Uint32Array, start: number, end: number): number {
    const { sieve } = this
    const { store, Transform } = this.core.space
    const placed = store.has
    const controls = this.core.players.controllerStore.has
    const { x } = Transform
    const depth = this.depth === 1 ? Transform.y : Transform.z
    for (let i = start; i < end; i++) {
      const eid = items[i]
      if (eid >= placed.length || placed[eid] === 0 || (eid < controls.length && controls[eid] === 1)) return i
      if (sieve.mayBeNear(x[eid], depth[eid])) return i
    }
    return end
  }

  /** Fills `at` with the feet of a trigger, if it is in play and placed. */
  private locate(who: number): boolean {
    const { core } = this
    return !isOutOfPlay(core, who) && readPosition(core, controlledBy(core, who) || who, this.at)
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
