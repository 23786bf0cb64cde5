import {
  attach,
  detach,
  emit,
  getCharacter,
  getController,
  getPosition,
  getTime,
  has,
  tagName,
  write,
  type Vec3,
} from '@bitplay/core'
import { runReactions } from '@bitplay/core/plugin'
import { afterDeath, afterRespawn, type RespawnStatus, type RespawnTiming } from '@bitplay/rules'
import { getTeam } from '@bitplay/teams'
import { onWaitBegun, OutOfLives, RespawnStateChanged } from '../events.ts'
import { ownPlayerId } from '../player-id.ts'
import type { RespawnWorld } from '../state.ts'
import { protect, unprotect } from './protection.ts'

/** Whichever has respawn state: the character's controller, or else the character. 0 for neither. */
export function respawnerOf({ world, handle }: RespawnWorld, character: number): number {
  const controller = getController(world, character)
  if (handle.has(controller)) return controller
  return handle.has(character) ? character : 0
}

/** Whether this very entity has respawn state, and that says dead. */
export function isWaiting({ installed, handle }: RespawnWorld, controller: number): boolean {
  return handle.has(controller) && installed.RespawnState.phase[controller] === 1
}

export function readStatus(state: RespawnWorld, controller: number): RespawnStatus {
  const { diedAt, readyAt, autoAt, hasDeathPlace, deathX, deathY, deathZ, lastPoint, deaths, lives } =
    state.installed.RespawnState
  return {
    phase: isWaiting(state, controller) ? 'dead' : 'alive',
    diedAt: diedAt[controller],
    readyAt: readyAt[controller],
    autoAt: autoAt[controller],
    deathPlace: hasDeathPlace[controller] ? [deathX[controller], deathY[controller], deathZ[controller]] : undefined,
    lastPoint: tagName(state.world, lastPoint[controller]),
    deaths: deaths[controller],
    lives: lives[controller],
  }
}

function writeStatus({ world, installed }: RespawnWorld, controller: number, status: RespawnStatus): void {
  const { deathPlace, ...fields } = status
  const [deathX, deathY, deathZ] = deathPlace ?? [0, 0, 0]
  const hasDeathPlace = deathPlace !== undefined
  write(world, controller, installed.RespawnState, { hasDeathPlace, deathX, deathY, deathZ, failure: '', ...fields })
  emit(world, RespawnStateChanged, { player: controller, phase: status.phase, deaths: status.deaths })
}

/** The world's timing, with the waves of the controller's present team. */
export function timingOf({ world, installed: { settings } }: RespawnWorld, controller: number): RespawnTiming {
  const team = getTeam(world, controller)
  const { teamWaveIntervals } = settings
  return Object.hasOwn(teamWaveIntervals, team) ? { ...settings, waveInterval: teamWaveIntervals[team] } : settings
}

export function announceOutOfLives({ world }: RespawnWorld, player: number): void {
  emit(world, OutOfLives, { player, playerId: ownPlayerId(world, player) })
}

/** Counts a death, inside the action that caused it. Does nothing for one who is dead already. */
export function beginWait(state: RespawnWorld, controller: number): void {
  if (isWaiting(state, controller)) return
  const { world } = state
  const deathPlace = getPosition(world, controller)
  const dead = afterDeath(readStatus(state, controller), getTime(world), deathPlace, timingOf(state, controller))
  writeStatus(state, controller, dead)
  unprotect(state, getCharacter(world, controller))
  if (dead.lives === 0) announceOutOfLives(state, controller)
  runReactions(world, onWaitBegun, controller)
}

/** Makes a dead controller alive, and calls off what it had queued. Without `point`, its last one stays. */
export function endWait(state: RespawnWorld, controller: number, point?: string): void {
  if (!isWaiting(state, controller)) return
  const status = readStatus(state, controller)
  writeStatus(state, controller, afterRespawn(status, point ?? status.lastPoint))
  if (state.queued.has(controller)) detach(state.world, controller, state.Queued)
}

/** What follows a spawn and a respawn alike: the place is remembered, and the living are protected. */
export function noteSpawn(state: RespawnWorld, controller: number, [x, y, z]: Readonly<Vec3>): void {
  const { world, LastSpawn } = state
  const put = has(world, controller, LastSpawn) ? write : attach
  put(world, controller, LastSpawn, { x, y, z })
  if (!isWaiting(state, controller)) protect(state, getCharacter(world, controller))
}

export function lastSpawnOf({ world, LastSpawn }: RespawnWorld, controller: number): Vec3 | undefined {
  if (!has(world, controller, LastSpawn)) return undefined
  return [LastSpawn.x[controller], LastSpawn.y[controller], LastSpawn.z[controller]]
}
