import { defineRequest, entity, registerRequest, request, text, type Result } from '@bitplay/core'
import type { World } from 'bitecs'
import { respawnState } from '../state.ts'
import { respawn } from './actions.ts'

/** The id of the point that was used, or `''` for a start, and the character that stands there. */
type Answer = { point: string; character: number }

const RespawnRequest = defineRequest(
  'respawn.respawn',
  { point: text() },
  { answer: { point: text(), character: entity() } },
)

export function registerRespawnRequest(world: World, allowChoice: boolean): void {
  registerRequest(world, RespawnRequest, (player, { point }) => respawn(world, player, allowChoice ? { point } : {}))
}

/**
 * Asks the authority to bring a player back at the point with this id. Without one, or while `allowChoice` is off,
 * the rule picks. A success gives the character and the id of the point that was used, or `''` for a start.
 */
export function requestRespawn(world: World, player: number, choice: { point?: string } = {}): Promise<Result<Answer>> {
  return request(respawnState(world).world, player, RespawnRequest, choice)
}
