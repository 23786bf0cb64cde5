import { attach, createComponent, findByStableId, oneOf, read, u8, type TableOptions } from '@bitplay/core'
import { expect, test } from 'vitest'
import { saveWorld } from '../../src/index.ts'
import { bareWorld, load, named } from '../core-worlds.ts'

function saveMoods(): Uint8Array {
  const world = bareWorld()
  const Pet = createComponent(world, 'game.pet', { mood: oneOf(['calm', 'angry', 'sad']), age: u8() })
  attach(world, named(world, 'a'), Pet, { mood: 'angry', age: 3 })
  attach(world, named(world, 'b'), Pet, { mood: 'sad' })
  attach(world, named(world, 'c'), Pet, { mood: 'angry' })
  return saveWorld(world)
}

function open(options?: TableOptions) {
  const world = bareWorld()
  const Pet = createComponent(world, 'game.pet', { mood: oneOf(['sad', 'calm'], 'calm'), age: u8() }, options as never)
  const { adapted } = load(world, saveMoods())
  return { adapted, pets: ['a', 'b'].map((id) => read(world, findByStableId(world, id), Pet)) }
}

test.each<[string, TableOptions]>([
  ['at the same version', {}],
  ['that migrate leaves alone', { version: 2, migrate: () => ({}) }],
])('a word that is no longer a choice becomes the default, %s', (_, options) => {
  const { adapted, pets } = open(options)
  expect(pets).toEqual([
    { mood: 'calm', age: 3 },
    { mood: 'sad', age: 0 },
  ])
  const message = '"angry" is no longer a choice of game.pet.mood, and became "calm".'
  expect(adapted).toEqual([{ kind: 'choice', name: 'game.pet.mood', count: 2, message }])
})

test('migrate sees the old word, and may choose another', () => {
  const { adapted, pets } = open({ version: 2, migrate: ({ mood }) => (mood === 'angry' ? { mood: 'sad' } : {}) })
  expect(pets[0].mood).toBe('sad')
  expect(adapted).toBeUndefined()
})
