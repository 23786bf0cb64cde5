import { getHealth, heal, installCombat, isAlive, kill, revive } from '@bitplay/combat'
import {
  addCharacter,
  addPlayer,
  dryRun,
  getPosition,
  getTime,
  isInPlay,
  on,
  setCharacter,
  setInPlay,
  step,
} from '@bitplay/core'
import { setTeam } from '@bitplay/teams'
import fc from 'fast-check'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addRespawn,
  checkRespawn,
  getRespawnState,
  getRespawnWait,
  installRespawn,
  isAwaitingRespawn,
  queueRespawn,
  reportDeath,
  respawn,
  Respawned,
  RespawnFailed,
  respawnOf,
  RespawnStateChanged,
  setRespawnPoint,
} from '../src/index.ts'
import { addPoint, createBareWorld, createBody, createGame, join, record } from './game.ts'

test('a death starts a wait that neither a team change nor healing shortens', () => {
  const world = createGame()
  addPoint(world, 'home', 9)
  const { player, body } = join(world, 'a', 'red', [1, 2, 3])
  const changes = record(world, RespawnStateChanged)
  expect(getRespawnWait(world, player)).toBe(0)
  kill(world, body)
  expect(getRespawnState(world, body)).toMatchObject({ phase: 'dead', readyAt: 5, deathPlace: [1, 2, 3], deaths: 1 })
  step(world, 1)
  for (const team of ['blue', 'red']) setTeam(world, player, team)
  expect(heal(world, body, 50).ok).toBe(false)
  step(world, 3.9)
  expect(getRespawnWait(world, player)).toBe(0.1)
  expect(respawn(world, player)).toMatchObject({ reason: 'respawn.waiting' })
  step(world, 0.1)
  expect(checkRespawn(world, player)).toMatchObject({ ok: true, point: 'home' })
  step(world, 100)
  expect(isAwaitingRespawn(world, body)).toBe(true)
  expect(getRespawnWait(world, body)).toBe(0)
  expect(respawn(world, body)).toMatchObject({ ok: true, character: body })
  expect(getHealth(world, body)).toBe(100)
  expect(getPosition(world, body)).toEqual([9, 0, 0])
  expect(changes.map(({ phase }) => phase)).toEqual(['dead', 'alive'])
})

test('respawn works with core alone, for a player who was there first', () => {
  const world = createBareWorld()
  const player = addPlayer(world, addEntity(world), { id: 'a' })
  setCharacter(world, player, addCharacter(world, addEntity(world), { position: [0, 0] }))
  installRespawn(world)
  expect(reportDeath(world, player).ok).toBe(true)
  expect(isInPlay(world, player)).toBe(false)
  step(world, 5)
  expect(reportDeath(world, player)).toMatchObject({ reason: 'respawn.dead' })
  expect(respawn(world, player)).toMatchObject({ reason: 'respawn.no-place' })
  addPoint(world, 'home', 9)
  expect(respawn(world, player).ok).toBe(true)
  expect(isInPlay(world, player)).toBe(true)
  reportDeath(world, player)
  setInPlay(world, player, true)
  expect(getRespawnState(world, player)).toMatchObject({ phase: 'alive', deaths: 2, lastPoint: 'home' })
})

test('an AI respawns once it is added, also where combat came first', () => {
  const world = createBareWorld()
  installCombat(world)
  installRespawn(world, { allPlayers: false, health: 0.25 })
  addPoint(world, 'home', 9)
  const player = addPlayer(world, addEntity(world), { id: 'a' })
  setCharacter(world, player, createBody(world))
  kill(world, player)
  expect(getRespawnState(world, player)).toBeUndefined()
  expect(isAwaitingRespawn(world, player)).toBe(false)
  expect(reportDeath(world, player)).toMatchObject({ reason: 'respawn.no-state' })
  const ai = addRespawn(world, addEntity(world))
  const body = createBody(world)
  setCharacter(world, ai, body)
  reportDeath(world, ai)
  expect(isAlive(world, body)).toBe(false)
  addRespawn(world, ai, { rule: { type: 'random' } })
  expect(getRespawnState(world, ai)).toMatchObject({ phase: 'dead', deaths: 1 })
  respawn(world, ai, { force: true })
  expect(getHealth(world, body)).toBe(25)
})

test('a revival ends the wait on the spot, and calls off what was to come', () => {
  const world = createGame({ autoRespawn: true })
  addPoint(world, 'home', 9)
  const { player, body } = join(world, 'a')
  const events = [record(world, Respawned), record(world, RespawnFailed)]
  kill(world, body)
  setInPlay(world, body, true)
  expect(isAwaitingRespawn(world, player)).toBe(true)
  queueRespawn(world, player, { force: true })
  revive(world, body)
  step(world, 60)
  expect(isAwaitingRespawn(world, player)).toBe(false)
  expect(getPosition(world, body)).toEqual([0, 0, 0])
  expect(events).toEqual([[], []])
})

test('an early respawn keeps the automatic one out of the next death', () => {
  const world = createGame({ autoRespawn: true })
  addPoint(world, 'home', 9)
  const { player, body } = join(world, 'a')
  kill(world, body)
  step(world, 10)
  respawn(world, player)
  kill(world, body)
  step(world, 29.9)
  expect(isAlive(world, body)).toBe(false)
  step(world, 0.1)
  expect(isAlive(world, body)).toBe(true)
})

