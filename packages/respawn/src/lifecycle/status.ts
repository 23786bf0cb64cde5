import { detach, emit, getCharacter, getController, getPosition, getTime, tagName, type Vec3 } from '@bitplay/core'
import { abandonPrediction, is, isAuthority, runReactions } from '@bitplay/core/plugin'
import { afterDeath, afterRespawn, teamsAbove, type RespawnStatus, type RespawnTiming } from '@bitplay/rules'
import { getTeam, hasSquads } from '@bitplay/teams'
import { findStatusFault } from '../components.ts'
import { onWaitBegun, OutOfLives } from '../events.ts'
import { ownPlayerId } from '../player-id.ts'
import type { RespawnWorld } from '../state.ts'
import { isCorpse } from './characters.ts'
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

/** A number that `edit` has left NaN or infinite reads as one with which the wait can go on. */
export function readStatus(state: RespawnWorld, controller: number): RespawnStatus {
  const { diedAt, readyAt, autoAt, hasDeathPlace, deathX, deathY, deathZ, lastPoint, deaths, lives } =
    state.installed.RespawnState
  const isDead = isWaiting(state, controller)
  const stamp = isDead ? getTime(state.world) : Infinity
  const place: Vec3 = [deathX[controller], deathY[controller], deathZ[controller]]
  return {
    phase: isDead ? 'dead' : 'alive',
    diedAt: diedAt[controller] >= 0 ? diedAt[controller] : stamp,
    readyAt: readyAt[controller] >= 0 ? readyAt[controller] : stamp,
    autoAt: autoAt[controller],
    deathPlace: hasDeathPlace[controller] && is.position.test(place) ? place : undefined,
    lastPoint: tagName(state.world, lastPoint[controller]),
    deaths: deaths[controller],
    lives: lives[controller] >= 0 ? lives[controller] : state.installed.settings.lives,
  }
}

/** Writes the columns, since `write` here cost the battle benchmark about 5%. */
function writeStatus(state: RespawnWorld, controller: number, status: RespawnStatus, point?: string): void {
  const { installed, handle, columns, stateChanged } = state
  const { RespawnState, RespawnPoint } = installed
  const { phase, deaths, deathPlace } = status
  const fault = findStatusFault(status)
  if (fault !== undefined) throw new Error(`The respawn state of entity ${controller} is broken: ${fault}`)
  handle.edit(controller)
  RespawnState.phase[controller] = phase === 'dead' ? 1 : 0
  RespawnState.diedAt[controller] = status.diedAt
  RespawnState.readyAt[controller] = status.readyAt
  columns.autoAt.set(controller, status.autoAt)
  RespawnState.deaths[controller] = deaths
  RespawnState.lives[controller] = status.lives
  columns.failure.set(controller, 0)
  // The point's own number for its id, since `tagId` would keep the text for the world's life.
  if (point !== undefined) columns.lastPoint.set(controller, RespawnPoint.id[state.findPoint(point)] ?? 0)
  RespawnState.hasDeathPlace[controller] = deathPlace ? 1 : 0
  RespawnState.deathX[controller] = deathPlace ? deathPlace[0] : 0
  RespawnState.deathY[controller] = deathPlace ? deathPlace[1] : 0
  RespawnState.deathZ[controller] = deathPlace ? deathPlace[2] : 0
  handle.changed(controller)
  if (stateChanged.heard) stateChanged.publish({ player: controller, phase, deaths })
}

/** The world's timing, with the waves of the controller's present squad, or else of its team. */
export function timingOf({ world, installed: { settings } }: RespawnWorld, controller: number): RespawnTiming {
  const { teamWaveIntervals } = settings
  const team = teamsAbove(getTeam(world, controller), hasSquads(world)).find((tag) =>
    Object.hasOwn(teamWaveIntervals, tag),
  )
  return team ? { ...settings, waveInterval: teamWaveIntervals[team] } : settings
}

export function announceOutOfLives({ world }: RespawnWorld, player: number): void {
  emit(world, OutOfLives, { player, playerId: ownPlayerId(world, player) })
}

/** Counts a death, inside the action that caused it. Does nothing for one who is dead already. */
export function beginWait(state: RespawnWorld, controller: number): void {
  if (isWaiting(state, controller)) return
  abandonPrediction(state.world)
  countDeath(state, controller)
  runReactions(state.world, onWaitBegun, controller)
}

/** For one who died before it had respawn state. Its wait begins now, and it drops no bag. */
export function waitIfDead(state: RespawnWorld, controller: number): void {
  const { world } = state
  if (isAuthority(world) && !isWaiting(state, controller) && isCorpse(state, getCharacter(world, controller)))
    countDeath(state, controller)
}

function countDeath(state: RespawnWorld, controller: number): void {
  const { world } = state
  const deathPlace = getPosition(world, controller)
  const dead = afterDeath(readStatus(state, controller), getTime(world), deathPlace, timingOf(state, controller))
  writeStatus(state, controller, dead)
  unprotect(state, getCharacter(world, controller))
  if (dead.lives === 0) announceOutOfLives(state, controller)
}

/** Makes a dead controller alive, and calls off what it had queued. Without `point`, its last one stays. */
export function endWait(state: RespawnWorld, controller: number, point?: string): void {
  if (!isWaiting(state, controller)) return
  const status = readStatus(state, controller)
  writeStatus(state, controller, afterRespawn(status, point ?? status.lastPoint), point)
  if (state.queued.has(controller)) detach(state.world, controller, state.Queued)
}

/** What follows a spawn and a respawn alike: the place is remembered, and the living are protected. */
export function noteSpawn(state: RespawnWorld, controller: number, position: Readonly<Vec3>): void {
  const { world } = state
  state.lastSpawnHandle.add(controller, position)
  if (!isWaiting(state, controller)) protect(state, getCharacter(world, controller))
}

export function lastSpawnOf({ lastSpawnHandle, LastSpawn }: RespawnWorld, controller: number): Vec3 | undefined {
  if (!lastSpawnHandle.has(controller)) return undefined
  return [LastSpawn.x[controller], LastSpawn.y[controller], LastSpawn.z[controller]]
}
