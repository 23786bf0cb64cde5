import {
  batch,
  checkExchange,
  defineRequest,
  entity,
  OK,
  read,
  refuse,
  registerRequest,
  request,
  text,
  type Result,
} from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import { checkReach, interact, interactionOf } from '@bitplay/interaction'
import type { World } from 'bitecs'
import { checkUnlockWithCode, unlockWithCode } from '../actions.ts'
import { isDoor } from '../doors/reading.ts'
import { locksState, type LocksState } from '../state.ts'
import { reportTry } from './changes.ts'
import { checkGuesses, countGuess, forgetGuesses } from './guesses.ts'
import { hasLock, noLock } from './queries.ts'

const EnterCodeRequest = defineRequest('locks.enter-code', { target: entity(), code: text() })

/** What must hold before a try is one that the lock notices. */
function checkKeypad(locks: LocksState, who: number, target: number): Result {
  const reach = checkReach(locks.world, who, target)
  if (!reach.ok) return reach
  if (!hasLock(locks, target)) return noLock(locks, target)
  return locks.Lock.hasCode[target] === 1 ? reach : refuse('locks.no-code', 'It takes no code.')
}

/** All of it comes before the code is looked at, so that no refusal tells whether that was right. */
function checkRights(locks: LocksState, who: number, target: number): Result {
  const { world } = locks
  const conditions = interactionOf(world).Interactable.conditions[target]
  const met = checkExchange(world, who, { conditions }, target)
  const allowed = met.ok ? checkUnlockWithCode(world, who, target) : met
  return allowed.ok ? checkGuesses(locks, who, target) : allowed
}

/** What `enterCode` would answer for the right code. It changes nothing. A client does not know of wrong guesses. */
export function checkEnterCode(world: World, who: number, target: number): Result {
  const locks = locksState(world)
  const keypad = checkKeypad(locks, who, target)
  return keypad.ok ? checkRights(locks, who, target) : keypad
}

/**
 * Unlocks a lock within reach by its code, and opens a door with `openOnUnlock`. The interactable's conditions and the
 * key count too. A wrong code is refused, and counts towards `maxGuesses`.
 */
export function enterCode(world: World, who: number, target: number, code: string): Result {
  const locks = locksState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const keypad = refuseValue('code', code, is.string) ?? checkKeypad(locks, who, target)
  if (!keypad.ok) return keypad
  return batch(world, () => {
    const rights = checkRights(locks, who, target)
    const result = rights.ok ? compare(locks, who, target, code) : rights
    if (result.ok) return unlock(locks, who, target)
    reportTry(locks, who, target, result.reason)
    return result
  })
}

function compare(locks: LocksState, who: number, target: number, code: string): Result {
  // The key's conditions have just run, and may have removed it.
  if (!hasLock(locks, target)) return noLock(locks, target)
  // A client, which may try this in a dry run, holds '' for the code.
  if (code !== '' && code === read(locks.world, target, locks.Lock).code) return OK
  countGuess(locks, who, target)
  return refuse('locks.wrong-code', 'That is not the code.')
}

function unlock(locks: LocksState, who: number, target: number): Result {
  const { world, Door } = locks
  const result = unlockWithCode(world, who, target)
  if (!result.ok) return result
  forgetGuesses(locks, who, target)
  // Through `interact`, so that the code is no way round the door's costs. The lock stays open if that refuses.
  if (isDoor(locks, target) && Door.openOnUnlock[target] === 1 && Door.open[target] === 0) interact(world, who, target)
  return result
}

export function registerCodeRequest(world: World): void {
  registerRequest(world, EnterCodeRequest, (player, { target, code }) => enterCode(world, player, target, code), {
    inPlay: true,
  })
}

/** Asks the authority to `enterCode` in a player's name. */
export function requestEnterCode(world: World, player: number, target: number, code: string): Promise<Result> {
  return request(world, player, EnterCodeRequest, { target, code })
}
