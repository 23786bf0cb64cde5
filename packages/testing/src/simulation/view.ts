import { getLocalPlayer, getPlayer, getStableId } from '@bitplay/core'
import { engineOf, type StoredTable } from '@bitplay/core/engine'
import { findByNetId, getNetId } from '@bitplay/net'
import { netState } from '@bitplay/net/engine'
import { getAllEntities, type World } from 'bitecs'
import { describeEntity, describeValue } from './describe.ts'

// What a client may see, worked out from the declarations alone. Net gives only the game's relevance hooks, and the
// names that pair entities up.

/** A player on the server. */
interface Viewer {
  readonly world: World
  readonly player: number
}

type Row = Record<string, unknown>

export function replicatedStores(world: World): StoredTable[] {
  return engineOf(world).tables.filter(({ options }) => (options.replicate ?? 'none') !== 'none')
}

function isInAudience({ world, player }: Viewer, { options: { replicate } }: StoredTable, eid: number): boolean {
  if (typeof replicate === 'function') return replicate(world, eid, player)
  return replicate === 'all' || (replicate === 'owner' && getPlayer(world, eid) === player)
}

/** The tables of an entity that a viewer may see. Entity 0 holds the resources. */
function visibleStores(viewer: Viewer, stores: readonly StoredTable[], eid: number): StoredTable[] {
  const { world, player } = viewer
  const isRelevant = (whole: number): boolean => netState(world).relevance.list.every((hook) => hook(whole, player))
  const whole = engineOf(world).wholeOf(eid)
  if (eid !== 0 && getPlayer(world, whole) !== player && !isRelevant(whole)) return []
  const held = stores.filter((store) => store.rowsOf(eid).length > 0)
  const hidden = held.filter((store) => !isInAudience(viewer, store, eid))
  return held.filter((store) => !hidden.some((other) => other === store || other.pools.includes(store)))
}

/** A row's fields that travel, with its entities translated. */
function travelling({ fields }: StoredTable, row: Row, translate: (eid: number) => number): Row {
  const sent = Object.entries(fields).filter(([, field]) => !field.local && !field.packed)
  return Object.fromEntries(
    sent.map(([name, { kind }]) => [name, kind === 'entity' ? translate(row[name] as number) : row[name]]),
  )
}

function rowsOf(store: StoredTable, eid: number, translate = (target: number) => target): Row[] {
  return store.rowsOf(eid).map((row) => travelling(store, store.read(row), translate))
}

function isSame(a: unknown, b: unknown): boolean {
  return Object.is(a, b) || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b))
}

function compareRows(actual: readonly Row[], expected: readonly Row[]): string | undefined {
  if (actual.length !== expected.length) return `it has ${actual.length} rows, and should have ${expected.length}`
  for (const [i, row] of expected.entries()) {
    const field = Object.keys(row).find((name) => !isSame(actual[i][name], row[name]))
    if (field) return `${field} is ${describeValue(actual[i][field])}, and should be ${describeValue(row[field])}`
  }
  return undefined
}

/** By the server's entity: the client's. It throws for one that the server does not have, or that the client has twice. */
function pairEntities(server: World, client: World, mayHaveOwn: boolean): Map<number, number> {
  const pairs = new Map([[0, 0]])
  const stores = replicatedStores(client)
  for (const eid of getAllEntities(client)) {
    // What a client makes for itself, such as a camera or a particle, has no state of the server's.
    if (mayHaveOwn && findByNetId(server, getNetId(client, eid)) === 0 && !stores.some((store) => store.hasRows(eid)))
      continue
    const id = getNetId(client, eid)
    const original = findByNetId(server, id)
    if (original === 0) throw new Error(`it keeps entity ${eid} (${id}), which the server does not have`)
    if (pairs.has(original)) throw new Error(`it has ${id} twice`)
    if (getStableId(client, eid) !== getStableId(server, original))
      throw new Error(`it has ${id} under another stable id`)
    pairs.set(original, eid)
  }
  return pairs
}

function listHeld(stores: ReadonlyMap<string, StoredTable>, eid: number): string {
  return [...stores.keys()].filter((name) => stores.get(name)!.hasRows(eid)).join(', ') || 'no rows'
}

/** Throws unless the client holds exactly what the viewer may see. Returns how many rows were shown and hidden. */
export function checkView(
  viewer: Viewer,
  client: World,
  level: ReadonlySet<number>,
  mayHaveOwn: boolean,
): { shown: number; hidden: number } {
  const stores = replicatedStores(viewer.world)
  const copies = new Map(replicatedStores(client).map((store) => [store.name, store]))
  const pairs = pairEntities(viewer.world, client, mayHaveOwn)
  const translate = (eid: number): number => pairs.get(eid) ?? 0
  const counts = { shown: 0, hidden: 0 }
  if (getLocalPlayer(client) !== translate(viewer.player)) throw new Error('it has the wrong local player')

  for (const eid of [0, ...getAllEntities(viewer.world)]) {
    const visible = visibleStores(viewer, stores, eid)
    const copy = pairs.get(eid)
    const name = describeEntity(viewer.world, eid)
    if (copy === undefined && visible.length > 0) throw new Error(`it lacks ${name}, with ${visible[0].name}`)
    // What the client's own level built stays while it is out of sight, without its replicated rows.
    if (copy && visible.length === 0 && !level.has(copy))
      throw new Error(`it has ${name}, which it may not see, with ${listHeld(copies, copy)}`)
    for (const store of stores) {
      const isVisible = visible.includes(store)
      counts[isVisible ? 'shown' : 'hidden'] += store.rowsOf(eid).length
      if (copy === undefined) continue
      const blank = store.kind === 'resource' && eid === 0 ? [travelling(store, store.readDefaults(), translate)] : []
      const expected = isVisible ? rowsOf(store, eid, translate) : blank
      const actual = rowsOf(copies.get(store.name)!, copy)
      const difference = compareRows(actual, expected)
      const leak = isVisible ? '' : ', which is outside its audience'
      if (difference) throw new Error(`in ${store.name} of ${name}${leak}, ${difference}`)
    }
  }
  return counts
}
