import { batch, write, type CoreReason, type Result } from '@bitplay/core'
import { badArgument, is, resolveWho } from '@bitplay/core/internal'
import { scheduleReturn } from '@bitplay/rules'
import type { World } from 'bitecs'
import { findRespawner } from './actions.ts'
import { LIVES } from '../components.ts'
import { respawnState, type RespawnWorld } from '../state.ts'
import { announceOutOfLives, readStatus, timingOf } from './status.ts'

/** Why lives cannot be set or granted. */
export type LivesReason = CoreReason | 'respawn.no-state'

const COUNT = is.integer(1, Number.MAX_SAFE_INTEGER)

/** How many more deaths put `who` out of the game. `Infinity` without a limit; 0 without respawn state. */
export function getLives(world: World, who: number): number {
  const { installed, store } = respawnState(world)
  const controller = resolveWho(store, who)
  return controller === 0 ? 0 : installed.RespawnState.lives[controller]
}

/** Sets the lives of a player or an AI: a whole number or `Infinity`, and at least 1 for the living. */
export function setLives(world: World, who: number, lives: number): Result<{ lives: number }, LivesReason> {
  const state = respawnState(world)
  const controller = findRespawner(state, who)
  return typeof controller === 'number' ? changeLives(state, controller, lives) : controller
}

/** Adds lives, and answers with the total. One that had run out may come back; its wait counts from its death. */
export function grantLives(world: World, who: number, count = 1): Result<{ lives: number }, LivesReason> {
  const state = respawnState(world)
  const controller = findRespawner(state, who)
  if (typeof controller !== 'number') return controller
  if (!COUNT.test(count)) return badArgument('count', COUNT.expected, count)
  return changeLives(state, controller, state.installed.RespawnState.lives[controller] + count)
}

function changeLives(state: RespawnWorld, controller: number, lives: number): Result<{ lives: number }, LivesReason> {
  const { world, clock } = state.core
  const status = readStatus(state, controller)
  if (!LIVES.test(lives)) return badArgument('lives', LIVES.expected, lives)
  if (lives === 0 && status.phase === 'alive') return badArgument('lives', 'at least 1 for the living', lives)
  // A wait that is running stays as it is, unless there is no life to wait for.
  const { readyAt, autoAt } =
    lives > 0 && status.lives > 0
      ? status
      : scheduleReturn({ ...status, lives }, clock.time, timingOf(state, controller))
  batch(world, () => {
    write(world, controller, state.installed.RespawnState, { lives, readyAt, autoAt })
    if (lives === 0 && status.lives > 0) announceOutOfLives(state, controller)
  })
  return { ok: true, lives }
}
