// How blasts find the living within their reach: one pass over the living for all those of a like size.

import { getPosition, type Core } from '@bitplay/core'
import { readPosition } from '@bitplay/core/plugin'
import type { Vec3 } from '@bitplay/rules'
import { SphereGrid, type Sphere } from './sphere-grid.ts'
import type { CombatState } from '../state.ts'

const CHUNK = 256
/** The largest radius in a grid, over its smallest. */
const WIDEST_RATIO = 4

/** For each sphere, the living that are within it now. */
export function findTargets(combat: CombatState, spheres: readonly Sphere[]): number[][] {
  const targets: number[][] = spheres.map(() => [])
  const chunk = new Int32Array(CHUNK)
  for (const group of groupBySize(spheres)) {
    const alike = group.map((index) => spheres[index])
    const grid = new SphereGrid(alike, upAxisOf(combat.core))
    combat.living.forEachChunk(chunk, (count) => offerChunk(combat, grid, chunk, count))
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

function offerChunk(combat: CombatState, grid: SphereGrid, chunk: Int32Array, count: number): void {
  const { transform, controller } = combat
  const { x, y, z } = combat.core.Transform
  const at: Vec3 = [0, 0, 0]
  for (let i = 0; i < count; i++) {
    const eid = chunk[i]
    if (transform.has(eid) && !controller.has(eid)) {
      if (grid.mayReach(x[eid])) grid.offer(eid, x[eid], y[eid], z[eid])
    } else if (locate(combat, eid, at)) grid.offer(eid, at[0], at[1], at[2])
  }
}

/** Fills `out` with where a body is. A player that holds the health itself is where its character is. */
export function locate({ world, controller }: CombatState, eid: number, out: Vec3): boolean {
  return controller.has(eid) ? getPosition(world, eid, out) !== undefined : readPosition(world, eid, out)
}

/** The index of the up axis in a position. */
export function upAxisOf({ settings }: Core): 1 | 2 {
  return settings.up === 'y' ? 1 : 2
}
