import { MalformedBytes, MAX_TIME, type ByteReader } from '@bitplay/codec'
import type { GameEvent, Result } from '@bitplay/core'
import { is, mustBe } from '@bitplay/core/plugin'
import type { MadeIds } from '../wire/aliases.ts'
import {
  ANSWER,
  CHANGE,
  DONE,
  EVENT,
  GONE,
  JUMP,
  MADE,
  NEXT_CHANGE,
  OPS,
  PROBE,
  RENAME,
  ROWS,
  SINCE,
  SPLICE,
  UNKNOWN_ID,
  WELCOME,
  WHOLE,
} from '../wire/messages.ts'
import type { Protocol, WireTable } from '../wire/protocol.ts'
import type { Splice } from '../wire/splices.ts'
import { readSeconds } from '../wire/times.ts'
import { readId, readRow, type Layout, type NetId, type WireRow } from '../wire/values.ts'

/** A row without fields takes no bytes, so the message's size cannot bound their number. */
const MAX_EMPTY_ROWS = 65_536

/** All the rows that an entity has in a table. */
interface Rows {
  readonly table: WireTable
  readonly id: NetId
  readonly rows: readonly WireRow[]
}

/** An update, read to its end and checked before any of it is applied. */
export interface Update {
  readonly time: number
  /** In the first update: the client's own player. */
  player: NetId | undefined
  clockJumped: boolean
  readonly gone: NetId[]
  readonly renames: { from: NetId; to: NetId }[]
  readonly unknownIds: Set<number>
  /** The entities that come whole, or go out of sight. Their rows are among `rows`. */
  readonly whole: { id: NetId; tables: readonly WireTable[] }[]
  readonly rows: Rows[]
  readonly spliced: { table: WireTable; id: NetId; splices: readonly Splice[] }[]
  readonly changes: { table: WireTable; id: NetId; fields: WireRow }[]
  readonly events: { event: GameEvent; layout: Layout; row: WireRow }[]
  readonly answers: { id: number; result: Result }[]
  readonly tokens: number[]
  /** The last request or sample that the state includes, and when that ran. */
  done: { id: number; ranAt: number } | undefined
  readonly made: (MadeIds & { id: number })[]
  /** The time of the server's round before this, if that is not the last update's. */
  since: number | undefined
}

export function parseUpdate(reader: ByteReader, protocol: Protocol): Update {
  const time = reader.float()
  if (!(time >= 0 && time <= MAX_TIME)) throw new MalformedBytes(`the clock reads ${time}`)
  const update: Update = {
    time,
    player: undefined,
    clockJumped: false,
    gone: [],
    renames: [],
    unknownIds: new Set(),
    whole: [],
    rows: [],
    spliced: [],
    changes: [],
    events: [],
    answers: [],
    tokens: [],
    done: undefined,
    made: [],
    since: undefined,
  }
  while (reader.left > 0) {
    const code = reader.count()
    const index = Math.floor(code / OPS)
    const op = code - OPS * index
    if (op === NEXT_CHANGE) parseNextChange(reader, update, index)
    else if (op === CHANGE) parseChange(reader, update, tableAt(protocol, index), readId(reader))
    else if (op === ROWS) parseRows(reader, update, tableAt(protocol, index), readId(reader))
    else if (op === EVENT) parseEvent(reader, update, known(protocol.events.at(index), 'event'))
    else if (index === WHOLE) parseWhole(reader, update, protocol)
    else if (index === SPLICE) parseSplices(reader, update, tableAt(protocol, reader.count()))
    else parseOther(reader, update, index)
  }
  return update
}

function known<T>(declared: T | undefined, what: string): T {
  if (declared === undefined) throw new MalformedBytes(`there is no such ${what}`)
  return declared
}

function tableAt({ tables }: Protocol, index: number): WireTable {
  return known(index < tables.length ? tables[index] : undefined, 'table')
}

function checkHolder({ store }: WireTable, id: NetId): void {
  if ((id === 0) !== (store.kind === 'resource'))
    throw new MalformedBytes(`${store.name} is given to the wrong kind of holder`)
}

function parseChange(reader: ByteReader, update: Update, table: WireTable, id: NetId): void {
  const { store, layout } = table
  checkHolder(table, id)
  if (store.lists) throw new MalformedBytes(`the rows of ${store.name} must come together`)
  update.changes.push({ table, id, fields: readChecked(reader, store.name, layout) })
}