test('an automatic respawn tries again until there is a place', () => {
  const world = createGame({ autoRespawn: true, autoRespawnDelay: 1 })
  const { body } = join(world, 'a')
  const failures = record(world, RespawnFailed)
  kill(world, body)
  step(world, 5.25)
  expect(failures.map(({ reason }) => reason)).toEqual(['respawn.no-place'])
  addPoint(world, 'home', 9)
  step(world, 0.1)
  expect(isAlive(world, body)).toBe(true)
})

test('a failing automatic respawn is reported once for each new reason, and afresh after each death', () => {
  const world = createGame({ autoRespawn: true, autoRespawnDelay: 0, rule: { type: 'missing' } })
  const { body } = join(world, 'a')
  const failures = record(world, RespawnFailed)
  kill(world, body)
  step(world, 10)
  addPoint(world, 'home', 9)
  step(world, 10)
  revive(world, body)
  kill(world, body)
  step(world, 10)
  expect(failures.map(({ reason }) => reason)).toEqual(['respawn.no-place', 'core.unknown-type', 'core.unknown-type'])
})

test('automatic respawns fall on their stamps, however time is cut into steps', () => {
  const steps = fc.array(fc.integer({ min: 1, max: 7000 }), { maxLength: 12 })
  const property = fc.property(steps, (millis) => {
    const world = createGame({ autoRespawn: true, autoRespawnDelay: 7 })
    addPoint(world, 'home', 9)
    const { body } = join(world, 'a')
    const stamps: number[] = []
    on(world, Respawned, () => {
      stamps.push(getTime(world))
      kill(world, body)
    })
    kill(world, body)
    for (const ms of millis) step(world, ms / 1000)
    step(world, 90 - getTime(world))
    expect(stamps).toEqual(Array.from({ length: 12 }, (_, i) => 7 * (i + 1)))
  })
  fc.assert(property, { seed: 1, numRuns: 20 })
})

test('a queued respawn is checked again, and outlives neither a rollback nor its player', () => {
  const world = createGame({ delay: 0 })
  addPoint(world, 'home', 9)
  addPoint(world, 'camp', 19)
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((id) => join(world, id))
  const [respawned, failures] = [record(world, Respawned), record(world, RespawnFailed)]
  expect(queueRespawn(world, a.player)).toMatchObject({ reason: 'respawn.alive' })
  for (const { body } of [a, b, c, d]) kill(world, body)
  expect(queueRespawn(world, a.player, { point: 'moon' })).toMatchObject({ reason: 'respawn.unknown-point' })
  queueRespawn(world, a.player, { point: 'camp' })
  queueRespawn(world, b.player, { point: 'home' })
  queueRespawn(world, c.player)
  dryRun(world, () => queueRespawn(world, d.player))
  removeEntity(world, c.player)
  kill(world, join(world, 'e').body)
  setRespawnPoint(world, 'home', { enabled: false })
  step(world, 1)
  step(world, 1)
  expect(respawned).toMatchObject([{ playerId: 'a', point: 'camp' }])
  expect(failures).toMatchObject([{ player: b.player, reason: 'respawn.point-disabled' }])
})

test('a client can check but not act', () => {
  const world = createGame({}, false)
  const player = addPlayer(world, addEntity(world), { id: 'a' })
  addPoint(world, 'home', 9)
  const results = [respawn, reportDeath, queueRespawn].map((action) => action(world, player))
  results.push(setRespawnPoint(world, 'home', { enabled: false }), setRespawnPoint(world, 'home', { team: 'red' }))
  for (const result of results) expect(result).toMatchObject({ reason: 'core.not-authority' })
  expect(checkRespawn(world, player)).toMatchObject({ reason: 'respawn.alive' })
})

test.each([
  [{ delay: -1 }, /delay.*-1/],
  [{ health: 0 }, /health/],
  [{ lives: 0 }, /lives/],
  [{ protection: NaN }, /protection/],
  [{ waveInterval: Infinity }, /waveInterval/],
  [{ teamWaveIntervals: { red: -1 } }, /teamWaveIntervals/],
  [{ dely: 1 }, /unknown option "dely"/],
  [{ mode: 'restart' }, /needs createCharacter/],
  [{ rule: { type: 'nearest', minDistanse: 1 } }, /minDistanse/],
  [{ rule: { type: 'lastUsed', fallback: { type: 'nearest', minDistance: -1 } } }, /rule\.fallback: minDistance/],
])('the settings %j throw, and install nothing', (settings, message) => {
  const world = createBareWorld()
  expect(() => installRespawn(world, settings as never)).toThrow(message)
  expect(() => respawnOf(world)).toThrow(/installRespawn/)
})

test('bad arguments are refused', () => {
  const world = createGame()
  const { player } = join(world, 'a')
  for (const who of [0, -1, NaN, 999]) expect(respawn(world, who)).toMatchObject({ reason: 'core.no-entity' })
  for (const choice of [null, { point: 3 }, { force: 1 }, { forse: true }]) {
    expect(respawn(world, player, choice as never)).toMatchObject({ reason: 'core.bad-argument' })
  }
})
