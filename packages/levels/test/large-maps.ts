// Run by limits.test.ts in a process with a small heap. Prints what became of each map.

import { readGltf, readLdtk, readTiled, type LevelResult } from '@bitplay/levels'
import { deflateSync } from 'node:zlib'

const SIZE = 'width="1" height="1" tilewidth="8" tileheight="8"'
const json = (rest: string) => `{"width":1,"height":1,"tilewidth":8,"tileheight":8,${rest}}`
const many = (item: string, count: number) => `${item},`.repeat(count - 1) + item
const things = (count: number, name = 'a', more = '') =>
  json(
    `"layers":[{"type":"objectgroup","name":"${name}",${more}"objects":[${many('{"x":0,"y":0,"width":4,"height":4}', count)}]}]`,
  )

function painted(name: string, side: number, gid: (column: number, row: number) => number): string {
  const gids = new Uint32Array(side * side).map((_, i) => gid(i % side, Math.floor(i / side)))
  const data = deflateSync(gids, { level: 1 }).toString('base64')
  const layer = { type: 'tilelayer', name, width: side, height: side, encoding: 'base64', compression: 'zlib', data }
  return json(`"tilesets":[{"firstgid":1}],"layers":[${JSON.stringify(layer)}]`)
}

const chequers = (column: number, row: number) => (column + row) % 2
const MAPS: Record<string, () => Promise<LevelResult>> = {
  checkerboard: () => readTiled(painted('walls', 2000, chequers)),
  'checkerboard at the limit': () => readTiled(painted('walls', 760, chequers)),
  caves: () => readTiled(painted('walls', 1000, (column, row) => chequers(Math.floor(column / 50), row))),
  starts: () => readTiled(painted('starts', 2000, chequers)),
  'unknown elements': () => readTiled(`<map ${SIZE}>${'<a/>'.repeat(1e6)}</map>`),
  'cells as elements': () =>
    readTiled(
      `<map ${SIZE}><layer name="walls" width="600" height="500"><data>${'<tile/>'.repeat(299_999)}<tile gid="1"/></data></layer></map>`,
    ),
  'empty objects': () => readTiled(json(`"layers":[${many('{}', 5e6)}]`)),
  objects: () => readTiled(things(300_000)),
  'objects at the limit': () => readTiled(things(120_000)),
  'doors at the limit': () => readTiled(things(100_000, 'doors')),
  'objects and walls, each of which would fit': () =>
    readTiled(
      things(100_000).replace(
        '"layers":[',
        `"layers":[${JSON.stringify(JSON.parse(painted('walls', 700, chequers)).layers[0])},`,
      ),
    ),
  'an inherited list': () =>
    readTiled(things(2000, 'a', `"properties":[{"name":"a","type":"class","value":{"b":[${many('0', 50_000)}]}}],`)),
  'tiles of a tileset': () =>
    readTiled(json(`"layers":[],"tilesets":[{"firstgid":1,"tiles":[${many('{"id":1}', 660_000)}]}]`)),
  fractions: () => readTiled(json(`"layers":[],"a":["",${many('0.5', 12e6)}]`)),
  keys: () => readGltf(`{${Array.from({ length: 1.2e6 }, (_, i) => `"k${i}":0`).join()}}`),
  'meshes of their own': () => {
    const each = (item: (index: number) => unknown) => Array.from({ length: 75_000 }, (_, index) => item(index))
    return readGltf(
      JSON.stringify({
        asset: { version: '2.0' },
        nodes: each((mesh) => ({ mesh })),
        meshes: each((POSITION) => ({ primitives: [{ attributes: { POSITION } }] })),
        accessors: each(() => ({ componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] })),
      }),
    )
  },
  'an embedded texture and a Greek name': () =>
    readGltf(`{"asset":{"version":"2.0"},"nodes":[{"name":"Ω"}],"images":[{"uri":"${'A'.repeat(60e6)}"}]}`),
  entities: () => readLdtk(`{"layerInstances":[${many('{}', 5e6)}]}`),
}

for (const [name, read] of Object.entries(MAPS)) {
  const result = await read()
  console.log(
    `${name}: ${result.ok ? result.level.walls.length + result.level.objects.length + result.level.doors.length : result.reason}`,
  )
}
