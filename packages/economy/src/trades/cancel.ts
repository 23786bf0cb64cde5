import { detach, OK, type Result } from '@bitplay/core'
import type { World } from 'bitecs'
import { act, checkOf } from '../actions.ts'
import { findTrade } from './queries.ts'
import { callOff } from './sides.ts'

/** Calls off the trade that `who` is in, or else takes back its invitation. */
export function cancelTrade(world: World, who: number): Result {
  return act(world, (state) => {
    const trade = findTrade(state, who)
    const inviter = state.invites.holderOf(who)
    if (trade.ok) callOff(state, trade.player, 'cancelled')
    else if (inviter !== 0) detach(world, inviter, state.Invite)
    else return trade
    return OK
  })
}

/** What `cancelTrade` would answer on the authority. It changes nothing. */
export const checkCancelTrade: typeof cancelTrade = checkOf(cancelTrade)
