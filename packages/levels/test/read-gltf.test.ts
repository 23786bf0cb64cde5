import { readFileSync } from 'node:fs'
import { readGltf } from '@bitplay/levels'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CUBE, glb, KEEP, readScene, scene } from './scenes.ts'

const QUARTER = [0, Math.SQRT1_2, 0, Math.SQRT1_2]
const EXTERNAL = { buffers: [{ byteLength: CUBE.length, uri: 'my%20keep.bin' }], images: [{ uri: 'wall.png' }] }
const FAR_START = { name: 'Start', translation: [-50, 0, 0] }
const near = (numbers: number[]): unknown[] => numbers.map((n) => expect.closeTo(n, 5))
const real = process.env.BITPLAY_LEVELS

test.skipIf(!real)("OMI's sample has one start, for red, and its pad is a solid", async () => {
  const { level, warnings } = await readScene(readFileSync(`${real}/red_spawn_point.gltf`))
  expect(level.starts).toEqual([{ id: 'RedSpawnPoint', position: [0, 0, 0], team: 'team.red' }])
  expect(level.solids.map(({ name }) => name)).toEqual(['RedFlatSpawnPoint'])
  expect(level.solids[0].indices).toHaveLength(36)
  expect(level.bounds).toEqual({ min: [-2.5, -0.375, -2.5], max: [2.5, 0, 2.5] })
  expect(warnings).toEqual([])
})

test.skipIf(!real)("Blender's file of respawn points has 17, and nothing solid", async () => {
  const { level, warnings } = await readScene(readFileSync(`${real}/respawnsReferences.glb`))
  expect(level.points).toHaveLength(17)
  expect([level.starts, level.solids, warnings]).toEqual([[], [], []])
})

test('names and extras place things, and only the rest is solid', async () => {
  const { level, warnings } = await readScene(scene(KEEP), { file: 'maps/keep.gltf' })
  expect(level).toMatchObject({
    name: 'keep',
    starts: [{ id: 'Spawn.001', position: [1, 0, 3], team: 'team.red' }],
    points: [{ id: 'Respawn', selectable: false }],
    pickups: [{ item: 'key.café' }],
    doors: [{ position: [0.5, 0, 0.0625], facing: [0, 0, 1], startLock: 'locked', node: { index: 2, name: 'Door' } }],
    solids: [{ name: 'Floor' }],
    bounds: { min: [-5, -1, -5], max: [5, 0, 5] },
  })
  expect(level.doors[0].size).toEqual({ width: 1, height: 2, thickness: 0.125 })
  expect(warnings).toEqual([])
})

test('a .glb, an outside buffer and untidy text give the same level, and no texture is asked for', async () => {
  const clean = await readScene(scene(KEEP))
  const asked: string[] = []
  const text = JSON.stringify(scene(KEEP), null, 1).replaceAll('\n', '\r\n').normalize('NFD')
  expect(await readScene(glb(KEEP))).toEqual(clean)
  expect(await readScene(scene(KEEP, EXTERNAL), { resolve: async (path) => (asked.push(path), CUBE) })).toEqual(clean)
  expect(await readScene(Buffer.from(`\uFEFF${text.replace('2.5', '"2.5"').replace('false', '"False"')}`))).toEqual(
    clean,
  )
  expect(asked).toEqual(['my keep.bin'])
})

test('transforms nest, and a group hands down its kind and properties', async () => {
  const file = scene([
    {
      name: 'Spawns',
      children: [1],
      rotation: QUARTER,
      scale: [2, 2, 2],
      translation: [0, 1, 0],
      extras: { team: 'Blue' },
    },
    { name: 'Empty', matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1], extras: { tags: ['a', 'b'] } },
  ])
  const start = { id: 'Empty', yaw: expect.closeTo(Math.PI / 2), team: 'team.blue', tags: ['a', 'b'] }
  expect((await readScene(file)).level.starts).toEqual([{ ...start, position: near([0, 1, -2]) }])
  expect((await readScene(file, { up: 'z', scale: 10 })).level.starts).toEqual([
    { ...start, position: near([0, 20, 10]) },
  ])
})

test('names maps other habits, and the extension alone makes the starts of a file that uses it', async () => {
  const nodes = [
    { name: 'Hero.002' },
    { name: 'Sky', children: [2] },
    { mesh: 0 },
    { mesh: 0, extras: { collides: 0 } },
  ]
  const names = { hero: 'start', sky: 'ignore' } as const
  expect((await readScene(scene(nodes), { names })).level).toMatchObject({ starts: [{ id: 'Hero.002' }], solids: [] })
  const marked = scene([...nodes, { name: 'Hill', extensions: { OMI_spawn_point: { team: 'Red Army', group: null } } }])
  expect((await readScene(marked, { names })).level.starts).toMatchObject([{ id: 'Hill', team: 'team.red-army' }])
})

