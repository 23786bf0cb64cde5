import { getPlayer, getPlayerId, getStableId } from '@bitplay/core'
import { show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/** Names an entity as its host would know it. */
export function describeEntity(world: World, eid: number): string {
  if (eid === 0) return 'the world'
  const [stableId, playerId] = [getStableId(world, eid), getPlayerId(world, eid)]
  if (stableId !== '') return show(stableId)
  if (playerId === '') return `entity ${eid}`
  return `${getPlayer(world, eid) === eid ? '' : `entity ${eid} of `}player ${show(playerId)}`
}

export function describeValue(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : show(value)
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
