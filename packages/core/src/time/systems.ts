import type { World } from 'bitecs'
import { checkOptions, checkValue, is } from '../checks/checks.ts'
import { coreState } from '../world.ts'

/** Work that runs once in each step. */
export type System = (world: World) => void

/** Where a system goes in the step. Default: last. */
export interface SystemOrder {
  /** Runs it just before this system. */
  before?: System
  /** Runs it just after this system, and after those placed there earlier. */
  after?: System
}

/** A system, and the one that it was placed behind. */
export interface SystemEntry {
  readonly system: System
  readonly after: System | undefined
}

/** Adds a system to `step`, from the next step on. Returns the function that removes it. */
export function addSystem(world: World, system: System, order: SystemOrder = {}): () => void {
  const core = coreState(world)
  checkValue('addSystem', 'the system', system, is.function)
  checkOptions('addSystem', order, { before: is.function, after: is.function })
  if (core.systems.some((entry) => entry.system === system))
    throw new Error(`addSystem: ${nameOf(system)} was added already`)
  const added = { system, after: order.after }
  core.systems = core.systems.toSpliced(findPlace(core.systems, order), 0, added)
  return () => {
    core.systems = core.systems.filter((entry) => entry !== added)
  }
}

function findPlace(systems: readonly SystemEntry[], { before, after }: SystemOrder): number {
  const latest = before ? indexOf(systems, before) : systems.length
  if (!after) return latest
  let place = indexOf(systems, after) + 1
  if (before && place > latest) throw new Error(`addSystem: ${nameOf(after)} does not run before ${nameOf(before)}`)
  const passed = new Set<System | undefined>([after])
  while (place < latest && passed.has(systems[place].after)) passed.add(systems[place++].system)
  return place
}

function indexOf(systems: readonly SystemEntry[], system: System): number {
  const index = systems.findIndex((entry) => entry.system === system)
  if (index < 0)
    throw new Error(`addSystem: ${nameOf(system)} is not in this world; install its package or add it first`)
  return index
}

function nameOf(system: System): string {
  return system.name || 'an unnamed system'
}
