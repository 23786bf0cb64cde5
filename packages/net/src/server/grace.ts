import { addSystem, coreOf, findPlayer, getDelta, getPlayerId, on } from '@bitplay/core'
import { checkValue, is } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { LinkClosed } from '../link.ts'
import { netState } from '../state.ts'

/**
 * Calls `leave` for each player whose link has ended, unless it has a new one within `seconds` of steps: so a reloaded
 * page returns to its player. It is for the authority, on any transport. Returns the function that stops it.
 */
export function addGracePeriod(world: World, seconds: number, leave: (player: number) => void): () => void {
  checkValue('addGracePeriod', 'the seconds', seconds, is.nonNegative)
  checkValue('addGracePeriod', 'leave', leave, is.function)
  if (!coreOf(world).settings.authority) throw new Error('addGracePeriod: this world is a client')
  const net = netState(world)
  /** The seconds left, by player id, which outlasts a load. */
  const absent = new Map<string, number>()
  const stops = [
    on(world, LinkClosed, ({ player }) => {
      if (player !== 0) absent.set(getPlayerId(world, player), seconds)
    }),
    addSystem(world, function gracePeriodSystem() {
      for (const [id, before] of absent) {
        const player = findPlayer(world, id)
        const left = roundTime(before - getDelta(world))
        const isAway = player !== 0 && !net.server?.peers.has(player)
        if (isAway && left > 0) absent.set(id, left)
        else absent.delete(id)
        if (isAway && left <= 0) leave(player)
      }
    }),
  ]
  return () => stops.forEach((stop) => stop())
}
