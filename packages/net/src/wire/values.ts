import { byName, MalformedBytes, type ByteReader, type ByteWriter } from '@bitplay/codec'
import type { Field, Fields, GameRequest, Result } from '@bitplay/core'
import { freezeJson } from '@bitplay/core/plugin'
import { readNumber, writeNumber } from './numbers.ts'
import { readText, writeText } from './texts.ts'

/** What names an entity on every machine: its stable id, or else a number. 0 is none. */
export type NetId = number | string

/** The fields that travel, in the order of their names. Values are as `read` gives them, with net ids for entities. */
export type Layout = readonly { readonly name: string; readonly field: Field }[]

/** One value for each field of a layout; `undefined` for one that is left out. */
export type WireRow = readonly unknown[]

export function layoutOf(fields: Fields): Layout {
  const sent = Object.entries(fields).filter(([, field]) => !field.local && !field.packed)
  return sent.map(([name, field]) => ({ name, field })).sort(byName)
}

export function writeId(out: ByteWriter, id: NetId): void {
  out.count(typeof id === 'string' ? 0 : id + 1)
  if (typeof id === 'string') writeText(out, id)
}

export function readId(reader: ByteReader): NetId {
  const code = reader.count()
  return code === 0 ? readText(reader) || 0 : code - 1
}

function writeValue(out: ByteWriter, { kind, choices }: Field, value: unknown): void {
  if (kind === 'f64' || kind === 'f32') writeNumber(out, value as number)
  else if (kind === 'entity') writeId(out, value as NetId)
  else if (kind === 'bool') out.byte(value ? 1 : 0)
  else if (choices) out.byte(choices.indexOf(value as string))
  else if (kind === 'tag' || kind === 'text') writeText(out, value as string)
  else if (kind === 'data') out.json(value)
  else writeNumber(out, value as number)
}

function readValue(reader: ByteReader, { kind, choices }: Field): unknown {
  if (kind === 'entity') return readId(reader)
  if (kind === 'bool') return reader.byte() !== 0
  if (choices) return choices[reader.byte()] ?? null
  if (kind === 'tag' || kind === 'text') return readText(reader)
  if (kind !== 'data') return readNumber(reader)
  const value = reader.json()
  try {
    return freezeJson(value, 'some data')
  } catch (error) {
    throw new MalformedBytes((error as Error).message)
  }
}

/** A row's fields go in groups, each after a byte with a bit for each field that is there, and one that says more follow. */
const GROUP = 7
const MORE = 1 << GROUP

export function writeRow(out: ByteWriter, layout: Layout, row: WireRow): void {
  let last = layout.length - 1
  while (last > 0 && row[last] === undefined) last--
  for (let first = 0; first <= last; first += GROUP) {
    const end = Math.min(last + 1, first + GROUP)
    let present = end <= last ? MORE : 0
    for (let i = first; i < end; i++) if (row[i] !== undefined) present |= 1 << (i - first)
    out.byte(present)
    for (let i = first; i < end; i++) if (row[i] !== undefined) writeValue(out, layout[i].field, row[i])
  }
}

/** The values are of the right type. Whether their fields allow them is for the caller to check. */
export function readRow(reader: ByteReader, layout: Layout): WireRow {
  let present = MORE
  return layout.map(({ field }, i) => {
    if (i % GROUP === 0) present = present & MORE ? reader.byte() : 0
    return present & (1 << (i % GROUP)) ? readValue(reader, field) : undefined
  })
}

/** Values by name as a row, with `idOf` for entities. */
export function toRow(
  layout: Layout,
  values: Readonly<Record<string, unknown>>,
  idOf: (eid: number) => NetId,
): WireRow {
  return layout.map(({ name, field }) =>
    field.kind === 'entity' && values[name] !== undefined ? idOf(values[name] as number) : values[name],
  )
}

/** A row as values by name, with `find` for entities. */
export function fromRow(layout: Layout, row: WireRow, find: (id: NetId) => number): Record<string, unknown> {
  const values: Record<string, unknown> = {}
  layout.forEach(({ name, field }, i) => {
    if (row[i] !== undefined) values[name] = field.kind === 'entity' ? find(row[i] as NetId) : row[i]
  })
  return values
}

/** A request's result with each of its entities replaced by what `translate` gives. */
export function mapAnswerEntities(
  { answer }: GameRequest,
  result: Result,
  translate: (entity: unknown) => unknown,
): Result {
  const entries = Object.entries(result).filter(([key]) => result.ok && answer?.[key]?.kind === 'entity')
  return { ...result, ...Object.fromEntries(entries.map(([key, value]) => [key, translate(value)])) }
}

/** Whether two wire values are equal. Core keeps the keys of `data` sorted. */
export function isSameValue(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && JSON.stringify(a) === JSON.stringify(b))
}
