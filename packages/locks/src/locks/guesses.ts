import {
  addRow,
  getPlayerId,
  getRows,
  getTime,
  OK,
  refuse,
  removeRow,
  tagName,
  write,
  type Result,
} from '@bitplay/core'
import { isDoor, leavesOf } from '../doors/reading.ts'
import type { LocksState } from '../state.ts'

/** The row of wrong codes that a player has given a lock, or 0. All who are no player share one, and so do two leaves. */
function findGuesses(locks: LocksState, who: number, target: number): number {
  const { world, Guesses } = locks
  const id = getPlayerId(world, who)
  const holders = isDoor(locks, target) ? leavesOf(locks, target) : [target]
  const rows = holders.flatMap((holder) => getRows(world, holder, Guesses))
  return rows.find((row) => tagName(world, Guesses.playerId[row]) === id) ?? 0
}

export function checkGuesses(locks: LocksState, who: number, target: number): Result {
  const { world, Guesses, installed } = locks
  const row = findGuesses(locks, who, target)
  if (row === 0 || Guesses.count[row] < installed.settings.maxGuesses) return OK
  const seconds = Math.ceil(Guesses.forgetAt[row] - getTime(world))
  return refuse('locks.too-many-guesses', `Too many wrong codes. Try again in ${seconds} s.`)
}

export function countGuess(locks: LocksState, who: number, target: number): void {
  const { world, Guesses, installed } = locks
  const row = findGuesses(locks, who, target) || addRow(world, target, Guesses, { playerId: getPlayerId(world, who) })
  write(world, row, Guesses, {
    count: Guesses.count[row] + 1,
    forgetAt: getTime(world) + installed.settings.guessLockout,
  })
}

export function forgetGuesses(locks: LocksState, who: number, target: number): void {
  const row = findGuesses(locks, who, target)
  if (row !== 0) removeRow(locks.world, row, locks.Guesses)
}
