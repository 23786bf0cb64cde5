import { distanceBetween, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import type { CoreState } from '../core-state.ts'
import type { Past } from '../engine/calls.ts'
import { characterOf, playerOf } from '../players/lookups.ts'
import { movePosition, readPosition } from '../space/positions.ts'
import { unjournaled } from '../transactions/journal.ts'
import { coreState } from '../world.ts'

/** A character that stands in its past for a moment. */
interface Moved {
  readonly eid: number
  readonly epoch: number
  readonly present: Vec3
  readonly past: Readonly<Vec3>
}

/**
 * Runs `look` with the other characters where the player behind `who` saw them, and returns what it returns. Find your
 * targets in there, and act afterwards. For a player at this machine, or an AI, nothing moves.
 */
export function rewind<T>(world: World, who: number, look: () => T): T {
  const core = coreState(world)
  checkValue('rewind', 'the callback', look, is.function)
  core.prediction.usesHistory = true
  const player = playerOf(core, who)
  const past = core.calls.pastOf?.(player) ?? findPast(core, player)
  for (const hook of core.calls.onRewind.list) hook(player, past)
  if (past.length === 0) return look()
  return core.queue.batch(() => {
    let moved: Moved[] = []
    const restore = (): void => unjournaled(core, () => moved.forEach((each) => moveBack(core, each)))
    // The moves cancel out, so a transaction need not keep them. But what `look` writes would be rolled back into the past.
    core.journal?.push(restore)
    unjournaled(core, () => (moved = moveToPast(core, past)))
    try {
      return look()
    } finally {
      restore()
    }
  })
}

function findPast(core: CoreState, player: number): Past {
  const { prediction, replication, clock } = core
  const { history } = prediction
  const time = core.settings.authority ? clock.time - (history?.lags.get(player) ?? 0) : replication.uplink?.viewTime()
  if (!history || time === undefined || (core.settings.authority && time === clock.time)) return []
  const self = characterOf(core, player)
  const found: [number, Vec3][] = []
  for (const [eid, track] of history.tracks) {
    if (track.lastTime <= time || eid === self || !core.players.inPlay.has(eid)) continue
    const present: Vec3 = [NaN, NaN, NaN]
    const place: Vec3 = [NaN, NaN, NaN]
    if (readPosition(core, eid, present) && history.placeAt(eid, present, time, place)) found.push([eid, place])
  }
  return found
}

function moveToPast(core: CoreState, places: Past): Moved[] {
  const moved: Moved[] = []
  for (const [eid, past] of places) {
    const present: Vec3 = [NaN, NaN, NaN]
    if (!readPosition(core, eid, present)) continue
    moved.push({ eid, epoch: core.epochs[eid], present, past })
    movePosition(core, eid, past)
  }
  return moved
}

/** One that `look` has moved or removed stays so. */
function moveBack(core: CoreState, { eid, epoch, present, past }: Moved): void {
  const at: Vec3 = [NaN, NaN, NaN]
  if (core.epochs[eid] === epoch && readPosition(core, eid, at) && isAt(at, past)) movePosition(core, eid, present)
}

/** The host's columns may round. */
function isAt(position: Vec3, place: Readonly<Vec3>): boolean {
  const distance = distanceBetween(position, place)
  return distance === 0 || distance <= 1e-6 * Math.max(1, distanceBetween(place, [0, 0, 0]))
}
