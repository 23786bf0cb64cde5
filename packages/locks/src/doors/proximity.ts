import { batch } from '@bitplay/core'
import { findVisits } from '@bitplay/interaction'
import type { LocksState } from '../state.ts'
import { operateDoor } from './actions.ts'
import { readLock } from './reading.ts'
import { mayOpen } from './visitors.ts'

/** Opens each door that has an `openRadius` in the name of the nearest trigger that may open it. */
export function openForVisitors(locks: LocksState): void {
  const { world, proximityDoors } = locks
  const visits = findVisits(world, proximityDoors, locks.installed.Door.openRadius)
  if (visits.length === 0) return
  batch(world, () => {
    for (const visit of visits) {
      const { target: door, who: by } = visit
      if (!proximityDoors.has(door) || !mayOpen(locks, visit)) continue
      if (readLock(locks, door) === 'locked') operateDoor(world, door, 'unlock', { by, useKey: false })
      operateDoor(world, door, 'open', { by })
    }
  })
}
