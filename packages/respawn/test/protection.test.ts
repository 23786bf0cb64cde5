import {
  applyDamage,
  attributeTo,
  getHealth,
  installCombat,
  isInvulnerable,
  kill,
  revive,
  setInvulnerable,
} from '@bitplay/combat'
import { attach, dryRun, getCharacter, has, step } from '@bitplay/core'
import { addStart, spawn } from '@bitplay/spawning'
import { addEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import {
  endSpawnProtection,
  getSpawnProtection,
  installRespawn,
  respawn,
  respawnOf,
  type RespawnSettings,
} from '../src/index.ts'
import { addPoint, createBareWorld, createBody, createGame, join } from './game.ts'

function comeBack(settings?: Partial<RespawnSettings>): { world: World; player: number; body: number; enemy: number } {
  const world = createGame({ delay: 0, protection: 3, ...settings })
  addPoint(world, 'home', 9)
  const { player, body } = join(world, 'a')
  kill(world, body)
  respawn(world, player)
  return { world, player, body: getCharacter(world, player), enemy: join(world, 'b', 'blue').body }
}

function hurts(world: World, target: number, source?: number): boolean {
  const before = getHealth(world, target)
  applyDamage(world, target, { amount: 1, source })
  return getHealth(world, target) < before
}

test.each(['revive', 'restart'] as const)('protection ends on time in %s mode', (mode) => {
  const { world, player, body, enemy } = comeBack({ mode, createCharacter: (world) => createBody(world) })
  step(world, 2.9)
  expect(getSpawnProtection(world, player)).toBe(0.1)
  expect(hurts(world, body, enemy)).toBe(false)
  expect(hurts(world, enemy)).toBe(true)
  step(world, 0.1)
  expect(has(world, body, respawnOf(world).SpawnProtection)).toBe(false)
  expect(hurts(world, body, enemy)).toBe(true)
})

test('there is no protection by default', () => {
  const { world, body } = comeBack({ protection: undefined })
  expect(hurts(world, body)).toBe(true)
})

test.each([true, false])('a shot that hurts ends it, if attackEndsProtection is %s', (attackEndsProtection) => {
  const { world, player, body, enemy } = comeBack({ attackEndsProtection, protection: Infinity })
  const shot = addEntity(world)
  attributeTo(world, shot, player)
  dryRun(world, () => hurts(world, enemy, shot))
  expect(hurts(world, body)).toBe(false)
  expect(hurts(world, enemy, shot)).toBe(true)
  expect(hurts(world, body)).toEqual(attackEndsProtection)
})

test('a first spawn is protected, and an attack that is refused takes a call to end it', () => {
  const { world, player, body, enemy } = comeBack()
  addStart(world, addEntity(world), { position: [50, 0, 0] })
  spawn(world, enemy)
  expect(hurts(world, enemy, body)).toBe(false)
  expect(hurts(world, body, enemy)).toBe(false)
  expect(endSpawnProtection(world, player).ok).toBe(true)
  expect(hurts(world, enemy)).toBe(false)
  expect(hurts(world, body)).toBe(true)
  expect(endSpawnProtection(world, NaN)).toMatchObject({ reason: 'core.no-entity' })
})

test.each([1, 3, 10])('ending protection leaves an invulnerability of %d s alone', (seconds) => {
  const { world, body, enemy } = comeBack()
  setInvulnerable(world, body, seconds)
  hurts(world, enemy, body)
  step(world, seconds - 0.1)
  expect(getSpawnProtection(world, body)).toBe(0)
  expect(isInvulnerable(world, body)).toBe(true)
})

test('a short invulnerability does not cut protection short', () => {
  const { world, body } = comeBack()
  setInvulnerable(world, body, 0.5)
  step(world, 1)
  expect(hurts(world, body)).toBe(false)
})

test('death ends protection, and a revival on the spot gives none', () => {
  const { world, body } = comeBack()
  kill(world, body)
  revive(world, body)
  expect(hurts(world, body)).toBe(true)
})

test('what pierces invulnerability pierces protection', () => {
  const world = createBareWorld()
  installCombat(world, { piercesInvulnerability: ['void'] })
  const { SpawnProtection } = installRespawn(world, { protection: 3 })
  const body = createBody(world)
  attach(world, body, SpawnProtection, { until: 3 })
  expect(['fire', 'void.deep'].map((type) => applyDamage(world, body, { amount: 1, type }).ok)).toEqual([false, true])
})

test('a client sees protection run out, and cannot end it', () => {
  const world = createGame({ protection: 3 }, false)
  const body = createBody(world)
  attach(world, body, respawnOf(world).SpawnProtection, { until: 3 })
  expect(endSpawnProtection(world, body)).toMatchObject({ reason: 'core.not-authority' })
  expect(getSpawnProtection(world, body)).toBe(3)
  step(world, 4)
  expect(getSpawnProtection(world, body)).toBe(0)
})
