import { hasRoom, isVisible } from '@bitplay/core'
import { describe, expect, test } from 'vitest'
import { map, objects, props, read, tiles, tileset, worldOf } from './maps.ts'

const corners = ({ outline }: { outline: readonly number[][] }) =>
  outline.map(([x, y]) => `${+x.toFixed(3) + 0},${+y.toFixed(3) + 0}`).sort()
const tmx = (properties: string) =>
  `<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
    <object id="1" type="start"><properties>
      <property name="tags" type="list"><item value="north"/><item value="roof"/></property></properties></object>
    <object id="2"><properties>${properties}</properties></object></objectgroup></map>`

describe('lists and classes', () => {
  test('a list is an array in both forms, at any depth', async () => {
    const xml = await read(
      tmx(`<property name="mixed" type="list"><item type="int" value="3"/><item type="object" value="1"/>
        <item type="object" value="0"/><item type="list"><item type="bool" value="true"/></item>
        <item type="class"><properties><property name="in" type="list"><item type="object" value="1"/></property></properties></item>
        </property>`),
    )
    const item = (type: string, value: unknown) => ({ type, value })
    const tags = { name: 'tags', ...item('list', [item('string', 'north'), item('string', 'roof')]) }
    const items = [
      item('int', 3),
      item('object', 1),
      item('object', 0),
      item('list', [item('bool', true)]),
      item('class', { in: [item('object', 1)] }),
    ]
    const list = [{ type: 'start', properties: [tags] }, { properties: [{ name: 'mixed', ...item('list', items) }] }]
    for (const level of [xml, await read(map([objects('', list)]))]) {
      expect(level.starts[0].tags).toEqual(['north', 'roof'])
      expect(level.objects[0].properties).toStrictEqual({ mixed: [3, 'start-1', null, [true], { in: ['start-1'] }] })
    }
  })

  test("a link in a class gives its target's id", async () => {
    const members = '<property name="to" type="object" value="1"/><property name="from" type="object" value="0"/>'
    const level = await read(tmx(`<property name="exit" type="class"><properties>${members}</properties></property>`))
    expect(level.objects[0].properties).toStrictEqual({ exit: { to: 'start-1' } })
  })
})

describe('walls', () => {
  const polyline = [
    [0, 0],
    [40, 0],
    [40, 0],
    [40, 40],
  ].map(([x, y]) => ({ x, y }))

  test('a polyline is a thin wall, closed at its bends and open between its ends', async () => {
    const world = await worldOf(map([objects('collision', [{ x: 10, y: 10, polyline }])]))
    expect(isVisible(world, [30, 0, 0], [30, 20, 0])).toBe(false)
    expect(isVisible(world, [60, 0, 0], [40, 20, 0])).toBe(false)
    expect(isVisible(world, [10, 50, 0], [45, 15, 0])).toBe(true)
    expect([hasRoom(world, [30, 12, 0], 1), hasRoom(world, [30, 11, 0], 1)]).toEqual([true, false])
  })

  test("a capsule has round ends, and a tile's shapes may be either", async () => {
    const shapes = objects('', [{ capsule: true, width: 16, height: 8 }, { polyline }])
    const world = await worldOf(
      map([tiles('ground', ['#'])], { tilesets: [tileset({ tiles: [{ id: 0, objectgroup: shapes }] })] }),
    )
    const free = [
      [0.5, 7.5],
      [4, 7.5],
      [12, 7.5],
      [15.5, 7.5],
      [15.5, 4],
      [40, 20],
    ].map((at) => hasRoom(world, [...at, 0], 0))
    expect(free).toEqual([true, false, false, true, false, false])
  })
})

describe('doors of tiles', () => {
  test('a block of them is one door', async () => {
    expect((await read(map([tiles('door', ['.##..#'])]))).doors).toMatchObject([
      { id: 'door-1-0', position: [32, 8, 0], facing: [0, 1, 0], size: { width: 32, thickness: 16 } },
      { id: 'door-5-0' },
    ])
  })

  test('other keys or a mere corner keep them apart, and another shape gets a warning', async () => {
    const tilesets = [tileset({ tiles: [{ id: 1, properties: props({ locked: true }) }] })]
    expect((await read(map([tiles('doors', ['#-.', '..-'])], { tilesets }))).doors).toHaveLength(3)
    const bent = await read(map([tiles('doors', ['##', '#.'])]))
    expect(bent.doors).toHaveLength(3)
    expect(bent.warnings[0]).toContain('3 tiles touch but are no rectangle')
  })
})

