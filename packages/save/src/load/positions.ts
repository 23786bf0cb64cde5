import { coreOf, detach, has, read, write, type Vec3 } from '@bitplay/core'
import type { Engine } from '@bitplay/core/engine'
import { exists, guard, readPosition, setTransform } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { hostPlacedTest } from '../host-positions.ts'
import type { Plan } from './plan.ts'

const PLACE = ['x', 'y', 'z', 'yaw'] as const

/** A thing that was saved where set-up had put it goes where set-up puts it now, so that a level can be edited. */
export function followSetUp({ world, Placement }: Engine, { saved, targets }: Plan): void {
  const { Transform } = coreOf(world)
  const [placed, standing] = [saved.rows(Placement), saved.rows(Transform)]
  for (let home = 0; home < placed.count; home++) {
    const entity = placed.owners[home]
    const row = standing.rowOf(entity)
    if (row < 0 || PLACE.some((field) => placed.get(home, field) !== standing.get(row, field))) continue
    write(world, targets[entity], Transform, read(world, targets[entity], Placement))
  }
}

/**
 * Tells the host where its entities are. Returns a second try, for after `watch` has run: a host may have had no body
 * to move before that.
 */
export function placeInHost(world: World, plan: Plan): () => void {
  const moves = listMoves(world, plan)
  const host = coreOf(world).settings.positions
  const isHostPlaced = hostPlacedTest(world)
  for (const eid of host?.unset ? plan.targets : []) {
    if (eid !== 0 && !moves.has(eid) && isHostPlaced(eid)) guard(world, () => host?.unset?.(eid, world))
  }
  for (const [eid, position] of moves) if (tryMove(world, eid, position)) moves.delete(eid)
  return () => {
    for (const [eid, position] of moves) if (exists(world, eid)) guard(world, () => move(world, eid, position))
  }
}

function listMoves(world: World, { hostPositions: rows, targets }: Plan): Map<number, Vec3> {
  const { Transform, Character, settings } = coreOf(world)
  const moves = new Map<number, Vec3>()
  rows.owners.forEach((entity, row) =>
    moves.set(targets[entity], ['x', 'y', 'z'].map((axis) => rows.get(row, axis)) as Vec3),
  )
  moves.delete(0)
  // A save from before the game kept its characters' positions itself.
  for (const eid of settings.positions ? targets : []) {
    if (!has(world, eid, Transform) || !has(world, eid, Character)) continue
    moves.set(eid, [Transform.x[eid], Transform.y[eid], Transform.z[eid]])
    detach(world, eid, Transform)
  }
  return moves
}

/** Whether the entity is there afterwards, as near as the host's own numbers allow. */
function tryMove(world: World, eid: number, position: Vec3): boolean {
  const now: Vec3 = [0, 0, 0]
  try {
    move(world, eid, position)
    return (
      readPosition(world, eid, now) && now.every((value, axis) => Math.fround(value) === Math.fround(position[axis]))
    )
  } catch {
    // The second try reports it, if it fails again.
    return false
  }
}

/** Moves this very entity, where `setPosition` would move a controller's character. */
function move(world: World, eid: number, position: Vec3): void {
  const { Transform, settings } = coreOf(world)
  if (!settings.positions || has(world, eid, Transform)) setTransform(world, eid, position)
  else settings.positions.set(eid, [...position], undefined, world)
}
