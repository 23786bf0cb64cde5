import { byName, ByteWriter, hashBytes } from '@bitplay/codec'
import { coreOf, type Fields, type GameInput } from '@bitplay/core'
import type { Engine, ReplicatedEvent, StoredColumn, StoredTable } from '@bitplay/core/engine'
import type { NetIds } from './ids.ts'
import { writeText } from './texts.ts'
import { RowValidator } from './validator.ts'
import { isSameValue, layoutOf, writeRow, type Layout, type WireRow } from './values.ts'

/** A component, pool or resource that is replicated. */
export interface WireTable {
  readonly index: number
  readonly store: StoredTable
  readonly layout: Layout
  /** The store's columns, in the layout's order. */
  readonly columns: readonly StoredColumn[]
  readonly validator: RowValidator
}

/** What both ends must agree on. Tables and events are numbered in the order of their names. */
export interface Protocol {
  readonly tables: readonly WireTable[]
  readonly events: readonly (ReplicatedEvent & { readonly layout: Layout })[]
  readonly inputs: readonly { readonly input: GameInput; readonly layout: Layout }[]
}

/** By the kind and name of each declaration: a description of each of its parts. */
export type Declarations = Record<string, Record<string, string>>

/** Lists what is replicated, and from now on refuses further declarations of that sort. */
export function sealProtocol(engine: Engine): Protocol {
  const events = engine.seal().sort((a, b) => byName(a.event, b.event))
  const stores = engine.tables.filter(({ options }) => (options.replicate ?? 'none') !== 'none').sort(byName)
  const tables = stores.map((store, index) => {
    const layout = layoutOf(store.fields)
    const columns = layout.map(({ name }) => store.column(name))
    return { index, store, layout, columns, validator: new RowValidator(store, columns) }
  })
  const inputs = [...engine.inputs.values()].map(({ input }) => input).sort(byName)
  return {
    tables,
    events: events.map(({ event, to }) => ({ event, to, layout: layoutOf(event.fields) })),
    inputs: inputs.map((input) => ({ input, layout: layoutOf(input.fields) })),
  }
}

export function describeDeclarations(engine: Engine, { tables, events, inputs }: Protocol): Declarations {
  const requests = [...engine.requests.values()].map(({ request }) => request).sort(byName)
  const { up, unitsPerMetre } = coreOf(engine.world).settings
  return Object.fromEntries([
    ['the settings', { up, unitsPerMetre: `${unitsPerMetre}` }],
    ...tables.map(({ store }) => [
      `the ${store.kind} ${store.name}`,
      { ...describeFields(store.fields), 'the version': `${store.options.version ?? 1}` },
    ]),
    ...events.map(({ event }) => [`the event ${event.name}`, describeFields(event.fields)]),
    ...inputs.map(({ input }) => [
      `the input ${input.name}`,
      { ...describeFields(input.fields), 'the rate': `${input.rate}` },
    ]),
    ...requests.map(({ name, fields, answer = {} }) => [
      `the request ${name}`,
      { ...describeFields(fields), ...describeFields(answer, "the answer's field") },
    ]),
  ]) as Declarations
}

/** Defaults count, since a value that equals its default is not sent. So do ranges, since one outside them is refused. */
function describeFields(fields: Fields, lead = 'the field'): Record<string, string> {
  return Object.fromEntries(
    layoutOf(fields).map(({ name, field: { kind, choices, initial, check } }) => {
      const shown = typeof initial === 'number' ? `${initial} (${check.expected})` : JSON.stringify(initial)
      return [`${lead} ${name}`, `${choices?.join('|') ?? kind} = ${shown}`]
    }),
  )
}

/** A sentence for each difference. */
export function compareDeclarations(server: Declarations, client: Declarations): string[] {
  return keysOfBoth(server, client).flatMap((name) => {
    const [theirs, ours] = [own(server, name), own(client, name)]
    if (!theirs || !ours) return [`Only the ${theirs ? 'server' : 'client'} has ${name}.`]
    return keysOfBoth(theirs, ours)
      .filter((part) => own(theirs, part) !== own(ours, part))
      .map(
        (part) =>
          `In ${name}, ${part} is ${own(theirs, part) ?? 'missing'} on the server and ${own(ours, part) ?? 'missing'} on the client.`,
      )
  })
}

function keysOfBoth(a: object, b: object): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])]
}

function own<T>(record: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined
}

/** 53 bits that stand for some bytes. */
function digestOf(bytes: Uint8Array): number {
  const [high, low] = hashBytes(bytes)
  return (high >>> 11) * 0x1_0000_0000 + low
}

export function digestOfJson(value: unknown): number {
  const out = new ByteWriter()
  out.json(value)
  return digestOf(out.view())
}

/** One value of a live row, as it travels. */
export function wireValue(ids: NetIds, column: StoredColumn, row: number): unknown {
  const stored = column.get(row)
  if (column.field.kind === 'entity') return stored === 0 ? 0 : ids.of(stored as number)
  return column.decode(stored)
}

/** An entity's live rows of a table. */
export function liveRows(ids: NetIds, { store, columns }: WireTable, eid: number): WireRow[] {
  return store.rowsOf(eid).map((row) => columns.map((column) => wireValue(ids, column, row)))
}

/** Their number, then each row without the values that are the defaults. */
export function writeRows(out: ByteWriter, { layout }: WireTable, rows: readonly WireRow[]): void {
  out.count(rows.length)
  for (const row of rows) {
    writeRow(
      out,
      layout,
      row.map((value, i) => (isSameValue(value, layout[i].field.initial) ? undefined : value)),
    )
  }
}

/** Stands for a level's entity with these rows. If both ends get the same number, nothing need be sent for it. */
export function digestOfEntity(
  stableId: string,
  tables: readonly WireTable[],
  rowsOf: (table: WireTable) => readonly WireRow[],
): number {
  const out = new ByteWriter()
  writeText(out, stableId)
  for (const table of tables) {
    const rows = rowsOf(table)
    if (rows.length === 0) continue
    out.count(table.index)
    writeRows(out, table, rows)
  }
  return digestOf(out.view())
}

/** Stands for a stable id alone. Two ids that share it cost a needless operation, and no more. */
export function digestOfId(stableId: string): number {
  const out = new ByteWriter()
  writeText(out, stableId)
  return digestOf(out.view()) % 0x1000_0000
}
