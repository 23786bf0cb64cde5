// The plain twin of `saveWorld`: a row and a value at a time, as docs/internals/save-format.md describes the bytes.
import { byName, ByteWriter } from '@bitplay/codec'
import { engineOf, type Engine, type StoredTable } from '@bitplay/core/engine'
import { getAllEntities, type World } from 'bitecs'
import { CONSTANT, FIELD_KINDS, TABLE_KINDS, WIDTHS } from '../src/format/layout.ts'

export function plainCrc32(bytes: Uint8Array): number {
  let crc = -1
  for (const byte of bytes) {
    crc ^= byte
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1
  }
  return ~crc >>> 0
}

function writeRising(out: ByteWriter, values: number[]): void {
  out.count(values.length)
  values.forEach((value, i) => out.count(value - (values[i - 1] ?? 0)))
}

function writeNumbers(out: ByteWriter, all: number[]): void {
  const values = all.every((value) => value === all[0]) ? [all[0]] : all
  const width = WIDTHS.findIndex((Width) => values.every((value) => Width.of(value)[0] === value))
  out.byte(values.length === 1 ? width + CONSTANT : width)
  out.array(new WIDTHS[width](values))
}

function indexIn(list: string[], value: unknown): number {
  const text = JSON.stringify(value)
  return list.includes(text) ? list.indexOf(text) : list.push(text) - 1
}

function writeTables(out: ByteWriter, engine: Engine, entities: number[], strings: string[], json: string[]): void {
  const noPositions = { name: 'core.host-position', kind: 'component', options: {}, rowsOf: () => [] }
  const stores = [...engine.tables, noPositions as unknown as StoredTable].sort(byName)
  out.count(stores.length)
  for (const store of stores) {
    const rows = store.kind === 'resource' ? [0] : entities.flatMap((eid) => store.rowsOf(eid))
    out.json(store.name)
    out.byte(TABLE_KINDS.indexOf(store.kind))
    out.count(store.options.version ?? 1)
    const owners = rows.map((row) => entities.indexOf(store.ownerOf(row)) + 1)
    writeRising(out, owners)
    if (rows.length === 0) continue
    const columns = store.columns.filter(({ field }) => !field.local).sort(byName)
    out.count(columns.length)
    for (const column of columns) {
      const { name, field } = column
      out.json(name)
      out.byte(FIELD_KINDS.indexOf(field.kind))
      const numbers = rows.map((row) => {
        const value = column.decode(column.get(row))
        if (field.kind === 'data') return indexIn(json, value)
        if (field.kind === 'entity') return entities.indexOf(value as number) + 1
        return typeof value === 'string' ? indexIn(strings, value) : Number(value) + 0
      })
      writeNumbers(out, numbers)
    }
  }
}

/** What lies between a save's header and its checksum, for a world with core alone that keeps its own positions. */
export function writePlainBody(world: World): Uint8Array {
  const engine = engineOf(world)
  const entities = getAllEntities(world)
    .filter((eid) => engine.tables.some((store) => store.rowsOf(eid).length > 0))
    .sort((a, b) => engine.serials[a] - engine.serials[b])
  const [strings, json, tables] = [[] as string[], [] as string[], new ByteWriter()]
  writeTables(tables, engine, entities, strings, json)

  const out = new ByteWriter()
  const { time, carry, random, lastSerial, seed, retired } = engine.takeTimeline()
  for (const value of [time, carry, ...random]) out.float(value)
  out.count(lastSerial)
  out.json(seed)
  out.json(retired.toSorted((a, b) => (a < b ? -1 : 1)))
  for (const list of [strings, json]) out.json(list.map((text): unknown => JSON.parse(text)))
  const serials = entities.map((eid) => engine.serials[eid])
  writeRising(out, serials)
  out.array(tables.view())
  return out.view()
}
