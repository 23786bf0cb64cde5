import { getPosition, getSerial, type Vec3 } from '@bitplay/core'
import { hasSightBlockers, readPosition, type Nearby, type SpatialIndex } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { isOpenTo } from '../interactables/reach.ts'
import { interactionState, type InteractionState } from '../state.ts'

interface Visitor {
  readonly who: number
  /** The squared distance. The index's distance is rounded once more, which would move edges and make ties. */
  readonly squared: number
}

/** The triggers within a radius of a place. The things of a pile share one. */
interface Crowd {
  readonly position: Readonly<Vec3>
  readonly radius: number
  /** The nearest is first. The rest are sorted only when asked for, since the nearest usually takes all. */
  readonly visitors: Visitor[]
  isSorted: boolean
}

interface Visited {
  readonly target: number
  readonly crowd: Crowd
}

/**
 * Calls `visit` for each trigger in play within `radii[target]` of a member of `targets`: the oldest target first, and
 * there the nearest trigger, until the target is a member no more. `radii` is the column that the index has as its
 * `radius`. All are found before the first call. It is how touch pickups, proximity doors and zones notice someone.
 * With `needsSight`, a trigger is left out if obstacles hide the target from both its eyes and its feet.
 */
export function forEachTriggerNear(
  world: World,
  targets: SpatialIndex,
  radii: ArrayLike<number>,
  visit: (target: number, who: number) => void,
  options?: { readonly needsSight?: boolean },
): void {
  const state = interactionState(world)
  const { members } = targets
  if (members.size === 0 || state.triggers.members.size === 0) return
  const suspects = members.size <= state.triggers.members.size ? members.toArray() : findTouched(state, targets)
  if (suspects.length === 0) return
  state.triggers.catchUp(suspects.length)
  const mayBeHidden = options?.needsSight === true && hasSightBlockers(world)
  for (const { target, crowd } of findVisited(state, suspects, radii)) {
    for (let i = 0; i < crowd.visitors.length && members.has(target); i++) {
      const who = visitorAt(world, crowd, i)
      if (!mayBeHidden || isOpenTo(world, who, target)) visit(target, who)
    }
  }
}

/** The index of the triggers in play. A player or an AI stands where its character does. */
export function getTriggerIndex(world: World): SpatialIndex {
  return interactionState(world).triggers
}

/** The triggers in play within `radius` of one thing, nearest first. It leaves `catchUp` on `getTriggerIndex` to you. */
export function findTriggersNear(world: World, target: number, radius: number): number[] {
  const position: Vec3 = [0, 0, 0]
  const crowd = readPosition(world, target, position) && findCrowd(interactionState(world), position, radius)
  return crowd ? crowd.visitors.map((_, i) => visitorAt(world, crowd, i)) : []
}

/** At least the targets that some trigger stands at, searched from the triggers. */
function findTouched({ world, triggers, results }: InteractionState, targets: SpatialIndex): number[] {
  const { items, size } = triggers.members
  const feet: Vec3 = [0, 0, 0]
  const touched: number[] = []
  targets.catchUp(size)
  for (let i = 0; i < size; i++) {
    if (!getPosition(world, items[i], feet)) continue
    const nearby = targets.findReaching(feet, 0, results.take())
    results.giveBack(nearby)
    for (let n = 0; n < nearby.size; n++) touched.push(nearby.ids[n])
    // A crowd on a pile would find each target over and over.
    if (touched.length > targets.members.size) return targets.members.toArray()
  }
  return touched.length > 1 ? [...new Set(touched)] : touched
}

/** Those of `targets` that have visitors, oldest first. */
function findVisited(state: InteractionState, targets: readonly number[], radii: ArrayLike<number>): Visited[] {
  const { world } = state
  const visited: Visited[] = []
  const position: Vec3 = [0, 0, 0]
  let crowd: Crowd | undefined
  for (const target of targets) {
    if (!readPosition(world, target, position)) continue
    if (!crowd || !isAround(crowd, position, radii[target])) crowd = findCrowd(state, position, radii[target])
    if (crowd) visited.push({ target, crowd })
  }
  return visited.sort((a, b) => getSerial(world, a.target) - getSerial(world, b.target))
}

function isAround({ position, radius }: Crowd, other: Vec3, otherRadius: number): boolean {
  return radius === otherRadius && position[0] === other[0] && position[1] === other[1] && position[2] === other[2]
}

function findCrowd({ world, triggers, results }: InteractionState, position: Vec3, radius: number): Crowd | undefined {
  const nearby = triggers.findNear(position, radius, results.take())
  const crowd = nearby.size === 0 ? undefined : toCrowd(world, nearby, position, radius)
  results.giveBack(nearby)
  return crowd
}

function toCrowd(world: World, nearby: Nearby, position: Vec3, radius: number): Crowd {
  const visitors: Visitor[] = []
  const feet: Vec3 = [0, 0, 0]
  for (let i = 0; i < nearby.size; i++) {
    const who = nearby.ids[i]
    if (!getPosition(world, who, feet)) continue
    const dx = feet[0] - position[0]
    const dy = feet[1] - position[1]
    const dz = feet[2] - position[2]
    const visitor = { who, squared: dx * dx + dy * dy + dz * dz }
    if (visitor.squared > radius * radius) continue
    const last = visitors.push(visitor) - 1
    if (compareVisitors(world, visitor, visitors[0]) >= 0) continue
    visitors[last] = visitors[0]
    visitors[0] = visitor
  }
  return { position: [...position], radius, visitors, isSorted: false }
}

function visitorAt(world: World, crowd: Crowd, rank: number): number {
  if (rank > 0 && !crowd.isSorted) {
    crowd.visitors.sort((a, b) => compareVisitors(world, a, b))
    crowd.isSorted = true
  }
  return crowd.visitors[rank].who
}

function compareVisitors(world: World, a: Visitor, b: Visitor): number {
  return a.squared - b.squared || getSerial(world, a.who) - getSerial(world, b.who)
}
