import { attach, transact, write } from '@bitplay/core'
import { checkEntity, checkOptions } from '@bitplay/core/internal'
import { addInteractable } from '@bitplay/interaction'
import { fromDoorSave } from '@bitplay/rules'
import type { World } from 'bitecs'
import { attachLock } from '../locks/actions.ts'
import { DOOR_CHECKS, MOTION_CHECKS, SIZE_CHECKS, TEXT_CHECKS, type DoorOptions } from '../options.ts'
import { isDoor, leavesOf } from './reading.ts'
import { createShape } from '../geometry/shape.ts'
import { locksState } from '../state.ts'

/** Makes an entity a door with a lock, which players can interact with. Returns `eid`. */
export function addDoor(world: World, eid: number, options: DoorOptions): number {
  const locks = locksState(world)
  const { core, installed } = locks
  checkEntity(core, 'addDoor', eid)
  checkDoorOptions(options)
  const shape = createShape(core, options)
  const { motion, autoCloseDelay = Infinity, whenBlocked, openOnUnlock, openRadius } = options
  const { startOpen = false, startLock = 'unlocked' } = options
  const { position, range, priority, holdDuration, cooldown, enabled, conditions, costs, rewards } = options
  const start = { open: startOpen, lock: startLock, reversed: false }
  const state = fromDoorSave(start, autoCloseDelay, core.clock.time)
  const timing = { duration: motion?.duration, easing: motion?.easing, autoCloseDelay }
  return transact(world, () => {
    // A leaf that is set up anew is single, and a load must find no half of its link to mend.
    if (isDoor(locks, eid)) for (const leaf of leavesOf(locks, eid)) write(world, leaf, installed.Door, { partner: 0 })
    addInteractable(world, eid, {
      text: '',
      position,
      range,
      priority,
      holdDuration,
      cooldown,
      enabled,
      conditions,
      costs,
      rewards,
    })
    attachLock(locks, eid, state.lock, options)
    return attach(world, eid, installed.Door, { ...state, ...timing, whenBlocked, openOnUnlock, openRadius, shape })
  })
}

function checkDoorOptions(options: DoorOptions): void {
  checkOptions('addDoor', options, DOOR_CHECKS)
  if (options.motion) checkOptions('addDoor: motion', options.motion, MOTION_CHECKS)
  checkOptions('addDoor: size', options.size, SIZE_CHECKS)
  checkOptions('addDoor: texts', options.texts, TEXT_CHECKS)
  if (options.openRadius && options.costs?.length) {
    throw new Error(`addDoor: openRadius must be 0 for a door with costs, got ${options.openRadius}`)
  }
}
