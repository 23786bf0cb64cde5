import { bool, defineEvent, entity, on, oneOf, tag, type Payload } from '@bitplay/core'
import { checkValue, getEpoch, is, reason } from '@bitplay/core/plugin'
import { DOOR_ACTIONS, LOCK_STATES } from '@bitplay/rules'
import type { World } from 'bitecs'
import { locksState } from './state.ts'

/** What can be done to a lock. */
export const LOCK_ACTIONS = ['lock', 'unlock', 'pick'] as const

const ACTOR = {
  /** Who did it, as given to the action; 0 for a script, or a door that moved by itself. */
  by: entity(),
  /** The player behind `by`, or 0. */
  player: entity(),
}

const NEW_STATE = {
  door: entity(),
  /** Whether it is open or opening. */
  open: bool(),
  lock: oneOf(LOCK_STATES),
  /** Whether it turns against its angle. */
  reversed: bool(),
}

/** An action changed a door. `open`, `lock` and `reversed` are as that action left them. Raised on the authority. */
export const DoorChanged = defineEvent('locks.door-changed', {
  ...NEW_STATE,
  action: oneOf(DOOR_ACTIONS),
  /** The action as a tag, such as `locks.action.open`, for tables that are keyed by tags. */
  tag: tag(),
  ...ACTOR,
})

/** A door's state changed: by an action, by `setDoorState`, by a load, or because it was held up or went on. Clients hear it too. */
export const DoorStateChanged = defineEvent('locks.door-state-changed', {
  ...NEW_STATE,
  /** Whether it stands still, because someone is in its way. */
  held: bool(),
})

/** A door has come to be fully open. Raised on the authority, with the clock at the end of the move. */
export const DoorOpened = defineEvent('locks.door-opened', { door: entity() })

/** A door has come to be fully closed. Raised on the authority, with the clock at the end of the move. */
export const DoorClosed = defineEvent('locks.door-closed', { door: entity() })

/** Someone in a door's way made it stop, reopen or put off closing. Raised on the authority, not again for retries. */
export const DoorHeldUp = defineEvent('locks.door-held-up', { door: entity() })

/** A lock, on a door or on anything else, was locked, unlocked or picked. Raised on the authority. */
export const LockChanged = defineEvent('locks.lock-changed', {
  target: entity(),
  action: oneOf(LOCK_ACTIONS),
  /** Its new state. */
  lock: oneOf(LOCK_STATES),
  ...ACTOR,
})

/** Someone tried to use, open or unlock a locked thing, and was refused for `reason`. Raised on the authority. */
export const LockTried = defineEvent('locks.lock-tried', { target: entity(), reason: reason(), ...ACTOR })

/** Listens to the `DoorChanged` of one door, for as long as that exists. Returns the function that stops listening. */
export function onDoorChanged(
  world: World,
  door: number,
  listener: (change: Payload<typeof DoorChanged>) => void,
): () => void {
  const { doorTable } = locksState(world)
  checkValue('onDoorChanged', 'door', door, {
    expected: 'a door',
    test: (eid) => typeof eid === 'number' && doorTable.has(eid),
  })
  checkValue('onDoorChanged', 'the listener', listener, is.function)
  const epoch = getEpoch(world, door)
  const stop = on(world, DoorChanged, (change) => {
    if (getEpoch(world, door) !== epoch) stop()
    else if (change.door === door) listener(change)
  })
  return stop
}
