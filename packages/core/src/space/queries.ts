import type { Position } from '@bitplay/rules'
import { hasComponent, type World } from 'bitecs'
import { checkValue, findFault, is, type Checks } from '../checks/checks.ts'
import { isPosition } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { isDoomed } from '../entities/destroy.ts'
import { characterOf, controlledBy } from '../players/lookups.ts'
import { isDeclared, type Component } from '../storage/declaration.ts'
import { storeIn } from '../storage/store.ts'
import { coreState } from '../world.ts'
import { sortNearby, type Nearby } from './nearby.ts'
import { hasRoom } from './obstacles.ts'
import { CellIndex, type SpatialIndex } from './spatial-index.ts'

export function charactersOf(core: CoreState): CellIndex {
  const { Character, characterStore } = core.players
  core.space.characters ??= new CellIndex(core, { filter: inPlayTest(Character), radius: 'radius' }).cover(
    characterStore,
  )
  return core.space.characters
}

function inPlayTest(Character: CoreState['players']['Character']): (eid: number) => boolean {
  return (eid) => Character.inPlay[eid] === 1
}

/** The index of the characters in play, with their radii. All plugins share it. */
export function getCharacterIndex(world: World): SpatialIndex {
  return charactersOf(coreState(world))
}

function indexEverything(core: CoreState): CellIndex {
  const { Character, characterStore } = core.players
  // A controller is found as its character, even if it has a place left over from before.
  const filter = (eid: number): boolean =>
    (controlledBy(core, eid) || eid) === eid && (!characterStore.hasRows(eid) || Character.inPlay[eid] === 1)
  const index = new CellIndex(core, { filter })
  for (const store of [characterStore, core.space.store, ...core.space.findable]) index.cover(store)
  return index
}

/** Lets `findNear` find a component's entities where the host keeps their positions, as it does those with health. */
export function makeFindable(world: World, component: Component): void {
  const { space } = coreState(world)
  const store = storeIn(world, 'makeFindable', component, 'component')
  space.findable.push(store)
  space.everything?.cover(store)
}

/**
 * With `moves: 'announced'`, call it after you have changed your own `positions` directly, as physics does.
 * It reads every indexed position. With `'anytime'` there is no need, and it does nothing.
 */
export function syncPositions(world: World): void {
  const { space, settings } = coreState(world)
  if (settings.moves === 'announced') space.sweep()
}

/** The options of `findNear`. */
export interface FindNearOptions {
  /** Only entities that have this component themselves: any bitECS component. Default: all. */
  with?: object
  /** The array to fill and return, so that nothing is allocated. Default: a new one. */
  out?: number[]
}

const CHECKS: Checks<FindNearOptions> = {
  with: { expected: 'a bitECS component', test: (value) => Object(value) === value },
  out: { expected: 'an array', test: Array.isArray },
}
const RADIUS = is.orInfinity(is.nonNegative)

/**
 * The entities within a radius, nearest first and then oldest first: characters in play, other things with health, and
 * whatever has a `Transform`. A position that is not finite is near nothing. Throws for a bad radius or option.
 */
export function findNear(world: World, position: Position, radius: number, options?: FindNearOptions): number[] {
  const core = coreState(world)
  checkValue('findNear', 'the radius', radius, RADIUS)
  const fault = options === undefined ? undefined : findFault(options, CHECKS)
  if (fault !== undefined) throw new Error(`findNear: ${fault}`)
  const nearby = core.space.results.take()
  const index = (core.space.everything ??= indexEverything(core))
  index.catchUp(1)
  if (isPosition(position)) index.findNear(position, radius, nearby)
  else nearby.size = 0
  keepWanted(core, nearby, options?.with)
  sortNearby(nearby, core.serials)
  const out = options?.out ?? []
  for (let i = 0; i < nearby.size; i++) out[i] = nearby.ids[i]
  // Setting the length would give memory back, which the next call would have to allocate again.
  while (out.length > nearby.size) out.pop()
  core.space.results.giveBack(nearby)
  return out
}

function keepWanted(core: CoreState, nearby: Nearby, component: object | undefined): void {
  if (component === undefined && core.queue.doomed.size === 0) return
  const store = component && isDeclared(component) ? storeIn(core.world, 'findNear', component, 'component') : undefined
  const { ids, distances, size } = nearby
  nearby.size = 0
  for (let i = 0; i < size; i++) {
    const eid = ids[i]
    const isWanted = store ? store.hasRows(eid) : !component || hasComponent(core.world, eid, component)
    if (!isWanted || isDoomed(core, eid)) continue
    ids[nearby.size] = eid
    distances[nearby.size++] = distances[i]
  }
}

/** Whether a character of this radius could stand here, clear of obstacles and of every character in play but `who`'s. */
export function isFree(world: World, position: Position, radius: number, who = 0): boolean {
  const core = coreState(world)
  if (!hasRoom(world, position, radius)) return false
  const index = charactersOf(core)
  const self = characterOf(core, who)
  index.catchUp(1)
  const nearby = index.findReaching(position, radius, core.space.results.take())
  core.space.results.giveBack(nearby)
  const { ids, distances, size } = nearby
  const radii = core.players.Character.radius
  for (let i = 0; i < size; i++) if (ids[i] !== self && distances[i] < radius + radii[ids[i]]) return false
  return true
}
