import { hasItem, itemCost } from '@bitplay/inventory'
import { readTiled } from '@bitplay/levels'
import { describe, expect, test } from 'vitest'
import { map, objects, props, read, tiles, tileset } from './maps.ts'

const door = (values: Record<string, unknown>) =>
  map([objects('things', [{ name: 'cellar', type: 'door', width: 32, height: 8, properties: props(values) }])])

describe('what things are', () => {
  const box = { width: 8, height: 4, properties: props({ item: 'gold' }) }
  test.each([
    ['things', { type: 'PlayerStart' }, 'starts'],
    ['things', { class: 'SPAWNPOINT' }, 'starts'],
    ['things', { name: 'sPaWn_2' }, 'starts'],
    ['Spawners', {}, 'starts'],
    ['spawns', { name: 'Respawn' }, 'points'],
    ['things', { name: 'ReSpawn' }, 'points'],
    ['respawn points', { name: 'spawn 1' }, 'points'],
    ['collisions', { name: 'spawn wall' }, 'walls'],
    ['collisions', { name: 'spawn door' }, 'doors'],
    ['pickups', { name: 'door key' }, 'pickups'],
    ['spawns', { name: 'by the door', point: true }, 'starts'],
    ['things', { properties: props({ collides: 'TRUE' }) }, 'walls'],
    ['collisions', { properties: props({ collides: false }) }, undefined],
    ['low', {}, undefined],
    ['outdoor', { name: 'restart', type: 'wallet' }, undefined],
    ['notes', { name: 'start', text: { text: 'Start here' } }, undefined],
  ])('on the layer %s, %j is among the %s', async (layer, object, list) => {
    const level = await read(map([objects(layer, [{ ...box, ...object }])]))
    const filled = (['starts', 'points', 'doors', 'pickups', 'walls'] as const).filter((key) => level[key].length > 0)
    expect(filled).toEqual(list ? [list] : [])
  })

  test('names add labels and override the built-in ones', async () => {
    const text = map([objects('things', [{ name: 'Hero 2' }, { type: 'enemy spawn' }]), tiles('rocks', ['#'])])
    const { starts, walls } = await read(text, { names: { hero: 'start', 'Enemy Spawn': 'ignore', rocks: 'lowWall' } })
    expect(starts.map(({ id }) => id)).toEqual(['Hero 2'])
    expect(walls).toMatchObject([{ blocksSight: false }])
  })

  test('a tile layer called walls is only a picture beside a collision layer', async () => {
    expect((await read(map([tiles('walls', ['###'])]))).walls).toHaveLength(3)
    expect((await read(map([tiles('walls', ['###']), tiles('collision', ['#..'])]))).walls).toHaveLength(1)
  })

  test.each([{ type: 'half' }, { type: 'Low' }, { class: 'fence' }, { properties: props({ blocksSight: 'false' }) }])(
    'a wall with %j is low',
    async (object) => {
      const { walls } = await read(map([objects('walls', [{ width: 8, height: 8, ...object }])]))
      expect(walls).toMatchObject([{ blocksSight: false }])
    },
  )
})

