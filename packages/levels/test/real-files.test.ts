import { isVisible } from '@bitplay/core'
import { readLdtk, readTiled } from '@bitplay/levels'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { read, worldOf } from './maps.ts'

const folder = process.env.BITPLAY_LEVELS
const textOf = (file: string) => readFileSync(join(folder!, file), 'utf8')

describe.skipIf(!folder)('the files in BITPLAY_LEVELS', () => {
  test.each([
    { file: 'tosios-small.json', starts: 4, full: 93, low: 0, inSight: 4 },
    { file: 'tosios-gigantic.json', starts: 72, full: 404, low: 82, inSight: 532 },
  ])('$file has its known starts, walls and sight lines', async (known) => {
    const { starts, walls, warnings } = await read(textOf(known.file))
    const world = await worldOf(textOf(known.file))
    const pairs = starts.flatMap((a, i) => starts.slice(i + 1).map((b) => [a.position, b.position]))
    expect({
      file: known.file,
      starts: starts.length,
      full: walls.filter((wall) => wall.blocksSight).length,
      low: walls.filter((wall) => !wall.blocksSight).length,
      inSight: pairs.filter(([a, b]) => isVisible(world, a, b)).length,
    }).toEqual(known)
    expect(pairs.filter(([a, b]) => isVisible(world, b, a))).toHaveLength(known.inSight)
    expect(warnings).toEqual([])
  })

  test('sticker-knight has 103 objects, and a hero whose type is only in its template', async () => {
    const text = textOf('sticker-knight/sandbox2.tmx')
    const resolve = (path: string) => textOf(join('sticker-knight', path))
    const startsOf = async (...labels: string[]) => {
      const names = Object.fromEntries(labels.map((label) => [label, 'start' as const]))
      return (await read(text, { resolve, names })).starts
    }
    expect(await startsOf()).toEqual([])
    const plain = await read(text, { resolve })
    expect(plain.objects).toHaveLength(103)
    expect(plain.warnings).toEqual([expect.stringMatching(/no start.*"hero"/)])
    expect(await startsOf('hero')).toEqual([{ id: 'hero', position: [352, 368, 0] }])
    const layers = ['background', 'ground', 'castledeco', 'shading', 'light', 'game', 'above', 'bounds']
    expect(await startsOf(...layers)).toHaveLength(103)
  })

  test("LDtk's top-down example has 8 doors in 3 levels, 2 of them locked, and buttons that name doors", async () => {
    const text = textOf('Typical_TopDown_example.ldtk')
    const words = { names: { Player: 'start', Item: 'pickup' }, fields: { lockedWith: 'key', type: 'item' } } as const
    const levels = []
    for (const { identifier } of JSON.parse(text).levels) {
      const result = await readLdtk(text, { level: identifier, ...words })
      if (!result.ok) throw new Error(result.message)
      levels.push(result.level)
    }
    const doors = levels.flatMap((level) => level.doors)
    expect([levels.length, doors.length, doors.filter((door) => door.startLock === 'locked').length]).toEqual([3, 8, 2])
    expect(levels[0].starts).toMatchObject([{ position: [168, 168, 0] }])
    const collisions = JSON.parse(text).levels[0].layerInstances[2].intGridCsv
    expect(levels[0].walls).toHaveLength(collisions.filter(Boolean).length)
    const opened = expect.toBeOneOf(levels[0].doors.map(({ id }) => id))
    expect(levels[0].objects).toMatchObject([{ class: 'Button', properties: { targets: [opened] } }])
  })

  test('readTiled refuses a glTF file', async () => {
    expect(await readTiled(textOf('red_spawn_point.gltf'))).toMatchObject({ ok: false, reason: 'levels.unsupported' })
  })
})
