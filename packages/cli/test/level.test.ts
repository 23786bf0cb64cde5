import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { NodeIO } from '@gltf-transform/core'
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions'
import { parseXml } from '@rgrove/parse-xml'
import { createEncoderModule } from 'draco3dgltf'
import { MeshoptEncoder } from 'meshoptimizer'
import { afterAll, describe, expect, test } from 'vitest'
import { map, objects, props, tiles } from '../../levels/test/maps.ts'
import { CUBE, glb, scene } from '../../levels/test/scenes.ts'
import { bitplay } from './bitplay.ts'

const KEEP = fileURLToPath(new URL('../../../docs/files/keep.tmx', import.meta.url))
const folder = mkdtempSync(join(tmpdir(), 'bitplay-cli-'))
afterAll(() => rmSync(folder, { recursive: true }))

function save(name, content) {
  const path = join(folder, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

const descendants = ({ children = [] }) =>
  children.flatMap((child) => (child.name ? [child, ...descendants(child)] : []))

async function draw(...args) {
  const { out, err } = await bitplay('level', ...args, '--svg')
  const all = descendants(parseXml(out.join('\n')))
  const layer = (id) => all.find(({ attributes }) => attributes.id === id)?.children.filter(({ name }) => name) ?? []
  return { all, err, layer: (id) => layer(id).map(({ attributes }) => ({ ...attributes })) }
}

const point = (name, x, y, more = {}) => ({ name, type: 'start', point: true, x, y, ...more })

/** A wall parts a from b, and a door a from d. Only a low wall lies between a and c. */
const rooms = (door = {}) =>
  map([
    tiles('walls', ['.#......', '-#......', '.#......', '##......', '........']),
    objects('things', [
      point('a', 8, 8),
      point('b', 40, 8),
      point('c', 8, 40),
      point('d', 104, 8),
      { name: 'gate', type: 'door', x: 70, y: 0, width: 4, height: 32, properties: props(door) },
    ]),
  ])

describe('the list', () => {
  test('is the one in the manual, for a map whose tileset is a file beside it', async () => {
    const manual = readFileSync(new URL('../../../docs/reference/command.md', import.meta.url), 'utf8')
    const out = /```text\n(.*?)\n```/s.exec(manual)[1].split('\n')
    expect(await bitplay('level', KEEP)).toEqual({ code: 0, out, err: [] })
  })

  test('has the first level of an LDtk project', async () => {
    expect(JSON.stringify(await bitplay('level', join(dirname(KEEP), 'crypt.ldtk')))).toContain('Crypt')
  })

  test('has what --name and --find ask for', async () => {
    const things = [
      point('me', 8, 8, { type: 'hero' }),
      point('box', 8, 8, { type: 'chest', properties: props({ loot: 'gold' }) }),
      point('hill', 8, 8, { type: 'capturePoint' }),
      point('banner', 8, 8, { type: 'flag', properties: props({ team: 'red' }) }),
      { name: 'pool', type: 'zone', width: 16, height: 16 },
    ]
    const args = [save('things.json', map([objects('things', things)])), '--name', 'hero=start']
    expect((await bitplay('level', ...args)).out).toContain('4 objects left to the game')
    args.push('--find', 'zone,chest', '--find', 'capturePoint, flag')
    const { out } = await bitplay('level', ...args)
    expect(out.filter((line) => line.startsWith('1 '))).toEqual([
      '1 start',
      '1 zone',
      '1 chest',
      '1 capture point',
      '1 flag',
    ])
    expect(out).toContain('  box at (8, 8, 0), loot "gold"')
    expect((await draw(...args)).layer('other')).toHaveLength(4)
  })

  test('has the warnings, which stay out of a drawing on standard output', async () => {
    const file = save('empty.gltf', JSON.stringify(scene([])))
    const warning = expect.stringMatching(/^warning: .*the scene is empty/)
    expect((await bitplay('level', file)).out).toContainEqual(warning)
    expect((await draw(file)).err).toContainEqual(warning)
  })

  test.each([KHRDracoMeshCompression, EXTMeshoptCompression])('has compressed solids: %#', async (extension) => {
    await MeshoptEncoder.ready
    const encoders = { 'draco3d.encoder': await createEncoderModule(), 'meshopt.encoder': MeshoptEncoder }
    const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders)
    const document = await io.readBinary(new Uint8Array(glb([{ name: 'Block', mesh: 0 }])))
    document.createExtension(extension).setRequired(true)
    const file = save('compressed.glb', await io.writeBinary(document))
    expect((await bitplay('level', file)).out).toContain('1 solid, with 12 triangles')
  })

  test('has the LDtk level that --level names, with the fields that --field does', async () => {
    const key = { __identifier: 'lockedWith', __type: 'String', __value: 'key.red' }
    const gate = {
      __identifier: 'Door',
      iid: 'gate',
      px: [0, 0],
      __pivot: [0, 0],
      width: 16,
      height: 4,
      fieldInstances: [key],
    }
    const layer = {
      __identifier: 'Things',
      __type: 'Entities',
      __gridSize: 16,
      __cWid: 4,
      __cHei: 4,
      entityInstances: [gate],
    }
    const size = { pxWid: 64, pxHei: 64 }
    save('world/Cellar.ldtkl', JSON.stringify({ identifier: 'Cellar', ...size, layerInstances: [layer] }))
    const levels = [
      { identifier: 'Hall', ...size, layerInstances: [] },
      { identifier: 'Cellar', ...size, layerInstances: null, externalRelPath: 'world/Cellar.ldtkl' },
    ]
    const file = save('world.ldtk', JSON.stringify({ jsonVersion: '1.5.3', defs: { layers: [] }, levels }))
    expect((await bitplay('level', file)).out[0]).toMatch(/^Hall: /)
    expect((await draw(file, '--level', 'Cellar', '--field', 'lockedWith=key')).layer('locked-door')).toHaveLength(1)
  })

  test('has the solids of a buffer in another folder', async () => {
    save('data/a cube.bin', CUBE)
    const buffers = [{ byteLength: CUBE.length, uri: '../data/a%20cube.bin' }]
    const file = save('scenes/cube.GLTF', JSON.stringify(scene([{ name: 'Block', mesh: 0 }], { buffers })))
    expect((await bitplay('level', file)).out).toContain('1 solid, with 12 triangles')
    const { layer } = await draw(file)
    expect([layer('floor').length, layer('wall').length]).toEqual([2, 4])
  })
})

describe('the drawing', () => {
  test.each([
    [{}, [[0, 2]]],
    [{ key: 'key.gate' }, [[0, 2]]],
    [
      { open: true },
      [
        [0, 2],
        [1, 3],
      ],
    ],
  ])('joins the starts that see each other, with a door of %j', async (door, pairs) => {
    const { layer } = await draw(save('rooms.json', rooms(door)))
    const at = layer('start')
    expect(layer('sight')).toEqual(pairs.map(([a, b]) => ({ x1: at[a].cx, y1: at[a].cy, x2: at[b].cx, y2: at[b].cy })))
  })

  test('lets a solid hide starts if it reaches their eyes', async () => {
    const starts = [-2, 2].map((x, i) => ({ name: `Start.${i}`, translation: [x, 0, 0.5] }))
    for (const [height, lines] of [
      [1.5, 1],
      [1.7, 0],
    ]) {
      const file = save(
        'block.gltf',
        JSON.stringify(scene([...starts, { name: 'Block', mesh: 0, scale: [1, height, 1] }])),
      )
      expect((await draw(file)).layer('sight')).toHaveLength(lines)
    }
  })

  test('has each thing in its place', async () => {
    const { layer } = await draw(save('rooms.json', rooms()))
    expect([layer('wall').length, layer('low-wall')]).toEqual([5, [{ points: '40,165 165,165 165,290 40,290' }]])
    expect(layer('start')[1]).toMatchObject({ cx: '352.5', cy: '102.5' })
    const [{ x1, y1, x2, y2 }] = layer('door')
    expect([x1, x2, Math.min(y1, y2), Math.max(y1, y2)]).toEqual(['602.5', '602.5', 40, 290])
  })

  test('goes into a file if one is named, and the list is printed', async () => {
    const picture = join(folder, 'keep.svg')
    expect(await bitplay('level', '--svg', picture, KEEP)).toEqual(await bitplay('level', KEEP))
    expect(readFileSync(picture, 'utf8')).toBe(`${(await bitplay('level', KEEP, '--svg')).out.join('\n')}\n`)
  })

  test('leaves sight out for too many starts, and says so', async () => {
    const starts = Array.from({ length: 501 }, (_, i) => point(`s${i}`, i, 0))
    const { all, layer } = await draw(save('many.json', map([objects('things', starts)])))
    expect([layer('start').length, layer('sight')]).toEqual([501, []])
    expect(all.find(({ name }) => name === 'text').text).toContain('more than 500 starts')
  })
})

test("users' text stays text", async () => {
  const text = '</text><b a="&amp;">é\u001b[2J\nx\u202e\uffff\ud800!'
  const shown = '</text><b a="&amp;">é\\u{1b}[2J\\u{a}x\\u{202e}\\u{ffff}\\u{d800}!'
  const things = [point(text, 8, 8), point('', 8, 8, { type: text })]
  const file = save('text.json', map([objects('things', things)], { properties: props({ name: text }) }))
  const { out } = await bitplay('level', file)
  expect(out.filter((line) => line.includes(shown))).toHaveLength(3)
  const { all } = await draw(file)
  expect(all.filter((element) => element.text === shown).map(({ name }) => name)).toEqual([
    'title',
    'circle',
    'title',
    'text',
    'text',
  ])
  expect((await bitplay('level', 'a\nb\u001b')).err).toEqual(['bitplay: a\\u{a}b\\u{1b}: there is no such file'])
})

test.each([
  [['levle'], 'there is no command "levle"'],
  [['constructor'], 'there is no command'],
  [['level'], 'one level file, but got 0'],
  [['level', KEEP, '--png'], "Unknown option '--png'; try bitplay level --help"],
  [['level', KEEP, '--svg', save('other.tmx', 'mine')], 'ends in .svg'],
  [['level', KEEP, '--svg', join(folder, 'no/folder.svg')], 'folder.svg'],
  [['level', KEEP, '--name', 'hero'], '--name takes LABEL=KIND'],
  [['level', KEEP, '--name', 'hero=begin'], 'a kind in --name must be one of "ignore"'],
  [['level', KEEP, '--find', 'zones'], 'a kind in --find must be one of "zone"'],
  [['level', KEEP, '--level', 'Cellar'], 'only for LDtk'],
  [['level', KEEP, '--field', 'key'], '--field takes YOURS=OURS'],
  [['level', folder], 'a folder'],
  [['level', save('blank.tmx', '')], 'blank.tmx'],
  [['level', save('cut.glb', 'glTF')], 'cut.glb'],
  [['level', save('alone.tmx', readFileSync(KEEP))], 'keep.tsj'],
])('a mistake gets one line and exit code 1: %#', async (args, message) => {
  expect(await bitplay(...args)).toEqual({ code: 1, out: [], err: [expect.stringContaining(message)] })
})

test.each([[[]], [['--help']], [['level', '-h']]])('%j gives help', async (args) => {
  const { code, out } = await bitplay(...args)
  expect([code, out.join()]).toEqual([0, expect.stringContaining('bitplay level FILE')])
})

const REAL = process.env.BITPLAY_LEVELS ?? ''
test.skipIf(!existsSync(REAL)).each([
  ['tosios-small.json', [], 4, 4],
  ['tosios-gigantic.json', [], 72, 532],
  ['sticker-knight/sandbox2.tmx', ['--name', 'hero=start'], 1, 0],
  ['Typical_TopDown_example.ldtk', ['--name', 'Player=start'], 1, 0],
  ['red_spawn_point.gltf', [], 1, 0],
])('draws the real file %s', async (file, flags, starts, sightLines) => {
  const { layer } = await draw(join(REAL, file), ...flags)
  expect([layer('start').length, layer('sight').length]).toEqual([starts, sightLines])
})
