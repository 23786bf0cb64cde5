import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'

test('with a heap of 256 MB, a large map gives a level or a refusal', { timeout: 180_000 }, () => {
  const script = fileURLToPath(new URL('large-maps.ts', import.meta.url))
  const output = execFileSync(process.execPath, ['--max-old-space-size=256', '--import', 'tsx', script], {
    encoding: 'utf8',
  })
  expect(output.trim().split('\n')).toEqual([
    'checkerboard: levels.too-large',
    'checkerboard at the limit: 288800',
    'caves: 10000',
    'starts: levels.too-large',
    'unknown elements: levels.too-large',
    'cells as elements: 1',
    'empty objects: levels.too-large',
    'objects: levels.too-large',
    'objects at the limit: 120000',
    'doors at the limit: 100000',
    'objects and walls, each of which would fit: levels.too-large',
    'an inherited list: levels.too-large',
    'tiles of a tileset: levels.too-large',
    'fractions: levels.too-large',
    'keys: levels.too-large',
    'meshes of their own: levels.too-large',
    'an embedded texture and a Greek name: 1',
    'entities: levels.too-large',
  ])
})
