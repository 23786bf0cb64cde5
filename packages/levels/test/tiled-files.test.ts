import { readTiled } from '@bitplay/levels'
import { deflateSync, gzipSync } from 'node:zlib'
import { describe, expect, test, vi } from 'vitest'
import { map, objects, props, read, tiles } from './maps.ts'
import { glb, KEEP } from './scenes.ts'
import { zstdFrame } from './tiled-forms.ts'

const tmx = (content: string, more = '') =>
  `<map width="2" height="1" tilewidth="16" tileheight="16" ${more}>${content}</map>`
const refusal = (reason: string, words: string) => ({
  ok: false,
  reason: `levels.${reason}`,
  message: expect.stringContaining(words),
})

describe('TMX', () => {
  test('an unpainted layer of an infinite map is empty', async () => {
    const layer = '<layer name="walls" width="30" height="20"><data encoding="csv"/></layer>'
    expect((await read(tmx(layer, 'infinite="1"'))).walls).toEqual([])
  })

  test('a tile object turns about the origin that its tileset gives it', async () => {
    const { starts } = await read(
      tmx(`<tileset firstgid="1" objectalignment="topright"><tile id="0" class="start"><image width="8" height="4"/></tile></tileset>
        <group offsetx="100"><objectgroup offsety="10"><object gid="2147483649" rotation="90"/></objectgroup></group>`),
    )
    expect(starts[0].position).toEqual([expect.closeTo(98), expect.closeTo(6), 0])
  })

  test.each(['utf8', 'utf16le', 'latin1'] as const)('bytes in %s keep their accents', async (encoding) => {
    const head = encoding === 'latin1' ? '<?xml version="1.0" encoding="ISO-8859-1"?>' : '\ufeff'
    const text = head + tmx('<objectgroup><object name="entrée" type="start"/></objectgroup>')
    expect(await readTiled(Buffer.from(text, encoding))).toMatchObject({ level: { starts: [{ id: 'entrée' }] } })
  })

  test('bytes in big-endian UTF-16 and in a declared Shift JIS keep their letters', async () => {
    const [before, after] = tmx('<objectgroup><object name="*" type="start"/></objectgroup>').split('*')
    const utf16 = Buffer.from(`\ufeff${before}門${after}`, 'utf16le').swap16()
    const shiftJis = Buffer.from(`<?xml version='1.0' encoding='Shift_JIS'?>${before}\x96\xe5${after}`, 'latin1')
    expect(await readTiled(utf16)).toMatchObject({ level: { starts: [{ id: '門' }] } })
    expect(await readTiled(shiftJis)).toMatchObject({ level: { starts: [{ id: '門' }] } })
  })

  test('bytes in an undeclared legacy encoding are refused, not misread', async () => {
    const bytes = Buffer.from(tmx('<objectgroup name="entrée"/>'), 'latin1')
    expect(await readTiled(bytes)).toMatchObject(refusal('not-a-map', 'save the map as UTF-8'))
  })

  const key = '<properties><property name="key" type="object" value="12"/></properties>'
  test.each([
    ['not-a-map', 'not valid XML', '<map><layer></map>'],
    ['not-a-map', 'a Tiled tileset, not a map', '<tileset/>'],
    ['unsupported', 'oblique', tmx('', 'orientation="oblique"')],
    ['malformed', 'layer "a", object 4: x must', tmx('<objectgroup name="a"><object id="4" x="1,5"/></objectgroup>')],
    ['malformed', 'data[1]', tmx('<layer width="2" height="1"><data encoding="csv">1,</data></layer>')],
    ['bad-property', 'key must be', tmx(`<objectgroup><object type="door">${key}</object></objectgroup>`)],
    ['too-large', 'inside each other', tmx('<group>'.repeat(200) + '</group>'.repeat(200))],
    ['too-large', 'inside each other', tmx('<group>'.repeat(50_000) + '</group>'.repeat(50_000))],
  ])('is refused as %s: %s', async (reason, words, text) => {
    expect(await readTiled(text)).toMatchObject(refusal(reason, words))
  })
})

