import { isAlive, kill, revive } from '@bitplay/combat'
import { attach, createComponent, deadline, step } from '@bitplay/core'
import { addEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import {
  getLives,
  getRespawnWait,
  grantLives,
  OutOfLives,
  queueRespawn,
  respawn,
  RespawnFailed,
  setLives,
  type RespawnSettings,
} from '../src/index.ts'
import { addPoint, createGame, join, record } from './game.ts'

function createMortal(settings: Partial<RespawnSettings>): { world: World; player: number; body: number } {
  const world = createGame({ autoRespawn: true, autoRespawnDelay: 0, ...settings })
  addPoint(world, 'home', 9)
  return { world, ...join(world, 'a') }
}

test('each death costs a life, and the last one ends the game', () => {
  const { world, player, body } = createMortal({ lives: 2 })
  const [out, failures] = [record(world, OutOfLives), record(world, RespawnFailed)]
  kill(world, body)
  step(world, 5)
  expect(getLives(world, body)).toBe(1)
  expect(isAlive(world, body)).toBe(true)
  expect(out).toEqual([])
  kill(world, body)
  step(world, 100)
  expect(getLives(world, body)).toBe(0)
  expect(isAlive(world, body)).toBe(false)
  expect(getRespawnWait(world, body)).toBe(Infinity)
  expect(out).toEqual([{ player, playerId: 'a' }])
  expect(failures).toEqual([])
  for (const action of [respawn, queueRespawn]) {
    expect(action(world, player, { force: true })).toMatchObject({ reason: 'respawn.no-lives' })
  }
})

test.each([
  { waveInterval: 0, grantedAt: 2, wait: 3 },
  { waveInterval: 0, grantedAt: 12, wait: 0 },
  { waveInterval: 10, grantedAt: 12, wait: 8 },
])('a life granted at $grantedAt s is used $wait s later', ({ waveInterval, grantedAt, wait }) => {
  const { world, player, body } = createMortal({ lives: 1, waveInterval })
  kill(world, body)
  step(world, grantedAt)
  expect(grantLives(world, player, 2)).toEqual({ ok: true, lives: 2 })
  expect(getRespawnWait(world, player)).toBe(wait)
  step(world, wait)
  expect(isAlive(world, body)).toBe(true)
})

test('one who is revived after its last life has one again', () => {
  const { world, body } = createMortal({ lives: 1 })
  kill(world, body)
  revive(world, body)
  expect(getLives(world, body)).toBe(1)
})

test('taking the lives of the dead calls off a respawn, even at its very stamp', () => {
  const { world, player, body } = createMortal({})
  const [out, failures] = [record(world, OutOfLives), record(world, RespawnFailed)]
  const Round = createComponent(world, 'game.round', { endsAt: deadline(() => setLives(world, player, 0)) })
  attach(world, addEntity(world), Round, { endsAt: 5 })
  kill(world, body)
  expect(getLives(world, player)).toBe(Infinity)
  step(world, 10)
  setLives(world, player, 0)
  expect(isAlive(world, body)).toBe(false)
  expect(out.length).toBe(1)
  expect(failures).toEqual([])
})

test('bad counts of lives are refused, and so is a client', () => {
  const { world, player } = createMortal({ lives: 3 })
  const client = createGame({}, false)
  for (const action of [setLives, grantLives]) {
    for (const count of [0, -1, 1.5, NaN, '3' as never, 1e16]) {
      expect(action(world, player, count)).toMatchObject({ reason: 'core.bad-argument' })
    }
    expect(action(world, addEntity(world), 1)).toMatchObject({ reason: 'respawn.no-state' })
    expect(action(client, addEntity(client), 1)).toMatchObject({ reason: 'core.not-authority' })
  }
  expect(getLives(world, player)).toBe(3)
})
