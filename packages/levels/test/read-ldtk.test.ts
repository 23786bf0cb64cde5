import { hasItem } from '@bitplay/inventory'
import { readLdtk, type LdtkOptions } from '@bitplay/levels'
import { describe, expect, test, vi } from 'vitest'

const field = (__identifier: string, __type: string, __value: unknown) => ({ __identifier, __type, __value })
const entity = (__identifier: string, iid: string, px: number[], fieldInstances: object[] = [], more = {}) => ({
  __identifier,
  iid,
  px,
  width: 16,
  height: 16,
  __pivot: [0.5, 1],
  fieldInstances,
  ...more,
})
const entities = (entityInstances: object[], more = {}) => ({
  __identifier: 'Entities',
  __type: 'Entities',
  __gridSize: 16,
  entityInstances,
  ...more,
})
const intGrid = (__identifier: string, intGridCsv: unknown[], more = {}) => ({
  __identifier,
  __type: 'IntGrid',
  __gridSize: 8,
  __cWid: intGridCsv.length,
  __cHei: 1,
  layerDefUid: 1,
  intGridCsv,
  ...more,
})
const level = (identifier: string, layerInstances: object[] | null, more = {}) => ({
  identifier,
  iid: `iid-${identifier}`,
  worldX: 100,
  worldY: 200,
  pxWid: 64,
  pxHei: 32,
  layerInstances,
  ...more,
})
const VALUES = [
  ['fence', 2],
  ['stone', 1, 7],
  ['grass', 3],
  ['door', 4],
].map(([identifier, value, groupUid = 0]) => ({ identifier, value, groupUid }))
const defs = { layers: [{ uid: 1, intGridValues: VALUES, intGridValuesGroups: [{ uid: 7, identifier: 'Walls' }] }] }
const project = (levels: object[], more = {}) => ({ jsonVersion: '1.5.3', defs, levels, worlds: [], ...more })
const START = entity('PlayerStart', 's', [40, 32])

async function read(file: object, options?: LdtkOptions) {
  const result = await readLdtk(JSON.stringify(file), options)
  if (!result.ok) throw new Error(`${result.reason}: ${result.message}`)
  return { ...result.level, warnings: result.warnings }
}

describe('cells', () => {
  test("a value's identifier or group says what it is, on its layer's own grid", async () => {
    const terrain = intGrid('Terrain', [1, 2, 3, 0, 4, 4], { __pxTotalOffsetY: 4 })
    expect(await read(project([level('Hall', [entities([START]), terrain])]))).toMatchObject({
      name: 'Hall',
      tileSize: 8,
      bounds: { min: [0, 0, 0], max: [64, 32, 0] },
      walls: [
        {
          blocksSight: true,
          outline: [
            [0, 4, 0],
            [8, 4, 0],
            [8, 12, 0],
            [0, 12, 0],
          ],
        },
        { blocksSight: false },
      ],
      doors: [{ position: [40, 8, 0], size: { width: 16 } }],
      warnings: [],
    })
  })

  test('on a collision layer every value is a wall, unless names says otherwise', async () => {
    const file = project([level('Hall', [intGrid('Collisions', [1, 3])])])
    expect((await read(file)).walls).toHaveLength(2)
    expect((await read(file, { names: { grass: 'ignore' } })).walls).toHaveLength(1)
  })

  test('tiles are pictures, except on a collision layer', async () => {
    const painted = (name: string) =>
      project([level('Hall', [intGrid(name, [0, 0], { __type: 'Tiles', gridTiles: [{ px: [8, 0] }] })])])
    expect((await read(painted('Walls'))).walls).toEqual([])
    expect((await read(painted('Collision'))).walls[0].outline[0]).toEqual([8, 0, 0])
  })
})