describe('linked files', () => {
  const using = (...templates: string[]) => {
    const instances = templates.map((template) => ({ template }))
    return map([objects('things', instances)])
  }

  test("each is asked for once, by its path from the map's folder", async () => {
    const files: Record<string, string> = {
      '../kit/a.tx': '<template><tileset firstgid="1" source="../../art/s.tsj"/><object gid="1"/></template>',
      '../../art/s.tsj': '{ "tilewidth": 8, "tileheight": 8, "tiles": [{ "id": 0, "type": "start" }] }',
    }
    const resolve = vi.fn((path: string) => files[path])
    const { starts } = await read(using('../kit/a.tx', '..\\kit\\.\\a.tx'), { resolve, file: 'maps/keep.json' })
    expect(starts.map(({ id }) => id)).toEqual(['start-1', 'start-2'])
    expect(resolve.mock.calls.flat()).toEqual(Object.keys(files))
  })

  test.each([
    ['missing', 'keep.json, layer "things", object 1: the template "a" is missing', () => undefined],
    ['missing', 'no such file', () => Promise.reject(new Error('no such file'))],
    ['malformed', 'keep.json, template "a": this is a Tiled tileset', () => '<tileset/>'],
    [
      'malformed',
      'circle: a, b, a',
      (path: string) => JSON.stringify({ object: { template: path === 'a' ? 'b' : 'a' } }),
    ],
    ['too-large', 'in a row', () => '<template><object template="deeper/a"/></template>'],
  ])('are refused as %s: %s', async (reason, words, resolve) => {
    expect(await readTiled(using('a'), { resolve, file: 'keep.json' })).toMatchObject(refusal(reason, words))
  })
})

describe.each([
  ['zlib', deflateSync],
  ['gzip', gzipSync],
  ['zstd', zstdFrame],
])('a layer packed with %s', (compression, compress) => {
  const layer = (packed: Buffer, more = {}) =>
    readTiled(map([tiles('a', ['..'], { compression, data: packed.toString('base64'), ...more })]))

  test.each([0, 4, 12, 100_000])('is refused if it holds %i bytes in place of 8', async (length) => {
    expect(await layer(compress(Buffer.alloc(length)))).toMatchObject(refusal('malformed', `"a": its ${compression}`))
  })

  test('is refused if it is cut short', async () => {
    expect(await layer(compress(Buffer.from('abcdefgh')).subarray(0, 12))).toMatchObject(
      refusal('malformed', 'damaged'),
    )
  })

  test('is refused by its stated size, before it is unpacked', async () => {
    expect(await layer(Buffer.alloc(1), { width: 1e6, height: 1e6 })).toMatchObject(refusal('too-large', 'tiles'))
  })
})

test("a layer that zstd's own encoder packed is read", async () => {
  const data = 'KLUv/WQAA30AACABAAEAAwDdZ1YAyFgGWLRfKyc='
  const { walls } = await read(map([tiles('walls', ['.'], { width: 16, height: 16, compression: 'zstd', data })]))
  expect(walls).toHaveLength(64)
})

test('HTML in a property does not change the encoding of a map', async () => {
  const start = { name: 'entrée', properties: props({ sign: '<meta charset=latin1>' }) }
  const bytes = Buffer.from(map([objects('starts', [start])]))
  expect(await readTiled(bytes)).toMatchObject({ level: { starts: [{ id: 'entrée' }] } })
})

test('the bytes of a .glb are refused with the reader to use', async () => {
  expect(await readTiled(glb(KEEP))).toMatchObject(refusal('unsupported', 'readGltf'))
})

test('a name that is not text is refused with its place', async () => {
  expect(await readTiled(map([objects('a', [{ name: null }])]))).toMatchObject(refusal('malformed', 'object 1: name'))
})
