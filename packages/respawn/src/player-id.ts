import { getPlayer, getPlayerId } from '@bitplay/core'
import type { World } from 'bitecs'

/** A player's id. Unlike `getPlayerId`, it is `''` for an AI that a player owns. */
export function ownPlayerId(world: World, controller: number): string {
  return getPlayer(world, controller) === controller ? getPlayerId(world, controller) : ''
}
