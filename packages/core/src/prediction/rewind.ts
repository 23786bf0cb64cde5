import { distanceBetween, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import type { CoreState } from '../core-state.ts'
import { characterOf, playerOf } from '../players/lookups.ts'
import { movePosition, readPosition } from '../space/positions.ts'
import { coreState } from '../world.ts'
import type { History } from './history.ts'

/** A character that stands in its past for a moment. */
interface Moved {
  readonly eid: number
  readonly epoch: number
  readonly present: Vec3
  readonly past: Vec3
}

/**
 * Runs `look` with the other characters where the player behind `who` saw them, and returns what it returns. Find your
 * targets in there, and act afterwards. For a player at this machine, or an AI, nothing moves.
 */
export function rewind<T>(world: World, who: number, look: () => T): T {
  const core = coreState(world)
  checkValue('rewind', 'the callback', look, is.function)
  const { prediction, replication, clock } = core
  prediction.usesHistory = true
  const { history } = prediction
  const player = playerOf(core, who)
  const time = core.settings.authority ? clock.time - (history?.lags.get(player) ?? 0) : replication.uplink?.viewTime()
  if (!history || time === undefined || (core.settings.authority && time === clock.time)) return look()
  return core.queue.batch(() => {
    const moved = moveToPast(core, history, time, characterOf(core, player))
    try {
      return look()
    } finally {
      for (const each of moved) moveBack(core, each)
    }
  })
}

function moveToPast(core: CoreState, history: History, time: number, self: number): Moved[] {
  const moved: Moved[] = []
  for (const [eid, track] of history.tracks) {
    if (track.lastTime <= time || eid === self || !core.players.inPlay.has(eid)) continue
    const [present, past]: Vec3[] = [
      [0, 0, 0],
      [0, 0, 0],
    ]
    if (!readPosition(core, eid, present) || !history.placeAt(eid, present, time, past)) continue
    moved.push({ eid, epoch: core.epochs[eid], present, past })
    movePosition(core, eid, past)
  }
  return moved
}

/** One that `look` has moved or removed stays so. */
function moveBack(core: CoreState, { eid, epoch, present, past }: Moved): void {
  const at: Vec3 = [0, 0, 0]
  // The host's columns may round.
  const isUnmoved = (): boolean => distanceBetween(at, past) <= 1e-6 * Math.max(1, distanceBetween(past, [0, 0, 0]))
  if (core.epochs[eid] === epoch && readPosition(core, eid, at) && isUnmoved()) movePosition(core, eid, present)
}
