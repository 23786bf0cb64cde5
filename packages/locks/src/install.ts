import { addSystem, createComponent, createPool, removeRow, write } from '@bitplay/core'
import {
  channelOf,
  checkOptions,
  createSpatialIndex,
  handleOf,
  Hooks,
  onDeadlinesRun,
  onCloned,
  withDefaults,
} from '@bitplay/core/plugin'
import { addInteractionEffect } from '@bitplay/interaction'
import { addInventoryAccess } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { doorFields, guessFields, LOCK, type DoorComponent, type LockComponent } from './components.ts'
import { autoClose, checkBlockers } from './doors/closing.ts'
import { Moves } from './doors/moves.ts'
import { isDoor } from './doors/reading.ts'
import { joinReplication, reportReplacements } from './doors/replication.ts'
import { addSaveHooks } from './doors/saving.ts'
import { arrive, doorSystem, reindexDoor } from './doors/system.ts'
import { createDoorEffect, createLockGate } from './effects.ts'
import { DoorChanged, DoorClosed, DoorOpened, DoorStateChanged } from './events.ts'
import { addDoorObstacles } from './geometry/obstacles.ts'
import { registerCodeRequest } from './locks/codes.ts'
import { createLockAccess } from './locks/queries.ts'
import { TEXT_CHECKS, type DoorTexts } from './options.ts'
import { locksPlugin, locksState, type LocksState } from './state.ts'
import { validateDoor, validateLock } from './validate.ts'

/** The settings of `installLocks`. */
export interface LocksSettings {
  /** The prompt texts of every door and lock without its own. */
  readonly texts: DoorTexts
  /** The most times a second that clients are sent one door or lock. */
  readonly sendRate: number
  /** The wrong codes after which a lock takes no more from that player. */
  readonly maxGuesses: number
  /** The seconds after a player's last wrong code at which the lock forgets them all. */
  readonly guessLockout: number
  /** Whether every shut door is an obstacle. */
  readonly doorsBlock: boolean
}

/** The options of `installLocks`. */
export interface LocksOptions {
  /** The prompt texts of every door and lock without its own. Default "Open", "Close", "Unlock" and "Locked". */
  texts?: Partial<DoorTexts>
  /** The most times a second that clients are sent one door or lock. Faster changes are merged. Default 10. */
  sendRate?: number
  /** The wrong codes after which a lock takes no more from that player, up to 255. Default 5. */
  maxGuesses?: number
  /** The seconds after a player's last wrong code at which the lock forgets them all. Default 60. */
  guessLockout?: number
  /** Whether every shut door blocks sight, blasts, rays and room to stand, as a level's doors do. Default false. */
  doorsBlock?: boolean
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
  return locksPlugin.install(
    world,
    options,
    ({ texts, ...others }) => {
      checkOptions('installLocks: texts', texts, TEXT_CHECKS)
      return createState(world, Object.freeze({ texts: withDefaults(TEXTS, texts), ...others }))
    },
    connect,
  ).installed
}

function connect(world: World, locks: LocksState): void {
  addInteractionEffect(world, locks.Door, createDoorEffect(locks))
  addInteractionEffect(world, locks.Lock, createLockGate(locks))
  addInventoryAccess(world, createLockAccess(locks))
  registerCodeRequest(world)
  addSystem(world, doorSystem)
  onDeadlinesRun(world, () => {
    locks.hasCaughtUp = false
  })
  addSaveHooks(locks)
  onCloned(world, (copy) => isDoor(locks, copy) && write(world, copy, locks.Door, { partner: 0 }))
  joinReplication(locks)
  reportReplacements(locks)
  if (locks.installed.settings.doorsBlock) addDoorObstacles(locks)
}

function createState(world: World, settings: LocksSettings): LocksState {
  const sent = { replicate: 'all', maxRate: settings.sendRate } as const
  const Lock = createComponent(world, 'locks.lock', LOCK, { ...sent, validate: validateLock })
  const fields = doorFields((_world, door) => arrive(locks, door), autoClose, checkBlockers)
  const Door = createComponent(world, 'locks.door', fields, {
    ...sent,
    validate: validateDoor,
    reindex: (door) => reindexDoor(locks, door),
  })
  const guesses = guessFields((_world, row) => removeRow(world, row, locks.Guesses))
  const doorTable = handleOf(world, Door)
  const locks: LocksState = {
    world,
    installed: Object.freeze({ Door, Lock, settings }),
    Door,
    Lock,
    Guesses: createPool(world, 'locks.guesses', guesses, { partOf: Lock, blockSize: 1 }),
    doorTable,
    lockTable: handleOf(world, Lock),
    deadlines: {
      arrivesAt: doorTable.column('arrivesAt'),
      autoCloseAt: doorTable.column('autoCloseAt'),
      lookAt: doorTable.column('lookAt'),
    },
    channels: {
      opened: channelOf(world, DoorOpened),
      closed: channelOf(world, DoorClosed),
      changed: channelOf(world, DoorChanged),
      stateChanged: channelOf(world, DoorStateChanged),
    },
    moving: new Moves(Door),
    proximityDoors: createSpatialIndex(world, Door, {
      filter: (door) => Door.openRadius[door] > 0 && Door.open[door] === 0,
      radius: 'openRadius',
    }),
    hasCaughtUp: false,
    blockers: new Hooks(),
  }
  return locks
}

/** What `installLocks` returned. */
export function locksOf(world: World): Locks {
  return locksState(world).installed
}
