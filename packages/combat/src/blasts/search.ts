// How blasts find the living within their reach: one pass over the living for all those of a like size.

import { controlledBy, readPosition, type CoreState } from '@bitplay/core/internal'
import type { Vec3 } from '@bitplay/rules'
import { SphereGrid, type Sphere } from './sphere-grid.ts'
import type { CombatState } from '../state.ts'

const CHUNK = 256
/** The largest radius in a grid, over its smallest. */
const WIDEST_RATIO = 4

/** For each sphere, the living that are within it now. */
export function findTargets({ core, living }: CombatState, spheres: readonly Sphere[]): number[][] {
  const targets: number[][] = spheres.map(() => [])
  const chunk = new Int32Array(CHUNK)
  for (const group of groupBySize(spheres)) {
    const alike = group.map((index) => spheres[index])
    const grid = new SphereGrid(alike, core.space.up)
    living.forEachChunk(chunk, (count) => offerChunk(core, grid, chunk, count))
    group.forEach((index, place) => (targets[index] = grid.contents[place]))
  }
  return targets
}

/** The spheres' indexes, in groups that can share a grid. In cells made for much smaller ones, one would fill thousands. */
function groupBySize(spheres: readonly Sphere[]): number[][] {
  const groups: number[][] = []
  let limit = 0
  for (const index of [...spheres.keys()].sort((a, b) => spheres[a].radius - spheres[b].radius)) {
    const { radius } = spheres[index]
    if (radius > limit) {
      groups.push([])
      limit = WIDEST_RATIO * radius
    }
    groups[groups.length - 1].push(index)
  }
  return groups
}

function offerChunk(core: CoreState, grid: SphereGrid, chunk: Int32Array, count: number): void {
  const { x, y, z } = core.space.Transform
  const isPlaced = core.space.store.has
  const isController = core.players.controllerStore.has
  const at: Vec3 = [0, 0, 0]
  for (let i = 0; i < count; i++) {
    const eid = chunk[i]
    if (isSet(isPlaced, eid) && !isSet(isController, eid)) {
      if (grid.mayReach(x[eid])) grid.offer(eid, x[eid], y[eid], z[eid])
    } else if (locate(core, eid, at)) grid.offer(eid, at[0], at[1], at[2])
  }
}

/** Fills `out` with where a body is. A player that holds the health itself is where its character is. */
export function locate(core: CoreState, eid: number, out: Vec3): boolean {
  const isController = isSet(core.players.controllerStore.has, eid)
  return readPosition(core, (isController && controlledBy(core, eid)) || eid, out)
}

function isSet(flags: Uint8Array, eid: number): boolean {
  return eid < flags.length && flags[eid] === 1
}
