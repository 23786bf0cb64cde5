import { kill } from '@bitplay/combat'
import { batch, getCharacter, getTime, OK, refuse, setInPlay, write, type CoreReason, type Result } from '@bitplay/core'
import { is, refuseValue } from '@bitplay/core/plugin'
import { scheduleReturn } from '@bitplay/rules'
import type { World } from 'bitecs'
import { LIVES } from '../components.ts'
import { respawnState, type RespawnWorld } from '../state.ts'
import { findRespawner } from './actions.ts'
import { hasHealth, isCorpse } from './characters.ts'
import { getLives } from './queries.ts'
import { announceOutOfLives, beginWait, isWaiting, readStatus, timingOf } from './status.ts'

/** Why lives cannot be set or granted. */
export type LivesReason = CoreReason | 'respawn.no-state'

const COUNT = is.integer(1, Number.MAX_SAFE_INTEGER)
const NOT_ZERO = { ...COUNT, expected: 'at least 1 for the living' }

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
  return refuseValue('count', count, COUNT) ?? changeLives(state, controller, getLives(world, controller) + count)
}

function changeLives(state: RespawnWorld, controller: number, lives: number): Result<{ lives: number }, LivesReason> {
  const { world } = state
  const status = readStatus(state, controller)
  const refusal = refuseValue('lives', lives, lives === 0 && status.phase === 'alive' ? NOT_ZERO : LIVES)
  if (refusal) return refusal
  // A wait that is running stays as it is, unless there is no life to wait for.
  const { readyAt, autoAt } =
    lives > 0 && status.lives > 0
      ? status
      : scheduleReturn({ ...status, lives }, getTime(world), timingOf(state, controller))
  batch(world, () => {
    write(world, controller, state.installed.RespawnState, { lives, readyAt, autoAt })
    if (lives === 0 && status.lives > 0) announceOutOfLives(state, controller)
  })
  return { ok: true, lives }
}

/**
 * Says that a player or an AI has died, for a life model of your own: its character leaves play, and the wait and
 * the bag follow. A character that has health is killed, so that combat agrees.
 */
export function reportDeath(
  world: World,
  who: number,
): Result<object, CoreReason | 'respawn.no-state' | 'respawn.dead'> {
  const state = respawnState(world)
  const controller = findRespawner(state, who)
  if (typeof controller !== 'number') return controller
  if (isWaiting(state, controller)) return refuse('respawn.dead', `Entity ${who} is dead already.`)
  const character = getCharacter(world, controller)
  return batch(world, () => {
    if (hasHealth(state, character) && !isCorpse(state, character)) kill(world, character)
    setInPlay(world, character, false)
    beginWait(state, controller)
    return OK
  })
}
