// The constants of format 1. Saves in users' hands depend on each of them: add to these lists, and never reorder one.

import { SaveFault } from '../faults.ts'
import type { FieldKind } from '../image.ts'

/** "bitplay" between two bytes that a detour through text would change. */
export const MARKER = Uint8Array.of(0x89, 0x62, 0x69, 0x74, 0x70, 0x6c, 0x61, 0x79, 0x0a)
/** "bitpack", which begins a player's export instead. No release takes one for the other. */
export const EXPORT_MARKER = Uint8Array.of(0x89, 0x62, 0x69, 0x74, 0x70, 0x61, 0x63, 0x6b, 0x0a)
export const FORMAT_VERSION = 1
/** The marker, a u16 version and a u32 length. */
export const HEADER_SIZE = MARKER.length + 2 + 4
export const CHECKSUM_SIZE = 4

export const TABLE_KINDS = ['component', 'pool', 'resource'] as const

export const FIELD_KINDS: readonly FieldKind[] = [
  'f32',
  'f64',
  'i8',
  'i16',
  'i32',
  'u8',
  'u16',
  'u32',
  'bool',
  'oneOf',
  'tag',
  'text',
  'entity',
  'deadline',
  'data',
]

/** How a column is written: in the narrowest of these that loses nothing. */
export const WIDTHS = [Uint8Array, Uint16Array, Uint32Array, Float32Array, Float64Array] as const
/** Added to the width's index for a column that holds one value for all its rows. */
export const CONSTANT = 0x80

export const LIMITS = {
  bytes: 0x4000_0000,
  entities: 8_000_000,
  rows: 64_000_000,
  tables: 10_000,
  fields: 1000,
  'bytes of text': 0x1000_0000,
}

export function checkLimit(what: keyof typeof LIMITS, size: number): number {
  if (size <= LIMITS[what]) return size
  throw new SaveFault('save.too-large', `The save has ${size} ${what}, and the limit is ${LIMITS[what]}.`)
}