describe('where things are', () => {
  test('offsets add up through groups, and a tile counts by its centre', async () => {
    const group = { type: 'group', name: 'spawns', offsetx: 100, layers: [tiles('a', ['..', '.#'], { offsety: 3 })] }
    expect((await read(map([group]))).starts).toEqual([{ id: 'start-1-1', position: [124, 27, 0] }])
  })

  test('a rectangle turns about its top left corner, and a tile object about its anchor', async () => {
    const shape = { x: 40, y: 40, width: 16, height: 8, rotation: 90 }
    const layers = [objects('starts', [shape, { ...shape, gid: 0x8000_0001 }])]
    expect((await read(map(layers))).starts).toMatchObject([
      { position: [36, 48, 0], yaw: Math.PI / 2 },
      { position: [44, 48, 0] },
    ])
    const centred = await read(map(layers, { tilesets: [tileset({ objectalignment: 'center' })] }))
    expect(centred.starts[1].position).toEqual([40, 40, 0])
  })

  test('scale and up lay the map on the ground', async () => {
    const level = await read(map([objects('starts', [{ x: 32, y: 48, rotation: 90 }])]), { scale: 1 / 16, up: 'y' })
    expect(level).toMatchObject({
      tileSize: 1,
      bounds: { max: [8, 0, 8] },
      starts: [{ position: [2, 0, 3], yaw: -Math.PI / 2 }],
    })
  })

  test('base64, flip flags and chunks give the same walls as a plain list', async () => {
    const plain = await read(map([tiles('collision', ['#-'])]))
    const data = Buffer.from([1, 0, 0, 0x90, 2, 0, 0, 0x60]).toString('base64')
    const packed = await read(map([tiles('collision', ['..'], { data, encoding: 'base64' })]))
    const chunks = [{ x: -1, y: 0, width: 3, height: 1, data: [0, 1, 2] }]
    const infinite = await read(map([{ type: 'tilelayer', name: 'collision', chunks }], { infinite: true }))
    expect(packed.walls).toEqual(plain.walls)
    expect(infinite).toMatchObject({ walls: plain.walls, bounds: { min: [-16, 0, 0], max: [32, 16, 0] } })
  })

  test("a tile's collision shapes flip with it, the diagonal first", async () => {
    const tilesets = [tileset({ tiles: [{ id: 0, objectgroup: objects('', [{ width: 8, height: 4 }]) }] })]
    const { walls } = await read(map([tiles('ground', ['#'], { data: [0xa000_0001] })], { tilesets }))
    expect(walls[0].outline.map(String).sort()).toEqual(['12,0,0', '12,8,0', '16,0,0', '16,8,0'])
  })

  test('a square door runs between its walls', async () => {
    const between = async (walls: string[]) =>
      (await read(map([tiles('collision', walls), tiles('doors', ['...', '.#.', '...'])]))).doors[0].facing
    expect(await between(['...', '#.#', '...'])).toEqual([0, 1, 0])
    expect(await between(['.#.', '...', '.#.'])).toEqual([1, 0, 0])
  })
})

describe('properties', () => {
  test('a door takes its key, lock and motion', async () => {
    const { doors } = await read(
      door({ key: 'key.cellar', consumeKey: true, autoClose: 3, motion: 'slide', duration: 0.5 }),
    )
    expect(doors).toEqual([
      {
        id: 'cellar',
        position: [16, 4, 0],
        facing: [0, 1, 0],
        size: { width: 32, height: 32, thickness: 8 },
        motion: { kind: 'slide', duration: 0.5 },
        autoCloseDelay: 3,
        startLock: 'locked',
        keyConditions: [hasItem('key.cellar')],
        keyCosts: [itemCost('key.cellar')],
      },
    ])
  })

  test('a key does not lock a door that starts open', async () => {
    const [gate] = (await read(door({ key: 'key.cellar', open: true }))).doors
    expect(gate.startOpen).toBe(true)
    expect(gate.startLock).toBeUndefined()
    expect(gate.keyConditions).toEqual([hasItem('key.cellar')])
  })

  test("a layer's id and name are not handed down", async () => {
    const layer = objects('respawns', [{ name: 'hall' }], { properties: props({ id: 'upstairs', name: 'Upstairs' }) })
    expect((await read(map([layer]))).points).toEqual([{ id: 'hall', position: [0, 0, 0] }])
  })

  test("an autoClose left at the editor's 0 means never", async () => {
    expect(await read(door({ autoClose: 0 }))).toEqual(await read(door({})))
  })

  test('untidy typing gives the same level', async () => {
    const untidy = door({ Locked: 'True', auto_close: ' 2.5 ', motion: 'Slide', key: '' }).replaceAll(',"', ',\r\n"')
    expect(await read(`\uFEFF${untidy}`)).toEqual(await read(door({ lock: 'locked', autoClose: 2.5, motion: 'slide' })))
  })

  test("an object's properties beat its tile's, and those its layer's, in the old forms too", async () => {
    const tilesets = [
      tileset({ tiles: { 0: { type: 'respawn' } }, tileproperties: { 0: { team: 'Blue', tags: 'a, b.c' } } }),
    ]
    const list = [{ gid: 1, name: 'Cafe\u0301', properties: { team: 'Red' } }, { gid: 1 }]
    const { points } = await read(
      map([objects('things', list, { properties: { team: 'x', selectable: 'false' } })], { tilesets }),
    )
    expect(points).toMatchObject([
      { id: 'Caf\u00e9', team: 'team.red', tags: ['a', 'b.c'], selectable: false },
      { id: 'point-2', team: 'team.blue' },
    ])
  })

  test("the level's name comes from the option, the map or the file", async () => {
    const named = map([], { properties: props({ name: 'keep' }) })
    expect((await read(named, { name: 'mine' })).name).toBe('mine')
    expect((await read(named, { file: 'a.json' })).name).toBe('keep')
    expect((await read(map([]), { file: 'maps\\yard.tmj' })).name).toBe('yard')
  })
})

