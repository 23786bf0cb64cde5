import { checkExchange } from '@bitplay/core'
import type { InteractionEffect } from '@bitplay/interaction'
import { doorInteraction, doorPromptKey } from '@bitplay/rules'
import { checkOperateDoor, checkOperateLock, operateDoor, operateLock } from './actions.ts'
import { isDoor, readState } from './doors/reading.ts'
import { moveToFace } from './geometry/shape.ts'
import { reportTry } from './locks/changes.ts'
import { readLock } from './locks/queries.ts'
import type { DoorTexts } from './options.ts'
import type { LocksState } from './state.ts'

/** What a door's prompt says, and what interacting with it does. */
export function createDoorEffect(locks: LocksState): InteractionEffect {
  const { world, Door } = locks
  return {
    action: 'open',
    prompt(who, door) {
      const state = readState(locks, door)
      const action = doorInteraction(state)
      const key = doorPromptKey(state, action === 'unlock' && hasKey(locks, who, door))
      return { action, text: textOf(locks, door, key) }
    },
    check: (by, door) => checkOperateDoor(world, door, doorInteraction(readState(locks, door)), { by }),
    perform(by, door) {
      const action = doorInteraction(readState(locks, door))
      const result = operateDoor(world, door, action, { by })
      const opensToo = result.ok && action === 'unlock' && Door.openOnUnlock[door] === 1
      return opensToo ? operateDoor(world, door, 'open', { by }) : result
    },
    refused: (by, door, reason) => {
      if (Door.open[door] === 0) reportTry(locks, by, door, reason)
    },
    sightPoint(door, eye, point) {
      const shape = Door.shape[door]
      if (shape) moveToFace(shape, point, eye)
    },
  }
}

/** While a thing other than a door is locked, interacting with it can only unlock it. */
export function createLockGate(locks: LocksState): InteractionEffect {
  const { world } = locks
  return {
    action: 'unlock',
    gate: true,
    applies: (_who, target) => !isDoor(locks, target) && readLock(locks, target) === 'locked',
    prompt: (who, target) => ({
      action: 'unlock',
      text: textOf(locks, target, hasKey(locks, who, target) ? 'unlock' : 'locked'),
    }),
    check: (by, target) => checkOperateLock(world, target, 'unlock', { by }),
    perform: (by, target) => operateLock(world, target, 'unlock', { by }),
    refused: (by, target, reason) => reportTry(locks, by, target, reason),
  }
}

/** Only the conditions count: a key that cannot be paid for still prompts "Unlock". */
function hasKey({ world, Lock }: LocksState, who: number, target: number): boolean {
  return Lock.hasCode[target] === 0 && checkExchange(world, who, { conditions: Lock.keyConditions[target] }, target).ok
}

function textOf({ Lock, installed }: LocksState, target: number, key: keyof DoorTexts): string {
  return Lock.texts[target]?.[key] ?? installed.settings.texts[key]
}
