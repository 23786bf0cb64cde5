import { checkExchange, has, type Part } from '@bitplay/core'
import { deferError } from '@bitplay/core/plugin'
import { findVisits, interactionOf, type Visit } from '@bitplay/interaction'
import { isBrokenCondition } from '@bitplay/rules'
import { readLock } from '../locks/queries.ts'
import type { LocksState } from '../state.ts'

/** Whether a door would open for a visitor. Walking past never spends anything, so a key that costs does not count. */
export function mayOpen(locks: LocksState, visit: Visit): boolean {
  const { target: door } = visit
  const { Lock } = locks
  const { Interactable } = interactionOf(locks.world)
  if (!has(locks.world, door, Interactable) || Interactable.enabled[door] === 0) return false
  if (!meets(locks, visit, Interactable.conditions[door])) return false
  if (readLock(locks, door) !== 'locked') return true
  return Lock.keyCosts[door].length === 0 && meets(locks, visit, Lock.keyConditions[door])
}

/** A visitor is told no refusal, so a condition that is broken rather than unmet becomes the step's error. */
function meets({ world }: LocksState, { target: door, who }: Visit, conditions: readonly Part[]): boolean {
  const result = checkExchange(world, who, { conditions }, door)
  if (!result.ok && isBrokenCondition(result)) {
    deferError(world, new Error(`Door ${door} cannot open for those who come near: ${result.message}`))
  }
  return result.ok
}

/** Whether someone who may open one of `doors` is near it. */
export function hasVisitor(locks: LocksState, doors: readonly number[]): boolean {
  const { openRadius } = locks.Door
  const items = Uint32Array.from(doors.filter((door) => openRadius[door] > 0))
  const visits = findVisits(locks.world, { items, size: items.length }, openRadius)
  return visits.some((visit) => mayOpen(locks, visit))
}
