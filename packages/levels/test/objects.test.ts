import { readGltf, readTiled } from '@bitplay/levels'
import { describe, expect, test } from 'vitest'
import { map, objects, props, read, tiles, tileset } from './maps.ts'
import { readScene, scene } from './scenes.ts'

const START = { type: 'start', x: 100 }
const NO_START = 'this level has no start and no respawn point'

describe('in a Tiled map', () => {
  test('an unclaimed object comes back whole, and without a warning', async () => {
    const properties = props({ sells: 'bread', Price_List: { bread: 2 }, open: 'at dawn', blank: '' })
    const baker = { name: 'baker', type: 'Shop', x: 32, y: 16, width: 32, height: 16, rotation: 90, properties }
    const layer = objects('folk', [START, baker], { offsetx: 8, properties: props({ Sells: 'air', town: 'Ely' }) })
    const level = await read(map([layer, tiles('floor', ['#'])]), { scale: 1 / 16, up: 'y' })
    expect(level.warnings).toEqual([])
    expect(level.objects).toEqual([
      {
        id: 'baker',
        name: 'baker',
        class: 'Shop',
        layer: 'folk',
        position: [2, 0, 2],
        yaw: -Math.PI / 2,
        size: [2, 0, 1],
        properties: { sells: 'bread', Price_List: { bread: 2 }, open: 'at dawn', town: 'Ely' },
      },
    ])
  })

  test('what is ignored or merely solid is listed, and what is called a wall is not', async () => {
    const chest = { id: 0, type: 'chest', objectgroup: objects('', [{ width: 8, height: 4 }]) }
    const path = [0, 30].map((x) => ({ x, y: -x / 3 }))
    const list = [{ gid: 1 }, { type: 'enemy spawn' }, { type: 'wall', width: 8, height: 8 }, { polyline: path }]
    const text = map([objects('things', list)], { tilesets: [tileset({ tiles: [chest] })] })
    const level = await read(text, { names: { 'enemy spawn': 'ignore' } })
    expect(level.walls).toHaveLength(2)
    expect(level.objects).toMatchObject([
      { id: 'object-1', class: 'chest', position: [8, -8, 0], size: [16, 16, 0] },
      { id: 'object-2', class: 'enemy spawn', size: [0, 0, 0] },
      { id: 'object-4', position: [15, -5, 0], size: [30, 10, 0] },
    ])
  })

  test("scenery never takes a door's id, and a link gives the id of what it points at", async () => {
    const links = [3, 4, 99].map((value) => ({ name: `to${value}`, type: 'object', value }))
    const door = { name: 'gate', type: 'door', width: 16, height: 4 }
    const list = [START, { name: 'gate', properties: links }, door, { properties: props({ id: 'bell' }) }]
    const level = await read(map([objects('things', list)]))
    expect([...level.doors, ...level.objects].map(({ id }) => id)).toEqual(['gate', 'gate-2', 'bell'])
    expect(level.objects[0].properties).toStrictEqual({ to3: 'gate', to4: 'bell' })
    expect(level.warnings).toEqual([])
  })

  test('properties have their stated types, in TMX too', async () => {
    const text = `<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object id="1"><properties>
      <property name="price" type="int" value="2"/><property name="code" value="007"/>
      <property name="open" type="bool" value="false"/>
      <property name="stock" type="class"><properties><property name="kg" type="float" value="1.5"/></properties></property>
      </properties></object></objectgroup></map>`
    expect((await read(text)).objects[0].properties).toEqual({ price: 2, code: '007', open: false, stock: { kg: 1.5 } })
    const quoted = map([objects('a', [{ properties: [{ name: 'price', type: 'float', value: '2.5' }] }])])
    expect((await read(quoted)).objects[0].properties).toEqual({ price: 2.5 })
  })

  test('a text object is listed, whatever it is called', async () => {
    const level = await read(map([objects('notes', [{ name: 'start', text: { text: 'Start here' } }])]))
    expect(level).toMatchObject({ starts: [], objects: [{ id: 'start' }] })
  })

  test('a map with nowhere to begin names the unclaimed classes, and a respawn point is somewhere', async () => {
    const list = [{ type: 'player' }, { type: 'gate' }, { type: 'gate' }, { name: 'tree' }]
    expect((await read(map([objects('a', list)]), { file: 'k.tmj' })).warnings).toEqual([
      expect.stringMatching(`^k.tmj: ${NO_START}.*the unclaimed classes are "player", "gate"$`),
    ])
    expect((await read(map([objects('a', [...list, { type: 'respawn' }])]))).warnings).toEqual([])
    const many = Array.from({ length: 12 }, (_, i) => ({ type: `npc${i}` }))
    expect((await read(map([objects('a', many)]))).warnings[0]).toMatch(/"npc9" and 2 more$/)
  })

  test('inherited properties count towards a limit at each object', async () => {
    const many = Array.from({ length: 2001 }, (_, i) => ({ name: `p${i}` }))
    const text = map([objects('a', many, { properties: many })])
    expect(await readTiled(text)).toMatchObject({ reason: 'levels.too-large' })
  })
})

describe('in a glTF file', () => {
  const QUARTER = [0, Math.SQRT1_2, 0, Math.SQRT1_2]

  test('a mesh with a class of its own is both an object and a solid', async () => {
    const extras = { class: 'shop', sells: ['bread'], tags: ['a', 'b'] }
    const file = scene([
      { name: 'Market', children: [1], translation: [1, 0, 0], extras: { town: 'Ely' } },
      { name: 'Stall.001', mesh: 0, translation: [0, 2, 3], rotation: QUARTER, scale: [4, 5, 6], extras },
      { name: 'Start', translation: [-9, 0, 0] },
    ])
    const { level, warnings } = await readScene(file, { up: 'z', scale: 10 })
    expect(warnings).toEqual([])
    expect(level.solids).toHaveLength(1)
    expect(level.objects).toEqual([
      expect.objectContaining({ id: 'Market', class: '', layer: '', size: [0, 0, 0] }),
      {
        id: 'Stall.001',
        name: 'Stall.001',
        class: 'shop',
        layer: 'Market',
        position: [10, -30, 20],
        yaw: expect.closeTo(Math.PI / 2),
        size: [40, 60, 50].map((side) => expect.closeTo(side)),
        properties: { class: 'shop', sells: ['bread'], tags: ['a', 'b'], town: 'Ely' },
      },
    ])
  })

  test("walls, groups of starts and a marker's plain parts are not listed", async () => {
    const file = scene([
      { name: 'Wall', mesh: 0 },
      { name: 'Starts', children: [2] },
      { name: 'Pad', children: [3, 4] },
      { name: 'Glow', mesh: 0 },
      { name: 'Torch', extras: { type: 'light' } },
    ])
    expect((await readScene(file)).level.objects.map(({ id }) => id)).toEqual(['Torch'])
  })

  test('an ignored mesh is measured without its buffer', async () => {
    const accessors = [{ componentType: 5121, normalized: true, min: [0, 0, 0], max: [255, 51, 0] }]
    const file = scene([{ name: 'Sky', mesh: 0 }], { accessors, buffers: [{ byteLength: 9, uri: 'gone.bin' }] })
    expect(await readGltf(JSON.stringify(file), { names: { sky: 'ignore' } })).toMatchObject({
      level: { objects: [{ id: 'Sky', size: [1, 0.2, 0] }], solids: [] },
      warnings: [expect.stringMatching(`^${NO_START}.*the unclaimed names are "Sky"$`)],
    })
  })
})
