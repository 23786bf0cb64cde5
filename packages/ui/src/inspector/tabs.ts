// What each tab shows, as entries whose words the filter searches.

import { listTables, type TableInfo } from '@bitplay/core/plugin'
import { getRows, has, read, readResource, type Fields } from '@bitplay/gameplay'
import { getClientStats } from '@bitplay/net'
import { getAllEntities, type World } from 'bitecs'
import type { Entry, Recorder } from './recorder.ts'
import { nameOf, showValue } from './words.ts'

/** A line of a tab. Its details are worked out only while it is unfolded. */
export interface Line {
  /** The same from one drawing to the next. */
  readonly key: unknown
  readonly title: string
  /** Shown greyed out after the title. */
  readonly note: string
  readonly details?: () => string
}

/** So many of an entity's rows in one pool are shown. */
const SHOWN_ROWS = 50

export const TABS = {
  Entities: listEntities,
  Events: listEvents,
  Systems: listSystems,
  Link: listLink,
  Why: (_world, { explanations }) => explanations.toReversed().map(explanationLine),
} satisfies Record<string, (world: World, recorder: Recorder) => Iterable<Line>>

/** A generator, so that a large world costs only the lines that are shown. */
function* listEntities(world: World): Iterable<Line> {
  const tables = listTables(world)
  const resources = tables.filter((info) => info.kind === 'resource')
  yield { key: 0, title: 'world', note: namesOf(resources), details: () => describeTables(world, 0, resources) }
  for (const eid of getAllEntities(world)) {
    const held = tables.filter((info) => info.kind !== 'resource' && rowsOf(world, eid, info).length > 0)
    if (held.length > 0)
      yield {
        key: eid,
        title: nameOf(world, eid),
        note: namesOf(held),
        details: () => describeTables(world, eid, held),
      }
  }
}

function namesOf(tables: readonly TableInfo[]): string {
  return tables.map(({ name }) => name).join(' ')
}

function rowsOf(world: World, eid: number, { kind, table }: TableInfo): number[] {
  if (kind === 'pool') return getRows(world, eid, table)
  return kind === 'resource' || has(world, eid, table) ? [eid] : []
}

function describeTables(world: World, eid: number, tables: readonly TableInfo[]): string {
  const lines = tables.flatMap((info) => {
    const rows = rowsOf(world, eid, info)
    const readRow = (row: number): object =>
      info.kind === 'resource' ? readResource(world, info.table) : read(world, row, info.table)
    const shown = rows.slice(0, SHOWN_ROWS).map((row) => `  ${describeValues(world, readRow(row), info.fields)}`)
    return [
      info.name,
      ...shown.filter((line) => line.trim() !== ''),
      ...(rows.length > SHOWN_ROWS ? [`  and ${rows.length - SHOWN_ROWS} more`] : []),
    ]
  })
  return lines.join('\n')
}

function describeValues(world: World, values: object, fields: Fields = {}): string {
  const show = (name: string, value: unknown): string =>
    fields[name]?.kind === 'entity' ? nameOf(world, value as number) : showValue(value)
  return Object.entries(values)
    .map(([name, value]) => `${name}\u00a0${show(name, value)}`)
    .join(', ')
}

function listEvents(world: World, { events }: Recorder): Line[] {
  return events.toReversed().map((event) => {
    const note = describeValues(world, event.payload)
    return { key: event, title: `${event.time.toFixed(2)} s  ${event.name}`, note, details: () => note }
  })
}

function listSystems(_world: World, { times }: Recorder): Line[] {
  const whole = [...times.values()].reduce((sum, time) => sum + time, 0)
  return [...times, ['the whole step', whole] as const].map(([title, time]) => ({
    key: title,
    title,
    note: `${time.toFixed(3)} ms`,
  }))
}

function listLink(world: World): Line[] {
  const stats = getClientStats(world)
  if (!stats) return [{ key: '', title: 'This world is no client.', note: '' }]
  return Object.entries({
    received: `${stats.bytesReceived.toLocaleString('en')} bytes`,
    sent: `${stats.bytesSent.toLocaleString('en')} bytes`,
    'round trip': `${Math.round(1000 * stats.roundTrip)} ms`,
    'waiting predictions': `${stats.predicted}`,
    corrections: `${stats.corrections}`,
  }).map(([title, note]) => ({ key: title, title, note }))
}

function explanationLine(entry: Entry): Line {
  return { key: entry, title: entry.title, note: '', details: () => entry.details }
}
