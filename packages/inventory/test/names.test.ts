import { addCharacter, runExchange, tagId } from '@bitplay/core'
import { getPrompt } from '@bitplay/interaction'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addPickup,
  defineItem,
  getItemDefinition,
  getItemIds,
  hasItem,
  itemCost,
  itemMatchesTag,
  removeItem,
} from '../src/index.ts'
import { addChest, createGame } from './world.ts'

const missing = (message: string) => ({ ok: false, reason: 'inventory.missing-items', message })

test.each([
  ['gold', 'Needs 2 of gold.'],
  ['key', 'Needs 2 of key.'],
  ['currency', 'Needs 2 of currency.'],
  ['golds', 'No item with the id or tag "golds" is defined: call defineItem first.'],
  ['key.cellar.spare', 'No item with the id or tag "key.cellar.spare" is defined: call defineItem first.'],
])('a condition or a cost for %s refuses with: %s', (tag, message) => {
  const world = createGame()
  const chest = addChest(world)
  expect(runExchange(world, chest, { conditions: [hasItem(tag, 2)] })).toEqual(missing(message))
  expect(runExchange(world, chest, { costs: [itemCost(tag, 2)] })).toEqual(missing(message))
})

test('prompts and refusals call an item by its name', () => {
  const world = createGame()
  defineItem(world, 'key.granary', { name: 'the granary key' })
  const hero = addCharacter(world, addChest(world), { position: [0, 0, 0] })
  const pickup = addPickup(world, addEntity(world), { item: 'key.granary', position: [1, 0, 0], mode: 'interact' })
  expect(getPrompt(world, hero, pickup).text).toBe('Take the granary key')
  expect(removeItem(world, hero, 'key.granary')).toEqual(missing('Needs the granary key.'))
  expect(runExchange(world, hero, { conditions: [hasItem('key.granary')] })).toEqual(missing('Needs the granary key.'))
  expect(() => defineItem(world, 'nameless', { name: '' })).toThrow(/name/)
})

test('a refusal for a tag names the items that would do', () => {
  const world = createGame()
  const chest = addChest(world)
  const said = ['Ruby', 'Opal', 'Opal', 'Jade', 'Onyx', 'Topaz'].map((name, i) => {
    defineItem(world, `stone${i}`, { name, tags: ['gem.cut'] })
    return runExchange(world, chest, { costs: [itemCost('gem.cut')] })
  })
  const labels = [
    'Ruby',
    'Ruby or Opal',
    'Ruby or Opal',
    'Ruby, Opal or Jade',
    ...Array(2).fill('Ruby, Opal, Jade or the like'),
  ]
  expect(said).toEqual(labels.map((label) => missing(`Needs ${label}.`)))
})

test('a definition is read back with its defaults, and apart from the options that made it', () => {
  const world = createGame()
  const tags = ['food']
  defineItem(world, 'bread', { weight: 0.5, tags })
  tags.push('weapon')
  expect(getItemDefinition(world, 'bread')).toEqual({
    name: 'bread',
    size: [1, 1],
    data: {},
    maxStack: 1,
    weight: 0.5,
    tags: ['food'],
    stats: {},
  })
  expect(getItemDefinition(world, 'food')).toBeUndefined()
})

test.each([
  ['gold', 'currency', true],
  ['key.cellar2', 'key.cellar', false],
  ['key.undefined', 'key', true],
  [7, 'key', false],
  ['key.undefined', undefined, false],
])('whether %s matches %s is %s', (item, tag, matches) => {
  expect(itemMatchesTag(createGame(), item as string, tag as string)).toBe(matches)
})

test('asking about an item that is not defined stores nothing', () => {
  const world = createGame()
  const ids = getItemIds(world)
  const lastTag = tagId(world, 'before')
  itemMatchesTag(world, 'never.seen', 'never')
  expect(tagId(world, 'after')).toBe(lastTag + 1)
  expect(getItemIds(world)).toEqual(ids)
})
