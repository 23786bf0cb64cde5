import { batch, checkExchange, OK, refuse, runExchange, transact, type Exchange, type Result } from '@bitplay/core'
import { exists, is, mustBe, noEntity, refuseOptions, type Checks } from '@bitplay/core/plugin'
import { keyExchange, type DoorAction } from '@bitplay/rules'
import { reportTry } from '../doors/reports.ts'
import type { LocksState } from '../state.ts'

/** The options of `operateDoor` and `operateLock`. */
export interface OperateDoorOptions {
  /** Who does it: the key is theirs, and a door swings away from them. Default 0: a script. */
  by?: number
  /** Whether locking and unlocking ask for the key. Default: true when `by` is given. */
  useKey?: boolean
}

const CHECKS: Checks<OperateDoorOptions> = { by: is.integer(0, 0xffffffff), useKey: is.boolean }

/** A well-formed action on a door or a lock. */
export interface Attempt {
  readonly target: number
  readonly action: DoorAction
  readonly by: number
  /** What the target's own rules say. They come before the key. */
  readonly allowed: Result
  /** `undefined` if there is nothing to meet or pay. */
  readonly key: Exchange | undefined
}

export function planAttempt(
  { world, installed }: LocksState,
  target: number,
  action: DoorAction,
  options: OperateDoorOptions,
  allowed: Result,
): Result<Attempt> {
  const refusal = refuseOptions(options, CHECKS)
  if (refusal) return refusal
  const { by = 0, useKey = by !== 0 } = options
  if (by !== 0 && !exists(world, by)) return noEntity(by)
  if (by === 0 && useKey)
    return refuse('core.bad-argument', mustBe('by', 'the holder of the key when useKey is true', options.by))
  const { keyConditions, keyCosts } = installed.Lock
  const key = useKey ? keyExchange(action, keyConditions[target], keyCosts[target]) : {}
  return { ok: true, target, action, by, allowed, key: key.conditions?.length || key.costs?.length ? key : undefined }
}

/** What `runAttempt` would answer. */
export function previewAttempt({ world }: LocksState, attempt: Result<Attempt>): Result {
  if (!attempt.ok) return attempt
  const { target, by, allowed, key } = attempt
  return allowed.ok && key ? checkExchange(world, by, key, target) : allowed
}

/** Pays with the key and then runs `apply`: both, or neither. */
export function runAttempt(locks: LocksState, attempt: Result<Attempt>, apply: (by: number) => Result): Result {
  if (!attempt.ok) return attempt
  const { target, action, by, allowed, key } = attempt
  const payAndApply = (): Result => {
    const paid = key ? runExchange(locks.world, by, key, target) : OK
    return paid.ok ? apply(by) : paid
  }
  // Without a key there is nothing to take back: `apply` refuses before it writes.
  const run = key ? transact : batch
  const result = allowed.ok ? run(locks.world, payAndApply) : allowed
  if (result.ok) return result
  if (action === 'unlock' || result.reason === 'locks.locked') reportTry(locks, by, target, result.reason)
  return result
}
