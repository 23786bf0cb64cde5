import { checkExchange, has, type Part } from '@bitplay/core'
import { deferError } from '@bitplay/core/plugin'
import { findTriggersNear, getTriggerIndex, interactionOf } from '@bitplay/interaction'
import { isBrokenCondition } from '@bitplay/rules'
import { readLock } from '../locks/queries.ts'
import type { LocksState } from '../state.ts'

/** Whether a door would open for a visitor. Walking past never spends anything, so a key that costs does not count. */
export function mayOpen(locks: LocksState, door: number, who: number): boolean {
  const { Lock } = locks
  const { Interactable } = interactionOf(locks.world)
  if (!has(locks.world, door, Interactable) || Interactable.enabled[door] === 0) return false
  if (!meets(locks, door, who, Interactable.conditions[door])) return false
  if (readLock(locks, door) !== 'locked') return true
  return (
    Lock.hasCode[door] === 0 && Lock.keyCosts[door].length === 0 && meets(locks, door, who, Lock.keyConditions[door])
  )
}

/** A visitor is told no refusal, so a condition that is broken rather than unmet becomes the step's error. */
function meets({ world }: LocksState, door: number, who: number, conditions: readonly Part[]): boolean {
  const result = checkExchange(world, who, { conditions }, door)
  if (!result.ok && isBrokenCondition(result)) {
    deferError(world, new Error(`Door ${door} cannot open for those who come near: ${result.message}`))
  }
  return result.ok
}

/**
 * Whether someone who may open one of `doors` is near it. For deadlines only. A search reads the positions of those
 * that it finds, so its yes is always true; only a no needs the index to catch up, and that once a stamp.
 */
export function hasVisitor(locks: LocksState, doors: readonly number[]): boolean {
  const { world, Door } = locks
  const leaves = doors.filter((door) => Door.openRadius[door] > 0).map((door) => ({ door, asked: new Set<number>() }))
  const isVisited = ({ door, asked }: (typeof leaves)[number]): boolean =>
    findTriggersNear(world, door, Door.openRadius[door]).some((who) => {
      if (asked.has(who)) return false
      asked.add(who)
      return mayOpen(locks, door, who)
    })
  if (leaves.some(isVisited)) return true
  if (locks.hasCaughtUp) return false
  getTriggerIndex(world).catchUp()
  locks.hasCaughtUp = true
  return leaves.some(isVisited)
}
