import { defineEvent, emit, getPlayerId, removePlayer, text } from '@bitplay/gameplay'
import { addGracePeriod } from '@bitplay/net'
import type { Arena } from './arena.ts'

/** Long enough to reload a page, or for a link to be given up and opened again. */
export const GRACE_SECONDS = 20

/** A person has not come back in time, and is out of the match. */
export const Left = defineEvent('arena.left', { playerId: text() })

/** Takes a person out for good. That is no death and drops no bag, so nobody gains by coming and going. */
export function leaveMatch({ world }: Arena, player: number): void {
  emit(world, Left, { playerId: getPlayerId(world, player) })
  removePlayer(world, player)
}

/** Lets whoever has lost its link come back for a while, and then takes it out. */
export function dismissLeavers(arena: Arena, grace = GRACE_SECONDS): void {
  addGracePeriod(arena.world, grace, (player) => leaveMatch(arena, player))
}
