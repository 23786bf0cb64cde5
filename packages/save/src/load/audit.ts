import { f64, type Fields } from '@bitplay/core'
import type { Engine, StoredTable } from '@bitplay/core/engine'
import type { Declared, SavedRows, SavedWorld } from '@bitplay/core/plugin'
import { exportedStores, savedStores } from '../capture/entities.ts'
import { EXPORT_NUMBERS, EXPORT_NUMBERS_FIELDS } from '../exports/numbers.ts'
import { impossible, SaveFault } from '../faults.ts'
import { describeEntity, HOST_POSITIONS, type Image, type ImageTable } from '../image.ts'
import { auditCore } from './audit-core.ts'
import { fitsSetUp, matchEntities } from './match.ts'
import { LoadReport } from './report.ts'
import { adoptColumns, checkColumns, migrateRows, Rows } from './rows.ts'

/** A save that has passed every check, in the shape of this game's declarations. */
export interface AuditedSave {
  readonly image: Image
  readonly saved: SavedWorld
  readonly tables: ReadonlyMap<StoredTable, Rows>
  readonly hostPositions: Rows
  readonly exportNumbers: Rows
  /** By entity number: the entity that it loads into, or 0 for one to make anew. */
  readonly targets: Uint32Array
  readonly report: LoadReport
}

const POSITION: Fields = { x: f64(), y: f64(), z: f64() }

/**
 * Checks a save against a world's declarations, and throws a `SaveFault`. It changes nothing. Unless `isLoading`, the
 * world's own entities are left out of it, so that what passes loads into any world.
 */
export function auditSave(engine: Engine, image: Image, isLoading: boolean): AuditedSave {
  const read = readTables(engine, image)
  const { tables, report } = read
  const saved: SavedWorld = {
    isExport: image.exportNumber !== undefined,
    time: image.time,
    rows: <F extends Fields>(table: Declared<F>) =>
      (tables.get(engine.tableOf(table)) ?? new Rows({}, undefined)) as SavedRows<F>,
    describe: (entity) => describeEntity(image, entity),
    reportUnknown: (kind, name) => report.addUnknown(kind, name),
  }
  raise(auditCore(engine.world, image, saved))
  const count = image.serials.length
  const targets = isLoading ? matchEntities(engine.world, saved, count) : new Uint32Array(count + 1)
  for (const [store, rows] of tables)
    raise(findOrphan(store, rows, tables, saved) ?? validateRows(store, rows, targets, saved))
  for (const { audit } of engine.saveHooks) raise(audit?.(saved))
  return { ...read, image, saved, targets }
}

/** The quick part of `auditSave`, for an image that was just taken from this world: each value on its own. */
export function checkValues(engine: Engine, image: Image): void {
  const stores = new Map(savedStores(engine).map((store) => [store.name, store]))
  for (const table of image.tables) checkColumns(image, table, stores.get(table.name)?.fields ?? POSITION)
}

function raise(fault: string | undefined): void {
  if (fault !== undefined) throw impossible(fault)
}

function readTables(engine: Engine, image: Image): Omit<AuditedSave, 'image' | 'saved' | 'targets'> {
  const report = new LoadReport()
  const unread = new Map(image.tables.map((table) => [table.name, table]))
  const take = (name: string): ImageTable | undefined => {
    const table = unread.get(name)
    unread.delete(name)
    return table
  }
  const stores = image.exportNumber === undefined ? savedStores(engine) : exportedStores(engine)
  const tables = new Map(stores.map((store) => [store, readRows(image, store, take(store.name), report)]))
  const hostPositions = readUndeclared(image, take(HOST_POSITIONS), 'component', POSITION)
  const exportNumbers = readUndeclared(image, take(EXPORT_NUMBERS), 'resource', EXPORT_NUMBERS_FIELDS)
  for (const { kind, name, owners } of unread.values())
    if (owners.length > 0) report.addUnknown(kind, name, owners.length)
  return { tables, hostPositions, exportNumbers, report }
}

/** Reads one of the format's own tables, behind which stands no declaration. */
function readUndeclared(image: Image, table: ImageTable | undefined, kind: ImageTable['kind'], fields: Fields): Rows {
  const rows = new Rows(fields, table)
  if (!table) return rows
  adoptColumns(image, table, fields, rows, new LoadReport())
  if (table.kind !== kind) throw impossible(`${table.name} is no ${kind}`)
  return rows
}

function readRows(image: Image, store: StoredTable, table: ImageTable | undefined, report: LoadReport): Rows {
  const rows = new Rows(store.fields, table)
  if (!table || rows.count === 0) return store.kind === table?.kind ? rows : new Rows(store.fields, undefined)
  const { version = 1 } = store.options
  if (table.kind !== store.kind) {
    throw new SaveFault(
      'save.migration',
      `${store.name} was saved as a ${table.kind}, and is a ${store.kind} now: rename it.`,
    )
  }
  if (table.version > version) {
    throw new SaveFault(
      'save.newer',
      `The save has version ${table.version} of ${store.name}, and this game knows ${version}.`,
    )
  }
  if (table.version < version) migrateRows(image, table, store, rows, report)
  else adoptColumns(image, table, store.fields, rows, report)
  return rows
}

/** A pool's row whose entity lacks the component that the pool is part of. */
function findOrphan(
  whole: StoredTable,
  rows: Rows,
  tables: ReadonlyMap<StoredTable, Rows>,
  saved: SavedWorld,
): string | undefined {
  for (const pool of whole.pools) {
    const orphan = tables.get(pool)?.owners.find((entity) => rows.rowOf(entity) < 0)
    if (orphan !== undefined) return `${saved.describe(orphan)} has ${pool.name} without ${whole.name}`
  }
  return undefined
}

/** Each row must pass `validate` as it was saved, or else with the set-up that it will keep. */
function validateRows(store: StoredTable, rows: Rows, targets: Uint32Array, saved: SavedWorld): string | undefined {
  if (!store.options.validate || rows.count === 0) return undefined
  const varying = [...rows.byField.keys()].filter((name) => rows.byField.get(name)!.numbers.length > 1)
  const columns = varying.map((name) => rows.byField.get(name)!)
  // One object serves all rows: a copy for each took a third of a save's time.
  const whole = Object.assign(store.readDefaults(), rows.read(0))
  let fault = store.findRowFault(whole)
  for (let row = 0; row < rows.count; row++) {
    let differs = false
    for (let i = 0; row > 0 && i < columns.length; i++) {
      if (columns[i].repeats(row)) continue
      whole[varying[i]] = columns[i].get(row)
      differs = true
    }
    if (differs) fault = store.findRowFault(whole)
    if (fault && !fitsSetUp(store, whole, targets[rows.owners[row]]))
      return `for ${saved.describe(rows.owners[row])}, ${fault}`
  }
  return undefined
}
