import { crc32 } from '../../src/format/crc32.ts'
import { decodeSave, type FileKind } from '../../src/format/decode.ts'
import { encodeSave } from '../../src/format/encode.ts'
import { CHECKSUM_SIZE, HEADER_SIZE, MARKER } from '../../src/format/layout.ts'
import { columnOf, type Image, type ImageTable } from '../../src/image.ts'
import { at } from '../../src/numbers.ts'
import type { Dice } from '@bitplay/testing/engine'

const NUMBERS = [0, 1, 2, 3, -1, 0.5, 255, 65_535, 2 ** 32, 2 ** 53, 1e-9, 1e300, -1e300, Infinity, -Infinity, NaN]
const VALUES = [null, true, 0, -1, 1e300, '', 'gold', 'no tag', '__proto__', [], [[]], [null], {}, { type: 'none' }]

const BYTE_CHANGES: Record<string, (bytes: number[], index: number, dice: Dice) => unknown> = {
  'a flipped bit': (bytes, index, dice) => (bytes[index] ^= 1 << dice.int(0, 7)),
  'an extreme byte': (bytes, index, dice) => (bytes[index] = dice.pick([0, 0x7f, 0x80, 0xff])),
  'a huge count': (bytes, index) => bytes.splice(index, 1, 0xff, 0xff, 0xff, 0xff, 0x0f),
  'a gap': (bytes, index, dice) => bytes.splice(index, dice.int(1, 16)),
  'a repeat': (bytes, index, dice) => bytes.splice(index, 0, ...bytes.slice(index, index + dice.int(1, 16))),
  'a cut': (bytes, index) => bytes.splice(index),
}

/** Makes the length and the checksum fit, so that the reader gets to see what lies behind them. */
function mend(bytes: Uint8Array): Uint8Array {
  if (bytes.length < HEADER_SIZE + CHECKSUM_SIZE) return bytes
  const view = new DataView(bytes.buffer)
  const end = bytes.length - CHECKSUM_SIZE
  view.setUint32(MARKER.length + 2, bytes.length, true)
  view.setUint32(end, crc32(bytes.subarray(0, end)), true)
  return bytes
}

function changeJson(value: unknown, dice: Dice): unknown {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : []
  if (keys.length === 0 || dice.chance(0.2)) return dice.pick(VALUES)
  const [copy, key] = [structuredClone(value) as Record<string, unknown>, dice.pick(keys)]
  copy[key] = changeJson(copy[key], dice)
  return copy
}

function withRows(table: ImageTable, rows: number[]): ImageTable {
  return {
    ...table,
    owners: Uint32Array.from(rows, (row) => table.owners[row]),
    columns: table.columns.map(({ name, kind, values }) =>
      columnOf(
        name,
        kind,
        Float64Array.from(rows, (row) => at(values, row)),
      ),
    ),
  }
}

/** Drops or repeats a row, gives it to another entity, or changes one of its values. */
function changeTable(table: ImageTable, dice: Dice): [ImageTable, string] {
  const rows = [...table.owners.keys()]
  const row = dice.pick(rows)
  if (dice.chance(0.2)) return [withRows(table, rows.toSpliced(row, 1)), 'a row dropped']
  if (table.kind === 'pool' && dice.chance(0.2)) return [withRows(table, rows.toSpliced(row, 0, row)), 'a row repeated']
  const copy = withRows(table, rows)
  if (copy.columns.length === 0 || dice.chance(0.1)) {
    copy.owners[row] = dice.int(copy.owners[row - 1] ?? 0, copy.owners[row + 1] ?? copy.owners[row] + 3)
    return [copy, 'a row moved']
  }
  const { name, kind, values: old } = dice.pick(copy.columns)
  const values = Float64Array.from(rows, (one) => at(old, one))
  values[row] = dice.pick([
    dice.pick(NUMBERS),
    dice.int(0, 30),
    values[row] + dice.pick([-1, 1]),
    values[dice.pick(rows)],
  ])
  const columns = copy.columns.map((column) => (column.name === name ? columnOf(name, kind, values) : column))
  return [{ ...copy, columns }, `${name} = ${values[row]}`]
}

function changeImage(image: Image, dice: Dice): [Image, string] {
  if (dice.chance(0.05)) {
    const [key, value] = [dice.pick(['time', 'carry']), dice.pick(NUMBERS)]
    return [{ ...image, [key]: value }, `${key} = ${value}`]
  }
  if (dice.chance(0.2)) {
    const key = dice.pick(['json', 'json', 'strings'] as const)
    const index = dice.int(0, image[key].length - 1)
    const [old, value] = [image[key][index], changeJson(image[key][index], dice)]
    return [
      { ...image, [key]: (image[key] as readonly unknown[]).with(index, value) },
      `${JSON.stringify(old)} as ${JSON.stringify(value)}`,
    ]
  }
  const table = dice.pick(image.tables.filter(({ owners }) => owners.length > 0))
  const [changed, what] = changeTable(table, dice)
  return [
    { ...image, tables: image.tables.map((one) => (one === table ? changed : one)) },
    `${table.name} with ${what}`,
  ]
}

/** A file with one thing wrong. Most blind changes break the layout, so half are made to the decoded values instead. */
export function mutate(
  save: Uint8Array,
  dice: Dice,
  kind: FileKind,
): { bytes: Uint8Array; mended: boolean; what: string } {
  if (dice.chance(0.5)) {
    const [image, what] = changeImage(decodeSave(save, kind), dice)
    return { bytes: encodeSave(image), mended: true, what }
  }
  const [name, index, mended] = [dice.pick(Object.keys(BYTE_CHANGES)), dice.int(0, save.length - 1), dice.chance(0.7)]
  const changed = [...save]
  BYTE_CHANGES[name](changed, index, dice)
  const bytes = Uint8Array.from(changed)
  return { bytes: mended ? mend(bytes) : bytes, mended, what: `${name} at byte ${index}` }
}
