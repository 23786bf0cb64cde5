import type { Part } from '@bitplay/core'
import { applyExchange, isBroken } from '@bitplay/core/internal'
import { interactionState, type Visit } from '@bitplay/interaction/internal'
import { readLock } from './reading.ts'
import type { LocksState } from '../state.ts'

/** Whether a door would open for a visitor. Walking past never spends anything, so a key that costs does not count. */
export function hasRight(locks: LocksState, visit: Visit): boolean {
  const { target: door } = visit
  const { Lock } = locks.installed
  const { enabled, installed } = interactionState(locks.core.world)
  if (!enabled.has(door) || !meets(locks, visit, installed.Interactable.conditions[door])) return false
  if (readLock(locks, door) !== 'locked') return true
  return Lock.keyCosts[door].length === 0 && meets(locks, visit, Lock.keyConditions[door])
}

/** A visitor is told no refusal, so a condition that is broken rather than unmet becomes the step's error. */
function meets({ core }: LocksState, { target: door, who }: Visit, conditions: readonly Part[]): boolean {
  const result = applyExchange(core, who, { conditions }, door)
  if (!result.ok && isBroken(result)) {
    core.queue.fail(new Error(`Door ${door} cannot open for those who come near: ${result.message}`))
  }
  return result.ok
}

/** Whether someone with the right is near one of `doors`. */
export function hasVisitor(locks: LocksState, doors: readonly number[]): boolean {
  const { openRadius } = locks.installed.Door
  const items = Uint32Array.from(doors.filter((door) => openRadius[door] > 0))
  const visits = interactionState(locks.core.world).visits.find({ items, size: items.length }, openRadius)
  return visits.some((visit) => hasRight(locks, visit))
}