function parseNextChange(reader: ByteReader, update: Update, distance: number): void {
  const last = update.changes.at(-1)
  if (typeof last?.id !== 'number') throw new MalformedBytes('a change counts on from no number')
  parseChange(reader, update, last.table, last.id + distance)
}

function parseRows(reader: ByteReader, update: Update, table: WireTable, id: NetId): void {
  checkHolder(table, id)
  update.rows.push({ table, id, rows: readRows(reader, table) })
}

function parseSplices(reader: ByteReader, update: Update, table: WireTable): void {
  const id = readEntity(reader)
  const count = reader.count()
  if (!table.store.lists || table.layout.length === 0 || count > reader.left)
    throw new MalformedBytes(`${table.store.name} cannot have ${count} splices here`)
  const splices = listOf(count, () => ({ keep: reader.count(), drop: reader.count(), rows: readRows(reader, table) }))
  update.spliced.push({ table, id, splices })
}

function readRows(reader: ByteReader, { store, layout }: WireTable): WireRow[] {
  const count = reader.count()
  const most = !store.lists ? 1 : layout.length === 0 ? MAX_EMPTY_ROWS : reader.left
  if (count > most) throw new MalformedBytes(`${store.name} cannot have ${count} rows here`)
  return listOf(count, () => readChecked(reader, store.name, layout))
}

function parseWhole(reader: ByteReader, update: Update, protocol: Protocol): void {
  const id = readEntity(reader)
  const count = reader.count()
  if (count > protocol.tables.length) throw new MalformedBytes(`there are no ${count} tables`)
  const tables = listOf(count, () => {
    const table = tableAt(protocol, reader.count())
    parseRows(reader, update, table, id)
    return table
  })
  update.whole.push({ id, tables })
}

/** Several times as fast as `Array.from`, and without the spare room that `push` leaves. */
function listOf<T>(count: number, next: () => T): T[] {
  const list = Array<T>(count)
  for (let i = 0; i < count; i++) list[i] = next()
  return list
}

function parseEvent(reader: ByteReader, update: Update, { event, layout }: Protocol['events'][number]): void {
  update.events.push({ event, layout, row: readChecked(reader, event.name, layout) })
}

/** Reading has checked `data` already, and any net id may stand for an entity. */
function readChecked(reader: ByteReader, owner: string, layout: Layout): WireRow {
  const row = readRow(reader, layout)
  for (let i = 0; i < layout.length; i++) {
    if (row[i] === undefined) continue
    const { name, field } = layout[i]
    if (field.kind !== 'entity' && !field.check.test(row[i]))
      throw new MalformedBytes(mustBe(`${owner}.${name}`, field.check.expected, row[i]))
  }
  return row
}

function parseOther(reader: ByteReader, update: Update, kind: number): void {
  if (kind === WELCOME) update.player = readEntity(reader)
  else if (kind === GONE) update.gone.push(readEntity(reader))
  else if (kind === RENAME) update.renames.push({ from: readEntity(reader), to: readEntity(reader) })
  else if (kind === ANSWER) update.answers.push({ id: reader.count(), result: readResult(reader) })
  else if (kind === PROBE) update.tokens.push(reader.count())
  else if (kind === UNKNOWN_ID) update.unknownIds.add(reader.count())
  else if (kind === JUMP) update.clockJumped = true
  else if (kind === DONE) update.done = { id: reader.count(), ranAt: update.time - readSeconds(reader) }
  else if (kind === SINCE) update.since = update.time - readSeconds(reader)
  else if (kind === MADE)
    update.made.push({
      id: reader.count(),
      ids: readList(reader, () => reader.float()),
      entities: readList(reader, () => readId(reader)),
    })
  else throw new MalformedBytes('there is no such operation')
}

function readList<T>(reader: ByteReader, next: () => T): T[] {
  const count = reader.count()
  if (count > reader.left) throw new MalformedBytes(`there are no ${count} ids`)
  return listOf(count, next)
}

function readEntity(reader: ByteReader): NetId {
  return known(readId(reader) || undefined, 'entity')
}

function readResult(reader: ByteReader): Result {
  const result = reader.json()
  if (is.result.test(result)) return result
  throw new MalformedBytes('an answer is no result')
}