describe('faults', () => {
  const bowTie = [
    { x: 0, y: 0 },
    { x: 8, y: 8 },
    { x: 8, y: 0 },
    { x: 0, y: 8 },
  ]
  const nested = Array.from({ length: 40 }).reduce<object>(
    (layer) => ({ type: 'group', layers: [layer] }),
    tiles('a', ['.']),
  )
  test.each([
    ['bad-property', 'keep.json, layer "things", object 1 "cellar": autoClose must be', door({ autoClose: 'soon' })],
    ['bad-property', 'got "1,5"', door({ duration: '1,5' })],
    ['bad-property', 'disagree', door({ lock: 'locked', locked: false })],
    ['bad-property', 'got 1e+300', door({ autoClose: 1e300 })],
    ['bad-property', 'not degrees', map([objects('starts', [{ properties: props({ yaw: 90 }) }])])],
    ['not-a-map', 'empty', ' '],
    ['not-a-map', 'not valid JSON', '{"layers": ['],
    ['not-a-map', 'no layers', '{"name": "x"}'],
    ['not-a-map', 'not valid XML', '<?xml version="1.0"?>\n<map version="1.10">'],
    ['unsupported', 'glTF', '{"asset": {"version": "2.0"}}'],
    ['unsupported', 'oblique', map([], { orientation: 'oblique' })],
    ['unsupported', 'readLdtk', '{"jsonVersion": "1.5.3"}'],
    ['malformed', 'hexsidelength', map([], { orientation: 'hexagonal', hexsidelength: 17 })],
    ['missing', 'tileset "a.tsj"', map([], { tilesets: [{ firstgid: 1, source: 'a.tsj' }] })],
    ['missing', 'object 1: the template "a.tx"', map([objects('a', [{ template: 'a.tx' }])])],
    [
      'unsupported',
      'layer "a": the compression "lzma"',
      map([tiles('a', ['.'], { data: 'eJw=', compression: 'lzma' })]),
    ],
    ['malformed', 'crosses itself', map([objects('walls', [{ polygon: bowTie }])])],
    ['malformed', 'asks for 2 tiles', map([tiles('a', ['..'], { data: [0] })])],
    ['malformed', 'data[0]', map([tiles('a', ['.'], { data: [-1] })])],
    ['malformed', 'x must be', map([objects('a', [{ x: null }])])],
    ['too-large', 'groups', map([nested])],
  ])('refuses as %s, saying %s', async (reason, words, text) => {
    expect(await readTiled(text, { file: 'keep.json' })).toEqual({
      ok: false,
      reason: `levels.${reason}`,
      message: expect.stringContaining(words),
    })
  })

  test('a bad option rejects with its name', async () => {
    await expect(readTiled(map([]), { scale: 0 })).rejects.toThrow('scale must be')
    await expect(readTiled(map([]), { names: { start: 'hero' } } as never)).rejects.toThrow('{ hero: "start" }')
  })

  test('warns of a buried start, a duplicate id, an empty pickup and a key that is nowhere', async () => {
    const locked = (key: string) => ({ type: 'door', x: 64, width: 16, height: 4, properties: props({ key }) })
    const list = [
      { name: 'spawn', x: 8, y: 8 },
      { name: 'spawn', x: 40 },
      { type: 'pickup', x: 40 },
      { type: 'pickup', x: 40, properties: props({ item: 'key.cellar.spare' }) },
      locked('key.cellar'),
      locked('key.attic'),
    ]
    expect((await read(map([tiles('collision', ['#']), objects('a', list)]))).warnings).toEqual([
      'layer "a", object 1 "spawn": this start is inside a wall',
      'layer "a", object 2 "spawn": the id "spawn" is a duplicate, so this one is "spawn-2"',
      'layer "a", object 3: this pickup is left out, as it has no item property',
      'layer "a", object 6: this door is locked, and no pickup in the level holds its key "key.attic"',
    ])
  })
})
