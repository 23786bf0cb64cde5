import { getHealth, setHealth } from '@bitplay/combat'
import { batch, emit, getCharacter, getTime, OK, refuse, type CoreReason, type Result } from '@bitplay/core'
import { exists, isAuthority, noEntity, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { HelpedUp } from './components.ts'
import { endDowned, isFriendOf } from './falling.ts'
import { downedState, findDowned } from './state.ts'

/** Why someone was not helped up. */
export type HelpUpReason = CoreReason | 'respawn.not-downed' | 'respawn.wrong-team'

/** Whether `who` is down: alive, but unable to act. False in a world without `installDowned`. */
export function isDowned(world: World, who: number): boolean {
  return findDowned(world)?.handle.has(getCharacter(world, who)) ?? false
}

/** The seconds until `who` bleeds out, or 0 if it is not down. */
export function getBleedOut(world: World, who: number): number {
  if (!isDowned(world, who)) return 0
  const { bleedsOutAt } = downedState(world).installed.DownedState
  return Math.max(0, roundTime(bleedsOutAt[getCharacter(world, who)] - getTime(world)))
}

/** What `helpUp` would answer. It changes nothing, and works on a client. */
export function checkHelpUp(world: World, who: number, helper = 0): Result<object, HelpUpReason> {
  const state = downedState(world)
  if (!exists(world, who)) return noEntity(who)
  if (helper !== 0 && !exists(world, helper)) return noEntity(helper)
  if (!isDowned(world, who)) return refuse('respawn.not-downed', 'The target is not down.')
  return helper === 0 || isFriendOf(state, helper, who) ? OK : refuse('respawn.wrong-team', 'Not your teammate.')
}

/** Puts one who is down back on its feet at once, as a finished hold does. A `helper` must be its friend. */
export function helpUp(world: World, who: number, helper = 0): Result<object, HelpUpReason> {
  const state = downedState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const allowed = checkHelpUp(world, who, helper)
  if (!allowed.ok) return allowed
  const target = getCharacter(world, who)
  batch(world, () => {
    endDowned(state, target)
    setHealth(world, target, state.installed.settings.reviveHealth)
    emit(world, HelpedUp, { target, helper: getCharacter(world, helper) || helper, health: getHealth(world, target) })
  })
  return OK
}
