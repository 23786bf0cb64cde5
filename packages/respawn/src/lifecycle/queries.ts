import { getTime } from '@bitplay/core'
import { filterByTeam, roundTime, type RespawnStatus } from '@bitplay/rules'
import { getTeam, hasSquads } from '@bitplay/teams'
import type { World } from 'bitecs'
import { finderOf } from '../points/point-finder.ts'
import { describePoint, type RespawnPointInfo } from '../points/respawn-points.ts'
import { respawnState } from '../state.ts'
import { isWaiting, readStatus } from './status.ts'

/** A copy of the respawn state of a player, an AI or its character. `undefined` if it has none. */
export function getRespawnState(world: World, who: number): RespawnStatus | undefined {
  const state = respawnState(world)
  const controller = state.handle.holderOf(who)
  return controller === 0 ? undefined : readStatus(state, controller)
}

/** Whether `who` has died and has not come back. False for one without respawn state. */
export function isAwaitingRespawn(world: World, who: number): boolean {
  const state = respawnState(world)
  return isWaiting(state, state.handle.holderOf(who))
}

/** The seconds until `who` may respawn. 0 once it may, and for the living; `Infinity` for one without lives. */
export function getRespawnWait(world: World, who: number): number {
  const state = respawnState(world)
  const controller = state.handle.holderOf(who)
  if (!isWaiting(state, controller)) return 0
  return Math.max(0, roundTime(state.installed.RespawnState.readyAt[controller] - getTime(world)))
}

/** The points that `who` may ask for, oldest first. None while `allowChoice` is off. */
export function getSelectableRespawnPoints(world: World, who: number): RespawnPointInfo[] {
  const state = respawnState(world)
  const controller = state.handle.holderOf(who)
  if (controller === 0 || !state.installed.settings.allowChoice) return []
  return filterByTeam(finderOf(state).all, getTeam(world, controller), hasSquads(world))
    .map(({ eid, selectable }) => (selectable ? describePoint(state, eid) : undefined))
    .filter((point) => point !== undefined)
}

/** How many more deaths put `who` out of the game. `Infinity` without a limit; 0 without respawn state. */
export function getLives(world: World, who: number): number {
  const { installed, handle } = respawnState(world)
  const controller = handle.holderOf(who)
  return controller === 0 ? 0 : installed.RespawnState.lives[controller]
}
