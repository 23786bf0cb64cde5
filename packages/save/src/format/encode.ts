import { ByteWriter } from '@bitplay/codec'
import type { Image, ImageTable } from '../image.ts'
import type { Numbers } from '../numbers.ts'
import { crc32 } from './crc32.ts'
import {
  checkLimit,
  CHECKSUM_SIZE,
  CONSTANT,
  EXPORT_MARKER,
  FIELD_KINDS,
  FORMAT_VERSION,
  HEADER_SIZE,
  LIMITS,
  MARKER,
  TABLE_KINDS,
  WIDTHS,
} from './layout.ts'

/** An image as a save or an export. `docs/internals/save-format.md` describes the bytes. */
export function encodeSave(image: Image): Uint8Array<ArrayBuffer> {
  const body = encodeBody(image)
  const bytes = new Uint8Array(checkLimit('bytes', HEADER_SIZE + body.length + CHECKSUM_SIZE))
  const view = new DataView(bytes.buffer)
  const end = bytes.length - CHECKSUM_SIZE
  bytes.set(image.exportNumber === undefined ? MARKER : EXPORT_MARKER)
  view.setUint16(MARKER.length, FORMAT_VERSION, true)
  view.setUint32(MARKER.length + 2, bytes.length, true)
  bytes.set(body, HEADER_SIZE)
  view.setUint32(end, crc32(bytes.subarray(0, end)), true)
  return bytes
}

export function encodeBody(image: Image): Uint8Array {
  const out = new ByteWriter(estimateSize(image))
  if (image.exportNumber !== undefined) out.count(image.exportNumber)
  for (const value of [image.time, image.carry, ...image.random]) out.float(value)
  out.count(image.lastSerial)
  for (const text of [image.seed, image.retired, image.strings, image.json]) {
    const start = out.size
    out.json(text)
    checkLimit('bytes of text', out.size - start)
  }
  writeRising(out, checkLimit('entities', image.serials.length), image.serials)
  out.count(checkLimit('tables', image.tables.length))
  for (const table of image.tables) writeTable(out, table)
  return out.view()
}

/** Enough for most images, so that the writer seldom has to grow. */
function estimateSize({ serials, tables }: Image): number {
  let size = 1024 + serials.length
  for (const { owners, columns } of tables) {
    size += 64 + owners.length
    for (const { values } of columns) size += 32 + values.byteLength
  }
  return Math.min(size, LIMITS.bytes)
}

function writeTable(out: ByteWriter, { name, kind, version, owners, columns }: ImageTable): void {
  out.json(name)
  out.byte(TABLE_KINDS.indexOf(kind))
  out.count(version)
  writeRising(out, checkLimit('rows', owners.length), owners)
  if (owners.length === 0) return
  out.count(checkLimit('fields', columns.length))
  for (const column of columns) {
    out.json(column.name)
    out.byte(FIELD_KINDS.indexOf(column.kind))
    writeNumbers(out, column)
  }
}

/** At least a byte each, so that a small file cannot ask for a large world. */
function writeRising(out: ByteWriter, count: number, values: Float64Array | Uint32Array): void {
  out.count(count)
  out.rises(values)
}

function writeNumbers(out: ByteWriter, { values }: Numbers): void {
  out.byte(WIDTHS.findIndex((Width) => values instanceof Width) + (values.length === 1 ? CONSTANT : 0))
  out.array(values)
}
