import { addSystem, createComponent } from '@bitplay/core'
import {
  channelOf,
  checkOptions,
  Hooks,
  installPackage,
  is,
  membersOf,
  storeOf,
  withDefaults,
  type CoreState,
} from '@bitplay/core/internal'
import { addBehaviour } from '@bitplay/interaction/internal'
import { addInventoryAccess, inventoryOf } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { joinReplication } from './clients.ts'
import { closeByItself, lookAhead } from './doors/closing.ts'
import { doorFields, LOCK, type DoorComponent, type LockComponent } from './components.ts'
import { arrive, doorSystem, reindexDoor } from './doors/system.ts'
import { DoorChanged, DoorClosed, DoorOpened, DoorStateChanged } from './events.ts'
import { createLockAccess } from './locks/actions.ts'
import { Moves } from './doors/moves.ts'
import { TEXT_CHECKS, type DoorTexts } from './options.ts'
import { createDoorBehaviour, createLockGate } from './effects.ts'
import { reportReplacements } from './doors/replication.ts'
import { takePartInSaves } from './doors/saving.ts'
import { $locks, locksState, type LocksState } from './state.ts'
import { validateDoor, validateLock } from './validate.ts'

/** The settings of `installLocks`. */
export interface LocksSettings {
  /** The prompt texts of every door and lock without its own. */
  readonly texts: DoorTexts
  /** The most times a second that clients are sent one door or lock. */
  readonly sendRate: number
}

/** The options of `installLocks`. */
export interface LocksOptions {
  /** The prompt texts of every door and lock without its own. Default "Open", "Close", "Unlock" and "Locked". */
  texts?: Partial<DoorTexts>
  /** The most times a second that clients are sent one door or lock. Faster changes are merged. Default 10. */
  sendRate?: number
}

/** The components and settings of locks in one world. */
export interface Locks {
  /** A door's state and motion. Change the state through the actions, and an option with `write`, never `edit`. */
  readonly Door: DoorComponent
  /** On every door, and on what has had `addLock`. Change it through `operateLock`. */
  readonly Lock: LockComponent
  /** The options, with their defaults filled in. */
  readonly settings: LocksSettings
}

const TEXTS: DoorTexts = { open: 'Open', close: 'Close', unlock: 'Unlock', locked: 'Locked' }

/** Sets up doors and locks, and adds `doorSystem` to the step. Needs `installInventory`. */
export function installLocks(world: World, options?: LocksOptions): Locks {
  checkOptions('installLocks', options, { texts: is.object, sendRate: is.positive })
  checkOptions('installLocks: texts', options?.texts, TEXT_CHECKS)
  // Throws unless it is there: the default key is an item.
  inventoryOf(world)
  const settings = Object.freeze({ texts: withDefaults(TEXTS, options?.texts), sendRate: options?.sendRate ?? 10 })
  const locks = installPackage(world, $locks, 'installLocks', (core) => createState(core, settings))
  addBehaviour(world, locks.installed.Door, createDoorBehaviour(locks))
  addBehaviour(world, locks.installed.Lock, createLockGate(locks))
  addInventoryAccess(world, createLockAccess(locks))
  addSystem(world, doorSystem)
  takePartInSaves(locks)
  joinReplication(locks)
  reportReplacements(locks)
  return locks.installed
}

function createState(core: CoreState, settings: LocksSettings): LocksState {
  const sent = { replicate: 'all', maxRate: settings.sendRate } as const
  const Lock = createComponent(core.world, 'locks.lock', LOCK, { ...sent, validate: validateLock })
  const fields = doorFields((_world, door) => arrive(locks, door), closeByItself, lookAhead)
  const Door = createComponent(core.world, 'locks.door', fields, {
    ...sent,
    validate: validateDoor,
    reindex: (door) => reindexDoor(locks, door),
  })
  const doorStore = storeOf(Door)
  const locks: LocksState = {
    core,
    installed: Object.freeze({ Door, Lock, settings }),
    doorStore,
    lockStore: storeOf(Lock),
    deadlines: {
      arrivesAt: doorStore.column('arrivesAt'),
      autoCloseAt: doorStore.column('autoCloseAt'),
      lookAt: doorStore.column('lookAt'),
    },
    channels: {
      opened: channelOf(core, DoorOpened),
      closed: channelOf(core, DoorClosed),
      changed: channelOf(core, DoorChanged),
      stateChanged: channelOf(core, DoorStateChanged),
    },
    doors: membersOf(Door),
    moving: new Moves(Door),
    sensing: membersOf(Door, (door) => Door.openRadius[door] > 0 && Door.open[door] === 0),
    scratch: [0, 0, 0],
    blockers: new Hooks(),
  }
  return locks
}

/** What `installLocks` returned. */
export function locksOf(world: World): Locks {
  return locksState(world).installed
}
