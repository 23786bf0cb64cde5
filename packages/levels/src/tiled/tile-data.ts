import { mustBe, show } from '@bitplay/core/plugin'
import { decodeBase64 } from '../reading/decode.ts'
import { fail, type Where } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { countSigns } from '../reading/source.ts'
import { as } from '../reading/values.ts'
import { decompress } from './decompress.ts'

const COMPRESSION = as.oneOf('zlib', 'gzip', 'zstd')

/** The global tile ids in the data of a layer, or of one of its chunks, that has `count` cells. */
export function decodeTiles(data: unknown, layer: JsonNode, count: number): Uint32Array {
  const { where } = layer
  const encoding = layer.text('encoding').toLowerCase()
  if (!['', 'csv', 'base64'].includes(encoding))
    fail('levels.unsupported', where, `the encoding ${show(encoding)} is not supported, only "csv" and "base64"`)
  if (typeof data !== 'string') return fromList(data, count, where)
  if (encoding !== 'csv') return fromBase64(data, layer.text('compression'), count, where)
  checkCount(data.trim() === '' ? 0 : countSigns(data, ',') + 1, count, where)
  // Not `split`, whose list would take several times the memory of the tiles.
  let end = -1
  return new Uint32Array(count).map((_, i) => {
    const start = end + 1
    end = i === count - 1 ? data.length : data.indexOf(',', start)
    return parseTile(data.slice(start, end), i, where)
  })
}

function parseTile(value: unknown, index: number, where: Where): number {
  return as.whole.parse(value) ?? fail('levels.malformed', where, mustBe(`data[${index}]`, 'a tile id', value))
}

function checkCount(found: number, count: number, where: Where): void {
  if (found !== count) fail('levels.malformed', where, `its size asks for ${count} tiles, but its data holds ${found}`)
}

function fromList(data: unknown, count: number, where: Where): Uint32Array {
  if (!Array.isArray(data)) fail('levels.malformed', where, mustBe('data', 'a list of tile ids or base64 text', data))
  checkCount(data.length, count, where)
  return new Uint32Array(count).map((_, i) => parseTile(data[i], i, where))
}

function fromBase64(data: string, compression: string, count: number, where: Where): Uint32Array {
  const stored = decodeBase64(data) ?? fail('levels.malformed', where, 'its data is not base64')
  const bytes = compression === '' ? stored : decompressTiles(stored, compression, count, where)
  if (bytes.length % 4 !== 0) fail('levels.malformed', where, 'its data ends in the middle of a tile')
  checkCount(bytes.length / 4, count, where)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const gids = new Uint32Array(count)
  for (let i = 0; i < count; i++) gids[i] = view.getUint32(i * 4, true)
  return gids
}

function decompressTiles(compressed: Uint8Array, compression: string, count: number, where: Where): Uint8Array {
  const known =
    COMPRESSION.parse(compression) ??
    fail('levels.unsupported', where, `the compression ${show(compression)} is not ${COMPRESSION.expected}`)
  return (
    decompress(known, compressed, count * 4) ??
    fail('levels.malformed', where, `its ${known} data is damaged, or does not hold the ${count} tiles of its size`)
  )
}
