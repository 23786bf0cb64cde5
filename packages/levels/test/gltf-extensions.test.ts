import { readGltf, type LevelSolid } from '@bitplay/levels'
import { vec3 } from 'gl-matrix'
import { expect, test } from 'vitest'
import { KEEP, readScene, scene } from './scenes.ts'

const START = { name: 'Start', translation: [50, 0, 0] }
const LIGHT = { KHR_lights_punctual: { light: 0 } }
const body = (fields: object) => ({ OMI_physics_body: fields })
const COLLIDER = body({ collider: { shape: 0 } })

function withShape(shape: object, nodes: object[] = [{ name: 'Shape', extensions: COLLIDER }]) {
  const extensions = { OMI_physics_shape: { shapes: [shape] }, OMI_collider: { colliders: [shape] } }
  return readScene(
    scene([...nodes, START] as never, { extensions, extensionsRequired: ['OMI_physics_shape', 'OMI_physics_body'] }),
  )
}

/** Positive only if the faces look outwards. */
function volumeOf({ vertices, indices }: LevelSolid): number {
  let sum = 0
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) =>
      [...vertices.subarray(indices[i + k] * 3, indices[i + k] * 3 + 3)].map((n) => n + 7),
    )
    sum += vec3.dot(a, vec3.cross([0, 0, 0], b, c)) / 6
  }
  return sum
}

test('cameras and lights are the game’s own, unless a class or the whole name says otherwise', async () => {
  const { level, warnings } = await readScene(
    scene([
      { name: 'StartCamera', camera: 0 },
      { name: 'Door light', extensions: LIGHT },
      { name: 'Spawns', children: [3] },
      { name: 'Sun', extensions: LIGHT },
      { name: 'Camera', camera: 0, extras: { class: 'start' } },
      { name: 'Spawn', camera: 0 },
    ]),
  )
  expect(level.objects.map(({ id }) => id)).toEqual(['StartCamera', 'Door light', 'Sun'])
  expect(level.starts.map(({ id }) => id)).toEqual(['Camera', 'Spawn'])
  expect(warnings).toEqual([expect.stringContaining('"Spawn": this camera is read as a start')])
})

test('what is hidden is only not drawn, and extensions that move nothing may be required', async () => {
  const hidden = KEEP.map((node) => ({ ...node, extensions: { KHR_node_visibility: { visible: false } } }))
  const extensionsRequired = [
    'KHR_node_visibility',
    'GODOT_single_root',
    'KHR_animation_pointer',
    'KHR_xmp',
    'EXT_texture_webp',
  ]
  expect(await readScene(scene(hidden, { extensionsRequired }))).toEqual(await readScene(scene(KEEP)))
})

test.each([
  [{ type: 'box' }, 0.5, 1],
  [{ type: 'box', box: { size: [1, 2, 3] } }, 1, 6],
  [{ type: 'box', size: [1, 2, 3] }, 1, 6],
  [{ type: 'box', extents: [1, 2, 3] }, 2, 48],
  [{ type: 'sphere', sphere: { radius: 2 } }, 2, 33.51],
  [{ type: 'capsule' }, 1, 1.309],
  [{ type: 'capsule', capsule: { radius: 1, height: 4 } }, 2, 10.47],
  [{ type: 'capsule', capsule: { radiusTop: 1, radiusBottom: 1, height: 4 } }, 3, 16.76],
  [{ type: 'cylinder', cylinder: { radius: 1, height: 4 } }, 2, 12.57],
  [{ type: 'cylinder', cylinder: { radiusTop: 0, radiusBottom: 1 } }, 1, 2.094],
  [{ type: 'convex', convex: { mesh: 0 } }, 1, 1],
  [{ type: 'trimesh', trimesh: { mesh: 0 } }, 1, 1],
  [{ type: 'mesh', mesh: 0 }, 1, 1],
])('the physics shape %j is a closed solid', async (shape, top, volume) => {
  const { level, warnings } = await withShape(shape)
  expect(level.bounds.max[1]).toBeCloseTo(top)
  expect(volumeOf(level.solids[0]) / volume).toBeGreaterThan(0.93)
  expect(volumeOf(level.solids[0]) / volume).toBeLessThan(1.001)
  expect(warnings).toEqual([])
})

