import { expect, test } from 'vitest'
import { map, objects, read } from './maps.ts'
import { readScene, scene } from './scenes.ts'

async function sort(object: object, layer = 'things') {
  const level = await read(map([objects(layer, [{ width: 8, height: 4, ...object }])]))
  const list = (['starts', 'points', 'doors', 'objects'] as const).find((key) => level[key].length > 0)
  return [list, ...level.warnings.filter((warning) => !warning.includes('no start and'))]
}

test.each([
  ...['spawners', 'PlayerStart', 'playerstart', 'STARTPOS', 'spawnpoint2', 'starting point', 'p1start'].map((name) => [
    name,
    'starts',
  ]),
  ...['respawnpoint', 'playerrespawn'].map((name) => [name, 'points']),
  ...['frontdoor', 'Doorways', 'cellar_door'].map((name) => [name, 'doors']),
  ...['StartCamera', 'door switches', 'despawn', 'restart', 'indoors'].map((name) => [name, 'objects']),
])('%s is among the %s, with no warning', async (name, list) => {
  expect(await sort({ name })).toEqual([list])
})

test.each(['Starter Kit Sign', 'Buy trapdoor'])("an event called %s is the game's own", async (name) => {
  expect(await sort({ type: 'event', name })).toEqual(['objects'])
})

test('a word inside another gets a warning, as a name, a class or a layer', async () => {
  const warned = ['objects', expect.stringContaining('"trapdoor" is not read as a door')]
  expect(await sort({ name: 'trapdoor' })).toEqual(warned)
  expect(await sort({ type: 'trapdoor' })).toEqual(warned)
  expect(await sort({}, 'trapdoor')).toEqual(warned)
})

test('a name that only may be meant gets a warning, which names silences', async () => {
  const event = { type: 'event', name: 'Start the quest' }
  expect(await sort(event)).toEqual(['starts', expect.stringContaining('only its name makes this a start')])
  const list = [event, { name: 'trapdoor' }, { type: 'start' }]
  const { warnings } = await read(map([objects('a', list)]), { names: { event: 'ignore', trapdoor: 'ignore' } })
  expect(warnings).toEqual([])
})

test('glTF has the same words, and one warning for all copies', async () => {
  const names = ['Start', 'StartCamera', 'Starter.001', 'Starter.002']
  const { level, warnings } = await readScene(scene(names.map((name) => ({ name }))))
  expect(level.starts).toHaveLength(1)
  expect(warnings).toEqual([expect.stringContaining('"Starter" is not read as a start')])
})
