import { batch } from '@bitplay/core'
import { interactionState } from '@bitplay/interaction/internal'
import { operateDoor } from './actions.ts'
import { readLock } from './reading.ts'
import type { LocksState } from '../state.ts'
import { hasRight } from './visitors.ts'

/** Opens each door that has an `openRadius` in the name of the nearest trigger with the right. */
export function openForVisitors(locks: LocksState): void {
  const { core, sensing } = locks
  const visits = interactionState(core.world).visits.find(sensing, locks.installed.Door.openRadius)
  if (visits.length === 0) return
  batch(core.world, () => {
    for (const visit of visits) {
      const { target: door, who: by } = visit
      if (!sensing.has(door) || !hasRight(locks, visit)) continue
      if (readLock(locks, door) === 'locked') operateDoor(core.world, door, 'unlock', { by, useKey: false })
      operateDoor(core.world, door, 'open', { by })
    }
  })
}