describe('isometric maps', () => {
  const iso = (layers: object[], set: object = {}) =>
    map(layers, {
      orientation: 'isometric',
      tilewidth: 64,
      tileheight: 32,
      tilesets: [tileset({ tilewidth: 64, tileheight: 96, ...set })],
    })

  test('cells are squares on the ground, where objects have their x and y', async () => {
    const level = await read(iso([tiles('walls', ['..', '.#']), objects('starts', [{ x: 70, y: 10 }])]))
    expect(level).toMatchObject({
      tileSize: 32,
      bounds: { min: [0, 0, 0], max: [256, 256, 0] },
      starts: [{ position: [70, 10, 0] }],
    })
    expect(corners(level.walls[0])).toEqual(['32,32', '32,64', '64,32', '64,64'])
  })

  test('offsets and rotations are those on the screen', async () => {
    const level = await read(iso([objects('starts', [{ rotation: 90 }], { offsetx: 32, offsety: 16 })]))
    // Right and down by (2, 1) turns into (-1, 2) on the screen, which is (1.5, 2.5) on the ground.
    expect(level.starts).toMatchObject([{ position: [32, 0, 0], yaw: expect.closeTo(Math.atan2(2.5, 1.5)) }])
  })

  test('a tall tile object stands on the cell above its origin', async () => {
    expect((await read(iso([objects('starts', [{ gid: 1, x: 64, y: 32 }])]))).starts[0].position).toEqual([
      expect.closeTo(48),
      expect.closeTo(16),
      0,
    ])
  })

  test("a tile's shapes give the same wall from its picture as from an isometric grid", async () => {
    const polygon = [
      [32, 64],
      [64, 80],
      [32, 96],
      [0, 80],
    ].map(([x, y]) => ({ x, y }))
    const grid = { orientation: 'isometric', width: 64, height: 32 }
    for (const [shape, more] of [
      [{ polygon }, {}],
      [{ width: 32, height: 32 }, { grid }],
    ]) {
      const level = await read(
        iso([tiles('ground', ['.#'])], { ...more, tiles: [{ id: 0, objectgroup: objects('', [shape]) }] }),
      )
      expect(corners(level.walls[0])).toEqual(['32,0', '32,32', '64,0', '64,32'])
    }
  })
})

describe('staggered and hexagonal maps', () => {
  const size = { width: 2, height: 2, tilewidth: 32, tileheight: 16, hexsidelength: 8 }
  test.each([
    ['staggered', 'y', 'odd', ['16,8', '48,8', '32,16', '64,16'], [80, 24]],
    ['staggered', 'x', 'even', ['16,16', '32,8', '16,32', '32,24'], [48, 40]],
    ['hexagonal', 'y', 'even', ['32,8', '64,8', '16,20', '48,20'], [80, 28]],
    ['hexagonal', 'x', 'odd', ['16,8', '36,16', '16,24', '36,32'], [52, 40]],
  ])('%s, with %s %s', async (orientation, staggeraxis, staggerindex, centres, max) => {
    const layout = { ...size, orientation, staggeraxis, staggerindex }
    const level = await read(map([tiles('starts', ['##', '##'])], layout))
    expect(level.starts.map(({ position }) => position.slice(0, 2).join())).toEqual(centres)
    expect(level.bounds).toEqual({ min: [0, 0, 0], max: [...max, 0] })

    // The cells leave no gap, also with odd sizes and at negative places.
    const chunks = [{ x: -6, y: -6, width: 12, height: 12, data: Array(144).fill(1) }]
    const odd = { ...layout, tilewidth: 33, tileheight: 17, hexsidelength: 6, infinite: true }
    const world = await worldOf(map([{ type: 'tilelayer', name: 'walls', chunks }], odd))
    for (let i = 0; i < 2500; i++)
      expect(hasRoom(world, [(i % 50) - 24.63, Math.floor(i / 50) - 24.71, 0], 0)).toBe(false)
  })

  test('a cell is a hexagon, and its flags turn its shapes by sixths', async () => {
    const layout = { orientation: 'hexagonal', hexsidelength: 8 }
    expect(corners((await read(map([tiles('walls', ['#'])], layout))).walls[0])).toEqual([
      '0,12',
      '0,4',
      '16,12',
      '16,4',
      '8,0',
      '8,16',
    ])
    const tilesets = [tileset({ tiles: [{ id: 0, objectgroup: objects('', [{ width: 8, height: 4 }]) }] })]
    const { walls } = await read(map([tiles('ground', ['#'], { data: [0x3000_0001] })], { ...layout, tilesets }))
    expect(corners(walls[0])).toEqual(['16,12', '16,16', '8,12', '8,16'])
  })
})
