import { f64, type Fields } from '@bitplay/core'
import type { Engine, StoredTable } from '@bitplay/core/engine'
import type { Declared, SavedRows, SavedWorld } from '@bitplay/core/plugin'
import { savedStores } from '../capture/entities.ts'
import { impossible, SaveFault } from '../faults.ts'
import { describeEntity, HOST_POSITIONS, type Image, type ImageTable } from '../image.ts'
import { auditCore } from './audit-core.ts'
import { matchEntities } from './match.ts'
import { adoptColumns, checkColumns, migrateRows, Rows } from './rows.ts'

/** Something in a save that this game does not know. */
export interface UnknownPart {
  /** The first four are left out of the load. An `item` or a `respawn rule` is loaded, so that it is not lost. A plugin may report kinds of its own. */
  readonly kind: 'component' | 'pool' | 'resource' | 'field' | 'item' | 'respawn rule' | (string & {})
  /** As it was declared or defined. A field's follows its declaration's: `game.chest.gold`. */
  readonly name: string
  /** How many rows had it. */
  readonly count: number
}

/** A save that has passed every check, and how it fits this world. Nothing has been set yet. */
export interface Plan {
  readonly image: Image
  readonly saved: SavedWorld
  readonly tables: ReadonlyMap<StoredTable, Rows>
  readonly hostPositions: Rows
  /** By entity number: the entity that it loads into, or 0 for one to make anew. */
  readonly targets: Uint32Array
  readonly unknown: UnknownPart[]
}

const POSITION: Fields = { x: f64(), y: f64(), z: f64() }

/** Checks a save against a world's declarations. It changes nothing, and throws a `SaveFault`. */
export function planLoad(engine: Engine, image: Image): Plan {
  const unknown = new Map<string, UnknownPart>()
  const report = (kind: UnknownPart['kind'], name: string, count = 1): void =>
    void unknown.set(`${kind} ${name}`, { kind, name, count: count + (unknown.get(`${kind} ${name}`)?.count ?? 0) })

  const saved = new Map(image.tables.map((table) => [table.name, table]))
  const take = (name: string): ImageTable | undefined => {
    const table = saved.get(name)
    saved.delete(name)
    return table
  }
  const tables = new Map(savedStores(engine).map((store) => [store, readRows(image, store, take(store.name), report)]))
  const hostPositions = new Rows(POSITION, take(HOST_POSITIONS))
  if (hostPositions.saved) adoptColumns(image, hostPositions.saved, POSITION, hostPositions)
  if ((hostPositions.saved?.kind ?? 'component') !== 'component') throw impossible(`${HOST_POSITIONS} is no component`)
  for (const { kind, name, owners } of saved.values()) if (owners.length > 0) report(kind, name, owners.length)

  const savedWorld: SavedWorld = {
    time: image.time,
    rows: <F extends Fields>(table: Declared<F>) =>
      (tables.get(engine.tableOf(table)) ?? new Rows({}, undefined)) as SavedRows<F>,
    describe: (entity) => describeEntity(image, entity),
    reportUnknown: (kind, name) => report(kind, name),
  }
  raise(auditCore(engine.world, image, savedWorld))
  const targets = matchEntities(engine.world, savedWorld, image.serials.length)
  for (const [store, rows] of tables)
    raise(findOrphan(store, rows, tables, savedWorld) ?? validateRows(store, rows, targets, savedWorld))
  for (const { audit } of engine.saveHooks) raise(audit?.(savedWorld))
  return { image, saved: savedWorld, tables, hostPositions, targets, unknown: [...unknown.values()] }
}

/** The quick part of `planLoad`, for an image that was just taken from this world: each value on its own. */
export function checkValues(engine: Engine, image: Image): void {
  const stores = new Map(savedStores(engine).map((store) => [store.name, store]))
  for (const table of image.tables) checkColumns(image, table, stores.get(table.name)?.fields ?? POSITION)
}

function raise(fault: string | undefined): void {
  if (fault !== undefined) throw impossible(fault)
}

function readRows(
  image: Image,
  store: StoredTable,
  table: ImageTable | undefined,
  report: (kind: UnknownPart['kind'], name: string, count: number) => void,
): Rows {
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
  if (table.version < version) migrateRows(image, table, store, rows)
  else
    for (const field of adoptColumns(image, table, store.fields, rows))
      report('field', `${store.name}.${field}`, rows.count)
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

/**
 * Runs the declaration's `validate` on each row as it will be, with the set-up that an entity in place keeps.
 * A row that equals the one before it has passed already.
 */
function validateRows(store: StoredTable, rows: Rows, targets: Uint32Array, saved: SavedWorld): string | undefined {
  if (!store.options.validate || rows.count === 0) return undefined
  const setUp = store.columns.filter(({ field }) => field.setup)
  const fields = [...rows.byField].map(([name, values]) => ({ name, values }))
  const varying = fields.filter(({ values }) => values.numbers.length > 1)
  const first = Object.fromEntries(fields.map(({ name, values }) => [name, values.get(0)]))
  let isLastAsSaved = false
  for (let row = 0; row < rows.count; row++) {
    const target = targets[rows.owners[row]]
    const isAsSaved = setUp.length === 0 || !keepsSetUp(store, target)
    if (isAsSaved && isLastAsSaved && varying.every(({ values }) => values.repeats(row))) continue
    isLastAsSaved = isAsSaved
    const whole = { ...first }
    for (const { name, values } of varying) whole[name] = values.get(row)
    if (!isAsSaved) for (const column of setUp) whole[column.name] = column.decode(column.get(target))
    const fault = store.findRowFault(whole)
    if (fault) return `for ${saved.describe(rows.owners[row])}, ${fault}`
  }
  return undefined
}

/** Whether an entity, or with 0 the world's resource, already has the row that a load fills. */
export function keepsSetUp(store: StoredTable, eid: number): boolean {
  return store.kind !== 'pool' && store.has[eid] === 1
}