test.each([
  [COLLIDER, body({ motion: { type: 'static' } }), 1, 0],
  [{ OMI_physics_shape: { shape: 0 } }, body({ type: 'kinematic' }), 1, 0],
  [{ OMI_collider: { collider: 0 } }, {}, 1, 0],
  [{ OMI_collider: { type: 'box' } }, {}, 1, 0],
  [body({ collider: { shape: -1 } }), {}, 0, 0],
  [body({ trigger: { shape: 0 } }), {}, 0, 0],
  [{ OMI_physics_shape: { shape: 0 } }, body({ type: 'trigger' }), 0, 0],
  [{ OMI_collider: { type: 'box', isTrigger: true } }, {}, 0, 0],
  [COLLIDER, body({ motion: { type: 'dynamic' } }), 0, 1],
])('%j under %j gives %d solids and %d warnings', async (extensions, above, solids, count) => {
  const { level, warnings } = await withShape({ type: 'box' }, [{ extensions: above, children: [1] }, { extensions }])
  expect([level.solids.length, warnings.length]).toEqual([solids, count])
})

test('a door is measured by its collider, and not by its trigger', async () => {
  const { level } = await withShape({ type: 'box', box: { size: [1, 2, 0.25] } }, [
    { name: 'Door', children: [1, 2] },
    { name: 'CollisionShape3D', translation: [0.5, 1, 0], extensions: COLLIDER },
    { name: 'Area3D', scale: [9, 9, 9], extensions: body({ trigger: { shape: 0 } }) },
  ])
  expect(level).toMatchObject({
    doors: [{ position: [0.5, 0, 0], size: { width: 1, height: 2, thickness: 0.25 } }],
    solids: [],
  })
})

test('a shape that is unknown or missing is refused by name', async () => {
  await expect(withShape({ type: 'torus' })).rejects.toThrow(/unsupported: node 0 "Shape", shape 0: .*"torus"/)
  await expect(readScene(scene([{ extensions: COLLIDER }]))).rejects.toThrow('node 0: the file has no shape 0')
})

test.each(['y', 'z'] as const)('a zone is its trigger, or its mesh however that is turned, with %s up', async (up) => {
  const shapes = [
    { type: 'box', box: { size: [2, 4, 6] } },
    { type: 'sphere', sphere: { radius: 0.75 } },
  ]
  const [box, ball] = [0, 1].map((shape) => body({ trigger: { shape } }))
  const nodes = [
    { name: 'Zone', children: [1] },
    { name: 'CollisionShape3D', translation: [0, 2, 0], extensions: box },
    { name: 'Round zone', extensions: ball },
    { name: 'Tipped zone', mesh: 0, rotation: [1, 0, 0, 1], scale: [2, 4, 6] },
    { name: 'Packed zone', rotation: [0, 1, 0, 3], children: [5] },
    { mesh: 0, scale: [10, 2, 1] },
    { name: 'CapturePoint', extensions: ball },
    START,
  ]
  const file = scene(nodes, { extensions: { OMI_physics_shape: { shapes } } })
  const { level, warnings } = await readScene(file, { up, find: ['zone', 'capturePoint'] })
  const at = (x: number, y: number, z: number, sign = -1) =>
    (up === 'y' ? [x, y, z] : [x, sign * z, y]).map((n): unknown => expect.closeTo(n, 4))
  expect(level).toMatchObject({
    zones: [
      { position: at(0, 2, 0), size: at(2, 4, 6, 1) },
      { radius: 0.75 },
      { position: at(1, -3, 2), size: at(2, 6, 4, 1) },
      { position: at(4.3, 1, -2.6), size: at(10, 2, 1, 1), yaw: expect.closeTo(Math.asin(0.6)) },
    ],
    capturePoints: [{ radius: 0.75 }],
    solids: [],
  })
  expect(warnings).toEqual([])
})

test.each([
  ['objects and lists', '{},'.repeat(3_500_000)],
  ['values', '0.5,'.repeat(7_000_000)],
])('too many %s are refused before they are parsed, unless they are text', async (what, filler) => {
  expect(await readGltf(`[${filler}`)).toMatchObject({
    reason: 'levels.too-large',
    message: expect.stringContaining(what),
  })
  expect((await readScene(scene(KEEP, { extras: `"${filler}` }))).warnings).toEqual([])
})
