export type { DoorAction, DoorEasing, DoorState, LockState } from '@bitplay/rules'
export { checkOperateDoor, checkOperateLock, operateDoor, operateLock, type OperateDoorOptions } from './actions.ts'
export { addDoorBlocker } from './doors/closing.ts'
export type { DoorShape } from './components.ts'
export { doorSystem } from './doors/system.ts'
export { addDoor, linkDoors } from './doors/setup.ts'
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
export type { LockAction } from './locks/changes.ts'
export { checkEnterCode, enterCode, requestEnterCode } from './locks/codes.ts'
export { getLockState } from './locks/queries.ts'
export { addLock } from './locks/setup.ts'
export type { DoorMotion, DoorOptions, DoorSize, DoorTexts, LockOptions } from './options.ts'
export { getDoorBoxes, type DoorBox, type DoorBoxes } from './geometry/boxes.ts'
export { isDoorwayOccupied } from './geometry/doorways.ts'
export { getDoorMoveEnd, getDoorState, getOpenAlpha, isDoorMoving, isDoorOpen } from './doors/queries.ts'
export { setDoorState } from './doors/set-state.ts'
export { getDoorTransform } from './geometry/transform.ts'
