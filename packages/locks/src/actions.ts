import {
  batch,
  checkExchange,
  getTime,
  OK,
  refuse,
  runExchange,
  transact,
  type Exchange,
  type Result,
} from '@bitplay/core'
import {
  abandonPrediction,
  exists,
  is,
  isAuthority,
  mustBe,
  noEntity,
  NOT_AUTHORITY,
  refuseOptions,
  refuseValue,
  type Checks,
} from '@bitplay/core/plugin'
import { checkDoorAction, checkLockAction, DOOR_ACTIONS, keyExchange, type DoorAction } from '@bitplay/rules'
import type { World } from 'bitecs'
import { changeDoor } from './doors/changes.ts'
import { isDoor, noDoor, readState } from './doors/reading.ts'
import { LOCK_ACTIONS } from './events.ts'
import { changeLock, reportTry, type LockAction } from './locks/changes.ts'
import { hasLock, noLock, readLock } from './locks/queries.ts'
import { locksState } from './state.ts'

/** The options of `operateDoor` and `operateLock`. */
export interface OperateDoorOptions {
  /** Who does it: the key is theirs, and a door swings away from them. Default 0: a script. */
  by?: number
  /** Whether locking and unlocking ask for the key. Default: true when `by` is given. */
  useKey?: boolean
}

const CHECKS: Checks<OperateDoorOptions> = { by: is.integer(0, 0xffffffff), useKey: is.boolean }

/** How `operateDoor` and `operateLock` differ: in the targets and the actions that they take. */
const DOORS = { accepts: isDoor, refuseTarget: noDoor, actions: is.oneOf(...DOOR_ACTIONS) }
const LOCKS = { accepts: hasLock, refuseTarget: noLock, actions: is.oneOf(...LOCK_ACTIONS) }

/** A well-formed action on a door or a lock. */
interface Attempt {
  readonly target: number
  readonly action: DoorAction
  readonly by: number
  /** What the target's own rules say. They come before the key. */
  readonly allowed: Result
  /** `undefined` if there is nothing to meet or pay. */
  readonly key: Exchange | undefined
}

function plan(
  world: World,
  kind: typeof DOORS | typeof LOCKS,
  target: number,
  action: DoorAction,
  options: OperateDoorOptions,
  knowsCode = false,
): Result<Attempt> {
  const locks = locksState(world)
  if (!kind.accepts(locks, target)) return kind.refuseTarget(locks, target)
  const refusal = refuseValue('action', action, kind.actions) ?? refuseOptions(options, CHECKS)
  if (refusal) return refusal
  const { by = 0, useKey = by !== 0 } = options
  if (by !== 0 && !exists(world, by)) return noEntity(by)
  if (by === 0 && useKey)
    return refuse('core.bad-argument', mustBe('by', 'the holder of the key when useKey is true', options.by))
  const { Door, Lock } = locks
  const byRules = isDoor(locks, target)
    ? checkDoorAction(readState(locks, target), action, Door.duration[target], getTime(world))
    : checkLockAction(readLock(locks, target), action as LockAction)
  const lacksCode = action === 'unlock' && useKey && Lock.hasCode[target] === 1 && !knowsCode
  const allowed = byRules.ok && lacksCode ? refuse('locks.needs-code', 'It needs a code.') : byRules
  const key = useKey ? keyExchange(action, Lock.keyConditions[target], Lock.keyCosts[target]) : {}
  return { ok: true, target, action, by, allowed, key: key.conditions?.length || key.costs?.length ? key : undefined }
}

/** What `run` would answer. */
function preview(world: World, attempt: Result<Attempt>): Result {
  if (!attempt.ok) return attempt
  const { target, by, allowed, key } = attempt
  return allowed.ok && key ? checkExchange(world, by, key, target) : allowed
}

/** Pays with the key and then makes the change: both, or neither. */
function run(world: World, attempt: Result<Attempt>): Result {
  if (!isAuthority(world)) return NOT_AUTHORITY
  // A predicted door would snap back by a round trip when the server's stamp arrives.
  abandonPrediction(world)
  if (!attempt.ok) return attempt
  const locks = locksState(world)
  const { target, action, by, allowed, key } = attempt
  const wasDoor = isDoor(locks, target)
  const payAndChange = (): Result => {
    const paid = key ? runExchange(world, by, key, target) : OK
    if (!paid.ok) return paid
    return wasDoor ? changeDoor(locks, target, action, by) : changeLock(locks, target, action as LockAction, by)
  }
  // Without a key there is nothing to take back: a change refuses before it writes.
  const result = allowed.ok ? (key ? transact : batch)(world, payAndChange) : allowed
  if (result.ok) return result
  if (action === 'unlock' || result.reason === 'locks.locked') reportTry(locks, by, target, result.reason)
  return result
}

/**
 * Opens, closes, locks, unlocks or picks a door, from any distance. The door's own rules come first, and refuse with
 * a reason below `locks`; then the key, which refuses with that of its first condition or cost to fail.
 * The door's `conditions`, `costs`, `rewards`, `cooldown` and `enabled` count only for `interact`, not here.
 */
export function operateDoor(world: World, door: number, action: DoorAction, options: OperateDoorOptions = {}): Result {
  return run(world, plan(world, DOORS, door, action, options))
}

/** What `operateDoor` would answer on the authority. It changes nothing. */
export const checkOperateDoor: typeof operateDoor = (world, door, action, options = {}) =>
  preview(world, plan(world, DOORS, door, action, options))

/** Locks, unlocks or picks any lock, from any distance. For a door it is the same as `operateDoor`. */
export function operateLock(world: World, eid: number, action: LockAction, options: OperateDoorOptions = {}): Result {
  return run(world, plan(world, LOCKS, eid, action, options))
}

/** `operateLock` for someone who has given the right code. */
export function unlockWithCode(world: World, by: number, target: number): Result {
  return run(world, plan(world, LOCKS, target, 'unlock', { by }, true))
}

/** What `unlockWithCode` would answer. */
export function checkUnlockWithCode(world: World, by: number, target: number): Result {
  return preview(world, plan(world, LOCKS, target, 'unlock', { by }, true))
}

/** What `operateLock` would answer on the authority. It changes nothing. */
export const checkOperateLock: typeof operateLock = (world, eid, action, options = {}) =>
  preview(world, plan(world, LOCKS, eid, action, options))
