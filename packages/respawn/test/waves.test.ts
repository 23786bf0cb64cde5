import { kill } from '@bitplay/combat'
import { getPosition, getTime, on, setCharacter, step } from '@bitplay/core'
import { addInventory, getStacks, giveItem } from '@bitplay/inventory'
import { addStart } from '@bitplay/spawning'
import { addTeam, setTeam } from '@bitplay/teams'
import { addEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  addRespawn,
  getDeathBags,
  getRespawnState,
  getSpawnProtection,
  installDeathBags,
  respawn,
  Respawned,
  type RespawnSettings,
} from '../src/index.ts'
import { createBody, createGame, join } from './game.ts'

function createArena(settings: Partial<RespawnSettings>): World {
  const world = createGame(settings)
  for (let i = 0; i < 4; i++) addStart(world, addEntity(world), { position: [10 * i, 0, 0] })
  return world
}

function joinAsAi(world: World): number {
  const body = createBody(world)
  setCharacter(world, addTeam(world, addRespawn(world, addEntity(world)), { team: 'red' }), body)
  return body
}

function recordReturns(world: World): Map<number, number> {
  const returns = new Map<number, number>()
  on(world, Respawned, ({ character }) => returns.set(character, getTime(world)))
  return returns
}

test('players and AIs come back together on different starts, and a late death takes the next wave', () => {
  const world = createArena({ waveInterval: 10 })
  const bodies = [join(world, 'a').body, joinAsAi(world), join(world, 'b').body, join(world, 'late').body]
  const returns = recordReturns(world)
  for (const body of bodies) {
    kill(world, body)
    step(world, 2)
  }
  expect(respawn(world, bodies[0])).toMatchObject({ reason: 'respawn.waiting' })
  step(world, 20)
  expect(bodies.map((body) => returns.get(body))).toEqual([10, 10, 10, 20])
  expect(new Set(bodies.map((body) => getPosition(world, body)![0])).size).toBe(4)
})

test('a team may have its own waves or none, and changing sides wins no earlier one', () => {
  const teamWaveIntervals = { red: 30, green: 0 }
  const world = createArena({ waveInterval: 10, teamWaveIntervals, autoRespawn: true, autoRespawnDelay: 7 })
  const bodies = ['red', 'constructor', 'green'].map((team) => join(world, team, team).body)
  const returns = recordReturns(world)
  for (const body of bodies) kill(world, body)
  setTeam(world, bodies[0], 'green')
  step(world, 60)
  expect(bodies.map((body) => returns.get(body))).toEqual([30, 10, 7])
})

/** Plays 40 s in which all but one die again as soon as they are back, and returns all that happened. */
function play(waveInterval: number, protection: number, lifetime: number, millis: number[]): unknown {
  const world = createArena({ autoRespawn: true, autoRespawnDelay: 6, lives: 3, waveInterval, protection })
  installDeathBags(world, { lifetime, publicAfter: 4, keepTags: ['key'] })
  const bodies = [join(world, 'a').body, join(world, 'b', 'blue').body, joinAsAi(world)]
  const log: unknown[] = []
  const die = (body: number): void => {
    giveItem(world, body, 'gold', 3)
    giveItem(world, body, 'key')
    kill(world, body)
  }
  on(world, 'respawn', (payload) => log.push([getTime(world), { ...payload }]))
  on(world, Respawned, ({ character }) => character !== bodies[0] && die(character))
  for (const body of bodies) die(addInventory(world, body, { slots: 5 }))
  for (const ms of millis) step(world, ms / 1000)
  step(world, 40 - getTime(world))
  const reads = [getRespawnState, getSpawnProtection, getDeathBags, getStacks]
  return { log, finalStates: bodies.map((body) => reads.map((get) => get(world, body))) }
}

test('waits, waves, lives, protection and bags end the same after one long step as after many short ones', () => {
  const seconds = fc.integer({ min: 0, max: 400 }).map((tenths) => tenths / 10)
  const steps = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 20, maxLength: 39 })
  const property = fc.property(seconds, seconds, seconds, steps, (wave, protection, lifetime, millis) => {
    expect(play(wave / 2, protection, lifetime, millis)).toEqual(play(wave / 2, protection, lifetime, []))
  })
  fc.assert(property, { seed: 1, numRuns: 20 })
})
