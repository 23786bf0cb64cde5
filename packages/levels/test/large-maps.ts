// Run by limits.test.ts in a process with a small heap. Prints what became of each map.

import { readLdtk, readTiled, type LevelResult } from '@bitplay/levels'
import { deflateSync } from 'node:zlib'

const SIZE = 'width="1" height="1" tilewidth="8" tileheight="8"'
const json = (rest: string) => `{"width":1,"height":1,"tilewidth":8,"tileheight":8,${rest}}`
const many = (item: string, count: number) => `${item},`.repeat(count - 1) + item
const things = (count: number, name = 'a') =>
  json(
    `"layers":[{"type":"objectgroup","name":"${name}","objects":[${many('{"x":0,"y":0,"width":4,"height":4}', count)}]}]`,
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
  'checkerboard at the limit': () => readTiled(painted('walls', 547, chequers)),
  caves: () => readTiled(painted('walls', 1000, (column, row) => chequers(Math.floor(column / 50), row))),
  starts: () => readTiled(painted('starts', 2000, chequers)),
  'unknown elements': () => readTiled(`<map ${SIZE}>${'<a/>'.repeat(1e6)}</map>`),
  'cells as elements': () =>
    readTiled(
      `<map ${SIZE}><layer name="walls" width="600" height="500"><data>${'<tile/>'.repeat(299_999)}<tile gid="1"/></data></layer></map>`,
    ),
  'empty objects': () => readTiled(json(`"layers":[${many('{}', 5e6)}]`)),
  objects: () => readTiled(things(300_000)),
  'objects at the limit': () => readTiled(things(100_000)),
  'doors at the limit': () => readTiled(things(100_000, 'doors')),
  entities: () => readLdtk(`{"layerInstances":[${many('{}', 5e6)}]}`),
}

for (const [name, read] of Object.entries(MAPS)) {
  const result = await read()
  console.log(
    `${name}: ${result.ok ? result.level.walls.length + result.level.objects.length + result.level.doors.length : result.reason}`,
  )
}
