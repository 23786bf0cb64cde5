import { attach, detach, emit, getPosition, has, write, type Vec3 } from '@bitplay/core'
import { characterOf, controllerOf, playerIdOf } from '@bitplay/core/internal'
import { afterDeath, afterRespawn, type RespawnStatus, type RespawnTiming } from '@bitplay/rules'
import { getTeam } from '@bitplay/teams'
import { OutOfLives, RespawnStateChanged } from '../events.ts'
import { protect, unprotect } from './protection.ts'
import type { RespawnWorld } from '../state.ts'

/** The controller with respawn state that `character` answers to, or 0. */
export function respawnerOf({ core, store }: RespawnWorld, character: number): number {
  const controller = controllerOf(core, character)
  if (store.has[controller] === 1) return controller
  return store.has[character] === 1 ? character : 0
}

/** Whether this very entity has respawn state, and that says dead. */
export function isWaiting({ installed, store }: RespawnWorld, controller: number): boolean {
  return store.has[controller] === 1 && installed.RespawnState.phase[controller] === 1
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
    lastPoint: state.core.tags.names[lastPoint[controller]],
    deaths: deaths[controller],
    lives: lives[controller],
  }
}

function writeStatus({ core, installed }: RespawnWorld, controller: number, status: RespawnStatus): void {
  const { phase, diedAt, readyAt, autoAt, deathPlace, lastPoint, deaths, lives } = status
  const [deathX, deathY, deathZ] = deathPlace ?? [0, 0, 0]
  const hasDeathPlace = deathPlace !== undefined
  const failure = ''
  const row = {
    phase,
    diedAt,
    readyAt,
    autoAt,
    lastPoint,
    deaths,
    lives,
    failure,
    hasDeathPlace,
    deathX,
    deathY,
    deathZ,
  }
  write(core.world, controller, installed.RespawnState, row)
  emit(core.world, RespawnStateChanged, { player: controller, phase, deaths })
}

/** The world's timing, with the waves of the controller's present team. */
export function timingOf({ core, installed: { settings } }: RespawnWorld, controller: number): RespawnTiming {
  const team = getTeam(core.world, controller)
  const { teamWaveIntervals } = settings
  return Object.hasOwn(teamWaveIntervals, team) ? { ...settings, waveInterval: teamWaveIntervals[team] } : settings
}

export function announceOutOfLives({ core }: RespawnWorld, player: number): void {
  emit(core.world, OutOfLives, { player, playerId: playerIdOf(core, player) })
}

/** Counts a death, inside the action that caused it. Does nothing for one who is dead already. */
export function beginWait(state: RespawnWorld, controller: number): void {
  if (isWaiting(state, controller)) return
  const { core } = state
  const deathPlace = getPosition(core.world, controller)
  const dead = afterDeath(readStatus(state, controller), core.clock.time, deathPlace, timingOf(state, controller))
  writeStatus(state, controller, dead)
  unprotect(state, characterOf(core, controller))
  if (dead.lives === 0) announceOutOfLives(state, controller)
  // The death stands, whatever becomes of the bag.
  for (const hook of state.onDeath.list) core.queue.guard(() => hook(controller))
}

/** Makes a dead controller alive, and calls off what it had queued. Without `point`, its last one stays. */
export function endWait(state: RespawnWorld, controller: number, point?: string): void {
  if (!isWaiting(state, controller)) return
  const status = readStatus(state, controller)
  writeStatus(state, controller, afterRespawn(status, point ?? status.lastPoint))
  if (state.queued.has(controller)) detach(state.core.world, controller, state.Queued)
}

/** What follows a spawn and a respawn alike: the place is remembered, and the living are protected. */
export function noteSpawn(state: RespawnWorld, controller: number, [x, y, z]: Readonly<Vec3>): void {
  const { core, LastSpawn } = state
  const put = has(core.world, controller, LastSpawn) ? write : attach
  put(core.world, controller, LastSpawn, { x, y, z })
  if (!isWaiting(state, controller)) protect(state, characterOf(core, controller))
}

export function lastSpawnOf({ core, LastSpawn }: RespawnWorld, controller: number): Vec3 | undefined {
  if (!has(core.world, controller, LastSpawn)) return undefined
  return [LastSpawn.x[controller], LastSpawn.y[controller], LastSpawn.z[controller]]
}
