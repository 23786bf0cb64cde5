import {
  attach,
  batch,
  detach,
  emit,
  getTime,
  read,
  tagName,
  write,
  type CoreReason,
  type Refusal,
  type Result,
} from '@bitplay/core'
import { guard, isAuthority, sortBySerial, type Members } from '@bitplay/core/plugin'
import { checkRespawnChoice, scheduleReturn, type RespawnChoiceReason } from '@bitplay/rules'
import { getTeam, hasSquads } from '@bitplay/teams'
import type { World } from 'bitecs'
import { RespawnFailed } from '../events.ts'
import { RespawnGroup } from '../points/destination.ts'
import { describePoint } from '../points/respawn-points.ts'
import { respawnState, type RespawnWorld } from '../state.ts'
import { findRespawner, performRespawn, type RespawnChoice } from './actions.ts'
import { isWaiting, readStatus, timingOf } from './status.ts'
import { askVetoes } from './vetoes.ts'

/**
 * Leaves a respawn to the next run of `respawnSystem`. The choice is checked now and again then, when a refusal emits
 * `RespawnFailed`. A second call replaces the first.
 */
export function queueRespawn(
  world: World,
  who: number,
  choice: RespawnChoice = {},
): Result<object, CoreReason | RespawnChoiceReason | 'respawn.no-state' | 'respawn.held' | 'core.bad-answer'> {
  const state = respawnState(world)
  const controller = findRespawner(state, who, choice)
  if (typeof controller !== 'number') return controller
  const named = describePoint(state, choice.point ? state.findPoint(choice.point) : 0)
  const status = readStatus(state, controller)
  const team = getTeam(world, controller)
  const allowed =
    askVetoes(state, controller, choice.force) ??
    checkRespawnChoice(status, getTime(world), team, named ? [named] : [], choice, hasSquads(world))
  if (allowed.ok) attach(world, controller, state.Queued, choice)
  return allowed
}

/** Brings back all that `queueRespawn` queued, oldest entity first, as one crowd: each arrival counts for the next. */
export function respawnSystem(world: World): void {
  const state = respawnState(world)
  if (state.queued.size === 0 || !isAuthority(world)) return
  respawnTogether(state, state.queued, (controller, group) => {
    const choice = read(world, controller, state.Queued)
    detach(world, controller, state.Queued)
    if (!state.handle.has(controller)) return
    const result = performRespawn(state, group, controller, choice)
    if (!result.ok) announceFailure(state, controller, result)
  })
}

/** Brings back, as one crowd, those whose automatic respawn falls on the stamp that is running. */
export function respawnDue(state: RespawnWorld): void {
  const { world, due, installed } = state
  if (due.size === 0) return
  respawnTogether(state, due, (controller, group) => {
    due.delete(controller)
    const result = performRespawn(state, group, controller, {})
    if (result.ok || !isWaiting(state, controller)) return
    if (result.reason === 'respawn.held') waitForNextWave(state, controller)
    if (tagName(world, installed.RespawnState.failure[controller]) === result.reason) return
    write(world, controller, installed.RespawnState, { failure: result.reason })
    announceFailure(state, controller, result)
  })
}

/** One who is held back misses the wave, and must not come back alone between two. */
function waitForNextWave(state: RespawnWorld, controller: number): void {
  const timing = { ...timingOf(state, controller), delay: 0 }
  if (!(timing.waveInterval > 0)) return
  const now = getTime(state.world)
  const { readyAt, autoAt } = scheduleReturn({ ...readStatus(state, controller), diedAt: now }, now, timing)
  write(state.world, controller, state.installed.RespawnState, { readyAt, autoAt })
}

function announceFailure({ world }: RespawnWorld, player: number, { reason, message }: Refusal): void {
  emit(world, RespawnFailed, { player, reason, message })
}

function respawnTogether(
  state: RespawnWorld,
  crowd: Members,
  attempt: (controller: number, group: RespawnGroup) => void,
): void {
  const { world } = state
  const group = new RespawnGroup(state)
  batch(world, () => {
    for (const controller of sortBySerial(world, crowd.toArray())) {
      // An earlier respawn's hook may have removed or revived this one.
      if (crowd.has(controller)) guard(world, () => attempt(controller, group))
    }
  })
}