describe('entities', () => {
  test('one stands at its middle, whatever its pivot, and its id is its iid', async () => {
    const file = project([level('Hall', [entities([START], { __pxTotalOffsetX: 2 })])])
    expect((await read(file)).starts).toEqual([{ id: 's', position: [42, 24, 0] }])
    expect(await read(file, { origin: 'world', scale: 0.5, up: 'y' })).toMatchObject({
      starts: [{ position: [71, 0, 112] }],
      bounds: { min: [50, 0, 100], max: [82, 0, 116] },
    })
  })

  test('fields become properties, with points as positions and references as ids', async () => {
    const to = (entityIid: string, name = 'Hall') => ({ entityIid, levelIid: `iid-${name}` })
    const lever = entity(
      'Lever',
      'l',
      [8, 16],
      [
        field('targets', 'Array<EntityRef>', [to('d'), null, to('x', 'Yard')]),
        field('path', 'Array<Point>', [{ cx: 1, cy: 2 }]),
        field('kind', 'LocalEnum.Kind', 'Rusty'),
        field('unset', 'Point', null),
      ],
    )
    const door = entity('Door', 'd', [8, 16], [field('id', 'String', 'gate'), field('key', 'String', null)])
    const hall = level('Hall', [entities([lever, door])], { fieldInstances: [field('exit', 'EntityRef', to('l'))] })
    const { objects, properties } = await read(project([hall, level('Yard', [])]))
    expect(objects).toMatchObject([{ id: 'l', class: 'Lever', layer: 'Entities', size: [16, 16, 0] }])
    expect(objects[0].properties).toStrictEqual({
      targets: ['gate', null, { level: 'Yard', iid: 'x' }],
      path: [[24, 40, 0]],
      kind: 'Rusty',
    })
    expect(properties).toEqual({ exit: 'l' })
  })

  test("a key in a field of the game's own gets a warning, until fields names it", async () => {
    const file = project([
      level('Hall', [entities([START, entity('Door', 'd', [0, 0], [field('lockedWith', 'LocalEnum.Item', 'KeyA')])])]),
    ])
    expect((await read(file)).warnings).toEqual([expect.stringContaining('fields: { lockedWith: "key" }')])
    expect((await read(file, { fields: { LockedWith: 'key' } })).doors).toMatchObject([
      { keyConditions: [hasItem('KeyA')] },
    ])
  })

  test('zones, chests, capture points and flags are found', async () => {
    const list = [
      entity('Trigger', 'z', [0, 0], [], { width: 48 }),
      entity('Chest', 'c', [0, 0], [field('loot', 'LocalEnum.Loot', 'Rare')]),
      entity('Capture_point', 'p', [0, 0], [], { width: 64 }),
      entity('Flag', 'f', [0, 0], [field('team', 'LocalEnum.Team', 'Red')]),
    ]
    expect(
      await read(project([level('Hall', [entities(list)])]), { find: ['zone', 'chest', 'capturePoint', 'flag'] }),
    ).toMatchObject({
      zones: [{ size: [48, 16, 64] }],
      chests: [{ loot: 'Rare' }],
      capturePoints: [{ radius: 32 }],
      flags: [{ team: 'team.red' }],
    })
  })
})

describe('projects', () => {
  const hall = level('Hall', [entities([START]), intGrid('Terrain', [1])])
  const split = project([
    level('Yard', null, { externalRelPath: 'a/Yard.ldtkl' }),
    level('Hall', null, { externalRelPath: 'a\\Hall.ldtkl' }),
  ])

  test('only the chosen level file is asked for, and gives what an embedded level does', async () => {
    const resolve = vi.fn(() => Buffer.from(`\ufeff${JSON.stringify(hall)}`))
    expect(await read(split, { level: 'Hall', resolve })).toEqual(await read(project([hall])))
    expect(resolve.mock.calls).toEqual([['a/Hall.ldtkl']])
    await expect(read(split, { resolve })).rejects.toThrow('another level than "Yard"')
  })

  test('a level file alone is read, with a warning that its values have no names', async () => {
    expect(await read(hall)).toMatchObject({
      starts: [{ id: 's' }],
      walls: [],
      warnings: [expect.stringContaining('only the project')],
    })
  })

  test('several worlds may each have a level of one name, and a linear one lines its levels up', async () => {
    const worlds = ['Over', 'Under'].map((identifier) => ({
      identifier,
      worldLayout: 'LinearHorizontal',
      levels: [level('Yard', []), hall],
    }))
    const file = project([], { worlds })
    expect((await read(file, { level: 'Under/Hall', origin: 'world' })).bounds.min).toEqual([64, 0, 0])
    await expect(read(file, { level: 'Hall' })).rejects.toThrow('choose from "Over/Hall", "Under/Hall"')
  })

  const withLayer = (layer: object) => project([level('Hall', [layer])])
  test.each([
    ['not-a-map', 'neither an LDtk project', { name: 'x' }],
    ['unsupported', 'readTiled', { layers: [] }],
    ['unsupported', 'before 0.8', withLayer(intGrid('A', [], { intGridCsv: undefined, intGrid: [] }))],
    ['missing', 'the level file "a/Yard.ldtkl" is missing: give readLdtk a resolve', split],
    ['malformed', 'no levels', project([])],
    ['malformed', 'level "Hall", layer "A": its size asks for 2 cells', withLayer(intGrid('A', [1], { __cHei: 2 }))],
    ['malformed', 'intGridCsv[0]', withLayer(intGrid('A', ['x']))],
    ['malformed', 'px must be', withLayer(entities([entity('A', 'a', [1])]))],
    [
      'bad-property',
      'entity "Door" at 1, 2: autoClose',
      withLayer(entities([entity('Door', 'a', [1, 2], [field('auto_close', 'String', 'soon')])])),
    ],
    ['too-large', 'tiles', withLayer(intGrid('A', [], { __cWid: 1e6, __cHei: 1e6 }))],
  ])('refuses as %s, saying %s', async (reason, words, file) => {
    expect(await readLdtk(JSON.stringify(file))).toEqual({
      ok: false,
      reason: `levels.${reason}`,
      message: expect.stringContaining(words),
    })
  })
})
