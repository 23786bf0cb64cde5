import { random, refuse, type Refusal } from '@bitplay/core'
import type { World } from 'bitecs'
import { expect, test } from 'vitest'
import { loadWorld, saveWorld } from '../src/index.ts'
import { fuzz, tryLoading } from './simulation/fuzz.ts'
import { Simulation } from './simulation/simulation.ts'

test.each([1, 2, 3, 4])('a mutated save of seed %i is refused without a trace, or can be played on', async (seed) => {
  const answers = await fuzz(seed, 60, 'save')
  expect(Object.keys(answers)).toEqual(expect.arrayContaining(['ok', 'save.damaged', 'save.impossible']))
})

test.each([1, 2, 3, 4])('a mutated export of seed %i is refused without a trace, or can be played on', async (seed) => {
  const answers = await fuzz(seed, 60, 'export')
  expect(Object.keys(answers)).toEqual(expect.arrayContaining(['ok', 'save.damaged', 'save.impossible']))
})

test('the fuzzer notices a refusal that changed the world', async () => {
  const careless = (world: World): Refusal => refuse('save.damaged', `No: ${random(world)}`)
  await expect(tryLoading(new Simulation(1).game, new Uint8Array(), '', careless)).rejects.toThrow('changed the world')
})

test('the fuzzer notices a load that leaves a broken world', async () => {
  const { game } = new Simulation(1)
  const careless: typeof loadWorld = (world, bytes) => {
    const result = loadWorld(world, bytes)
    game.own.Hunger.food.fill(NaN)
    return result
  }
  await expect(tryLoading(game, saveWorld(game.world), '', careless)).rejects.toThrow('NaN')
})