test('a door hinges at its origin, however it is turned or mirrored, and its frame stays', async () => {
  const turns = fc.asyncProperty(
    fc.integer({ min: -180, max: 180 }),
    fc.constantFrom(2, -2),
    async (degrees, width) => {
      const half = (degrees * Math.PI) / 360
      const { level, warnings } = await readScene(
        scene([
          { name: 'DoorFrame', mesh: 0, children: [1] },
          { name: 'Door', translation: [4, 0, 7], children: [2] },
          { name: 'Door panel', mesh: 0, rotation: [0, Math.sin(half), 0, Math.cos(half)], scale: [width, 3, 0.02] },
          FAR_START,
        ]),
      )
      const [{ position, facing, size }] = level.doors
      expect(size).toEqual({
        width: expect.closeTo(2, 5),
        height: expect.closeTo(3, 5),
        thickness: expect.closeTo(0.02, 5),
      })
      expect(Math.hypot(position[0] - facing[2] - 4, position[2] + facing[0] - 7)).toBeCloseTo(0.01, 4)
      expect(level.doors).toHaveLength(1)
      expect(level.solids.map(({ name }) => name)).toEqual(['DoorFrame'])
      expect(warnings).toEqual([])
    },
  )
  await fc.assert(turns, { seed: 1, numRuns: 40 })
})

test('strips, strides, normalized numbers and sparse values are unpacked', async () => {
  const bytes = Uint8Array.of(0, 0, 0, 9, 255, 0, 0, 9, 0, 255, 0, 9, 0, 0, 0, 9, 3, 255, 255, 0)
  const sparse = { count: 1, indices: { bufferView: 1, componentType: 5121 }, values: { bufferView: 1, byteOffset: 1 } }
  const file = scene([{ mesh: 0 }], {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5 }] }],
    accessors: [{ bufferView: 0, componentType: 5121, normalized: true, count: 4, type: 'VEC3', sparse }],
    bufferViews: [
      { buffer: 0, byteLength: 16, byteStride: 4 },
      { buffer: 0, byteOffset: 16, byteLength: 4 },
    ],
    buffers: [{ byteLength: 20, uri: 'a.bin' }],
  })
  const [{ vertices, indices }] = (await readScene(file, { resolve: () => bytes })).level.solids
  expect(vertices.join('')).toBe('000100010110')
  expect(indices.join('')).toBe('012132')
})

test.each(['y', 'z'] as const)(
  'warnings name a buried start, a duplicate id and a lost key, with %s up',
  async (up) => {
    const nodes = [
      { name: 'Rock', mesh: 0, scale: [-2, 2, 2] },
      { name: 'Start', translation: [-1, 0, 1] },
      { name: 'Start', translation: [-1, 2, 1] },
      KEEP[2],
    ]
    expect((await readScene(scene(nodes), { up })).warnings).toEqual([
      'node 2 "Start": the id "Start" is a duplicate, so this one is "Start-2"',
      'node 1 "Start": this start is inside the solid "Rock"',
      'node 3 "Door": this door is locked, and no pickup in the level holds its key "key.café"',
    ])
  },
)

const COPIES = Array.from({ length: 200 }, () => ({ mesh: 0 }))
const HUGE = { accessors: [{ count: 1e6 }, { count: 3 }] }

test.each([
  [scene(KEEP, { extensionsRequired: ['KHR_accessor_float64'] }), /unsupported: k.gltf: .*float64.*without that/],
  [scene([{ name: 'A', children: [1] }, { children: [0] }]), /malformed: k.gltf, node 0 "A": .*cycle/],
  [scene(KEEP, EXTERNAL), /missing: k.gltf, node 0 "Floor".*"my keep.bin"/],
  [scene([{ ...KEEP[2], extras: { autoClose: 'soon' } }]), /bad-property: k.gltf, node 0 "Door": autoClose .*"soon"/],
  [scene(COPIES, HUGE), /too-large: .*node 10: .*vertices/],
  [scene(COPIES.map((_, i) => ({ children: i < 199 ? [i + 1] : [] }))), /too-large: .*128 nested/],
  [scene(KEEP, { bufferViews: [{ buffer: 0, byteLength: 100 }] }), /malformed: .*accessor 1: .*do not fit/],
  [glb(KEEP).subarray(0, -4), /malformed: .*cut short/],
  [{ layers: [] }, /not-a-map/],
])('a fault is refused with its place and cause: %#', async (file, message) => {
  await expect(readScene(file, { file: 'k.gltf' })).rejects.toThrow(message)
})

test.each([
  [
    { name: 'SpawnRoom', mesh: 0, scale: [20, 3, 20] },
    [],
    'read as a start, so its meshes, 20 m across, are not solids',
  ],
  [
    { name: 'Respawn area', children: [1] },
    [{ mesh: 0, scale: [9, 1, 9] }],
    'read as a point, so its meshes, 9 m across',
  ],
  [{ name: 'Wall_Doorway', mesh: 0, scale: [4, 3, 0.2] }, [], 'says both wall and door'],
])('scenery that is named like a marker gets a warning, and a class settles it: %j', async (node, children, cause) => {
  const options = { scale: 100 }
  expect((await readScene(scene([node, ...children, FAR_START]), options)).warnings).toEqual([
    expect.stringContaining(cause),
  ])
  const settled = await readScene(scene([{ ...node, extras: { class: 'wall' } }, ...children, FAR_START]), options)
  expect(settled).toMatchObject({
    level: { starts: [{ id: 'Start' }], points: [], doors: [], solids: [{}] },
    warnings: [],
  })
})

test('a damaged file never throws', async () => {
  const bytes = glb(KEEP)
  const damage = fc.asyncProperty(fc.nat(bytes.length - 1), fc.constantFrom(0, 45, 49, 57, 255), async (at, byte) => {
    const result = await readGltf(Uint8Array.from(bytes).fill(byte, at, at + 1))
    expect(result.ok ? result.level.name : result.reason).toMatch(/^level/)
  })
  await fc.assert(damage, { seed: 1, numRuns: 400 })
})
