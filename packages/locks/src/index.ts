export type { DoorAction, DoorEasing, DoorState, LockState } from '@bitplay/rules'
export { checkOperateDoor, operateDoor } from './doors/actions.ts'
export { addDoorBlocker } from './doors/closing.ts'
export type { DoorShape } from './components.ts'
export { doorSystem } from './doors/system.ts'
export { addDoor } from './doors/setup.ts'
export { linkDoors } from './doors/double-doors.ts'
export {
  DoorChanged,
  DoorClosed,
  DoorHeldUp,
  DoorOpened,
  DoorStateChanged,
  LockChanged,
  LockTried,
  onDoorChanged,
} from './events.ts'
export { installLocks, locksOf, type Locks, type LocksOptions, type LocksSettings } from './install.ts'
export type { OperateDoorOptions } from './locks/keys.ts'
export { addLock, checkOperateLock, getLockState, operateLock, type LockAction } from './locks/actions.ts'
export type { DoorMotion, DoorOptions, DoorSize, DoorTexts, LockOptions } from './options.ts'
export { getDoorBoxes, isDoorwayOccupied, type DoorBox, type DoorBoxes } from './geometry/boxes.ts'
export { getDoorMoveEnd, getDoorState, getOpenAlpha, isDoorMoving, isDoorOpen } from './doors/queries.ts'
export { setDoorState } from './doors/set-state.ts'
export { getDoorTransform } from './geometry/transform.ts'
