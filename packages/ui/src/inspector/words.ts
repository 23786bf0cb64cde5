import { getPlayerId, getStableId, has, coreOf } from '@bitplay/gameplay'
import { exists } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

const LONGEST = 200

/** An entity's id, and what it is known by. */
export function nameOf(world: World, eid: number): string {
  if (!exists(world, eid)) return eid === 0 ? 'none' : `#${eid}`
  const playerId = getPlayerId(world, eid)
  const owner = playerId && (has(world, eid, coreOf(world).Player) ? `player ${playerId}` : `character of ${playerId}`)
  return [`#${eid}`, getStableId(world, eid), owner].filter(Boolean).join(' ')
}

/** Any value of a field or an event, briefly. */
export function showValue(value: unknown): string {
  const shown = typeof value === 'number' ? `${rounded(value)}` : (JSON.stringify(value, shorten) ?? '')
  return shown.length > LONGEST ? `${shown.slice(0, LONGEST)}…` : shown
}

function shorten(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? rounded(value) : value
}

function rounded(value: number): number {
  return Number(value.toFixed(3))
}
