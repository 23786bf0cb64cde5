import { ByteReader, MalformedBytes } from '@bitplay/codec'
import type { Json } from '@bitplay/core'
import { freezeJson, is, show, type Check } from '@bitplay/core/plugin'
import { damaged, impossible, SaveFault } from '../faults.ts'
import { columnOf, meaningsOf, type Image, type ImageColumn, type ImageTable } from '../image.ts'
import { crc32 } from './crc32.ts'
import {
  checkLimit,
  CHECKSUM_SIZE,
  CONSTANT,
  EXPORT_MARKER,
  FIELD_KINDS,
  FORMAT_VERSION,
  HEADER_SIZE,
  MARKER,
  TABLE_KINDS,
  WIDTHS,
} from './layout.ts'

type Head = Omit<Image, 'tables'>

const STRINGS = is.listOf(is.string)

/** The two kinds of file. They differ in their markers, and in that an export's body begins with its number. */
export type FileKind = 'save' | 'export'

const FILES = {
  save: { marker: MARKER, misplaced: "These bytes are a whole world's save, and no player's export: use loadWorld." },
  export: { marker: EXPORT_MARKER, misplaced: "These bytes are one player's export, and no save: use importPlayer." },
}

/** Reads a file whose every index points at something. It knows nothing of the game. Throws a `SaveFault`. */
export function decodeSave(bytes: Uint8Array, kind: FileKind = 'save'): Image {
  checkMarker(bytes, kind)
  const reader = new ByteReader(openEnvelope(bytes))
  try {
    const numbered = kind === 'export' && { exportNumber: reader.count() }
    const head = readHead(reader)
    const tables = readList(checkLimit('tables', reader.count()), 'table', () => readTable(reader, head))
    if (reader.left > 0) throw damaged(`${reader.left} bytes follow its last table`)
    return { ...numbered, ...head, tables }
  } catch (error) {
    throw error instanceof MalformedBytes ? damaged(error.message) : error
  }
}

function checkMarker(bytes: Uint8Array, kind: FileKind): void {
  if (bytes.length === 0) throw new SaveFault('save.empty', `The ${kind} is empty.`)
  const matches = ({ marker }: (typeof FILES)[FileKind]): boolean =>
    bytes.subarray(0, marker.length).every((byte, i) => byte === marker[i])
  if (matches(FILES[kind])) return
  const misplaced = Object.values(FILES).find(matches)?.misplaced
  throw new SaveFault('save.foreign', misplaced ?? `These bytes are no bitplay ${kind}, or were stored as text.`)
}

function openEnvelope(bytes: Uint8Array): Uint8Array {
  if (bytes.length < HEADER_SIZE) throw new SaveFault('save.cut-off', 'The save is cut off within its header.')
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const version = view.getUint16(MARKER.length, true)
  if (version > FORMAT_VERSION) {
    throw new SaveFault('save.newer', `The save has format ${version}, and this bitplay reads up to ${FORMAT_VERSION}.`)
  }
  const length = checkLimit('bytes', view.getUint32(MARKER.length + 2, true))
  if (bytes.length < length)
    throw new SaveFault('save.cut-off', `The save is cut off: it has ${bytes.length} of ${length} bytes.`)
  if (bytes.length > length) throw damaged(`it has ${bytes.length} bytes, and should have ${length}`)
  const end = length - CHECKSUM_SIZE
  if (end < HEADER_SIZE || crc32(bytes.subarray(0, end)) !== view.getUint32(end, true))
    throw damaged('its checksum does not match')
  if (version === 0) throw damaged('there is no format 0')
  return bytes.subarray(HEADER_SIZE, end)
}

function readHead(reader: ByteReader): Head {
  const [time, carry, ...random] = Array.from({ length: 6 }, () => reader.float())
  const lastSerial = reader.count()
  const seed = readJson<string>(reader, 'the seed', is.string)
  const retired = readJson<string[]>(reader, 'the removed ids', STRINGS)
  const strings = readJson<string[]>(reader, 'the strings', STRINGS)
  const json = readJson<Json[]>(reader, 'the data', { expected: 'a list', test: Array.isArray }).map(freezeData)
  const count = checkLimit('entities', reader.count())
  reader.need(count)
  const serials = readRising(reader, new Float64Array(count), 1, lastSerial, 'the serial numbers')
  return { time, carry, random, lastSerial, seed, retired, strings, json, serials }
}

function freezeData(value: Json): Json {
  try {
    return freezeJson(value, 'some data')
  } catch (error) {
    throw impossible((error as Error).message)
  }
}

function readJson<T>(reader: ByteReader, what: string, { expected, test }: Check): T {
  const value = reader.json(checkLimit('bytes of text', reader.count()))
  if (!test(value)) throw damaged(`${what} must be ${expected}, got ${show(value)}`)
  return value as T
}

/** Fills `values` with numbers from 1 to `max` that rise by at least `least`. */
function readRising<T extends Float64Array | Uint32Array>(
  reader: ByteReader,
  values: T,
  least: number,
  max: number,
  what: string,
): T {
  for (let i = 0, value = 0; i < values.length; i++) {
    const rise = reader.count()
    value += rise
    if (rise < least || value < Math.min(1, max) || value > max) throw impossible(`${what} repeat, or point at nothing`)
    values[i] = value
  }
  return values
}

function readList<T extends { name: string }>(count: number, what: string, readOne: () => T): T[] {
  const byName = new Map<string, T>()
  for (let i = 0; i < count; i++) {
    const one = readOne()
    if (byName.has(one.name)) throw damaged(`it has the ${what} ${show(one.name)} twice`)
    byName.set(one.name, one)
  }
  return [...byName.values()]
}

function readTable(reader: ByteReader, head: Head): ImageTable {
  const name = readJson<string>(reader, "a table's name", is.tag)
  const kind = TABLE_KINDS.at(reader.byte())
  if (!kind) throw damaged(`${name} is of no known kind`)
  const version = reader.count()
  const count = checkLimit('rows', reader.count())
  reader.need(count)
  const entities = kind === 'resource' ? 0 : head.serials.length
  if (kind === 'resource' ? count !== 1 : count > 0 && entities === 0) throw impossible(`${name} has ${count} rows`)
  const owners = readRising(
    reader,
    new Uint32Array(count),
    kind === 'component' ? 1 : 0,
    entities,
    `the entities of ${name}`,
  )
  const fields = count === 0 ? 0 : checkLimit('fields', reader.count())
  return {
    name,
    kind,
    version,
    owners,
    columns: readList(fields, 'field', () => readColumn(reader, head, name, count)),
  }
}

function readColumn(reader: ByteReader, head: Head, table: string, rows: number): ImageColumn {
  const name = readJson<string>(reader, "a field's name", is.string)
  const kind = FIELD_KINDS.at(reader.byte())
  const code = reader.byte()
  const Width = WIDTHS.at(code % CONSTANT)
  if (!kind || !Width) throw damaged(`${table}.${name} is of no known kind`)
  const values = new Width(reader.copy((code >= CONSTANT ? 1 : rows) * Width.BYTES_PER_ELEMENT))
  const column = columnOf(name, kind, new Float64Array(values))
  // For a column of indexes: the first that is too high.
  const bound = kind === 'entity' ? head.serials.length + 1 : meaningsOf(head, kind)?.length
  if (bound === undefined || (column.isWhole && column.min >= 0 && column.max < bound)) return column
  const stray = values.find((value) => !Number.isInteger(value) || value < 0 || value >= bound)
  throw impossible(`${table}.${name} holds ${stray}, a reference to nothing`)
}
