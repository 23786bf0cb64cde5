import {
  addComponent,
  hasComponent,
  observe,
  onAdd,
  onGet,
  onRemove,
  onSet,
  Prefab,
  removeComponent,
  type World,
} from 'bitecs'
import { checkOptions } from '../checks/checks.ts'
import { EntitySet } from '../collections/entity-set.ts'
import type { CoreState } from '../core-state.ts'
import { ensureSerial, sortBySerial } from '../determinism/serials.ts'
import { COMPONENTS } from '../engine/save-state.ts'
import { checkEntity, exists } from '../entities/existence.ts'
import { onRollbackFor, remember, snapshot } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import { writeRow } from './access.ts'
import { TABLE_CHECKS, type Component, type Declared, type TableOptions } from './declaration.ts'
import type { Fields, Values } from './fields.ts'
import { InheritanceDetector } from './inheritance.ts'
import { removeRowsOf } from './pools.ts'
import { declareStore, storeIn, type Store } from './store.ts'
import { completeValues, withGetters, type PlainRow } from './values.ts'

/**
 * Declares a bitECS component in this world, with its columns, defaults, clean-up and rollback.
 * `name` is a tag, such as `game.hunger`, that no other component, pool or resource of the world has.
 */
export function createComponent<F extends Fields>(
  world: World,
  name: string,
  fields: F,
  options?: TableOptions<F>,
): Component<F> {
  return declareComponent(coreState(world), name, fields, options)
}

/** `createComponent` for core's own components, which are made before the world knows core. */
export function declareComponent<F extends Fields>(
  core: CoreState,
  name: string,
  fields: F,
  options: TableOptions<F> = {},
): Component<F> {
  checkOptions('createComponent', options, TABLE_CHECKS)
  const store = declareStore(core, 'createComponent', 'component', name, fields, options)
  followBitecs(store)
  return store.table as Component<F>
}

/** Makes bitECS's own `addComponent`, `removeComponent`, `set`, `getComponent` and prefabs work on a component. */
function followBitecs(store: Store): void {
  const { table, core } = store
  const { world, queue } = core
  const inheritance = new InheritanceDetector(store)
  // `attach` and the removal of an entity have done their bookkeeping by the time that these hear of them.
  observe(world, onAdd(table), (eid) => {
    if (store.has[eid] === 1 || !exists(core, eid)) return
    inheritance.noteAdd(eid)
    queue.hold(() => insertComponent(store, eid))
  })
  observe(world, onRemove(table), (eid) => {
    if (store.has[eid] !== 1) return
    if (!core.rollingBack) core.setUp.note(eid, COMPONENTS, store.name)
    queue.hold(() => dropComponent(store, eid))
  })
  observe(world, onGet(table), (eid) => {
    if (store.has[eid] !== 1) return templateOf(store, eid)
    inheritance.noteGet(eid)
    return store.read(eid)
  })
  observe(world, onSet(table), (eid, values: PlainRow) => {
    if (store.options.copy === false && inheritance.endsWithSet(eid, values)) removeComponent(world, eid, table)
    else if (store.has[eid] === 1) writeRow(store, 'set', eid, values)
    else setTemplate(store, 'set', eid, { ...templateOf(store, eid), ...withGetters(store.fields, values) })
  })
}

function templateOf(store: Store, prefab: number): PlainRow {
  return store.core.templates.get(prefab)?.get(store) ?? {}
}

/** A prefab's values stay out of the columns, so that no system or deadline takes the prefab for a live entity. */
function setTemplate(store: Store, call: string, prefab: number, values: PlainRow): void {
  const { core } = store
  store.check(call, values)
  const template = completeValues(core, store.fields, values)
  // Nothing would clear a reference here when its target goes.
  for (const { name, links } of store.columns) {
    if (links && template[name] !== 0)
      throw new Error(`${call}: a prefab cannot hold an entity in ${store.name}.${name}`)
  }
  core.templates.set(prefab, (core.templates.get(prefab) ?? new Map<Store, PlainRow>()).set(store, template))
}

function insertComponent(store: Store, eid: number, stored?: readonly unknown[]): void {
  const { core } = store
  ensureSerial(core, eid)
  core.prediction.layer?.note(store, eid)
  if (core.journal) onRollbackFor(core, eid, () => removeComponent(core.world, eid, store.table))
  store.open(eid, stored)
}

/** The bookkeeping for a component that bitECS is taking off an entity. */
export function dropComponent(store: Store, eid: number): void {
  const { core } = store
  for (const pool of store.pools) removeRowsOf(pool, eid)
  if (core.journal) {
    core.prediction.layer?.note(store, eid)
    const restore = snapshot(store, eid)
    onRollbackFor(core, eid, () => {
      store.open(eid, restore())
      addComponent(core.world, eid, store.table)
    })
  }
  store.close(eid)
  store.reindex(eid)
}

/**
 * Writes every field, from `values` or its default, and then adds the bitECS component. On an entity that has the
 * component it starts the fields afresh. Throws for a bad value or a removed entity. Returns `eid`.
 */
export function attach<F extends Fields>(
  world: World,
  eid: number,
  component: Declared<F, 'component'>,
  values: Partial<Values<NoInfer<F>>> = {},
): number {
  const store = storeIn(world, 'attach', component, 'component')
  const { core } = store
  checkEntity(core, 'attach', eid)
  const given = withGetters(store.fields, values)
  core.queue.begin()
  try {
    if (hasComponent(world, eid, Prefab)) {
      setTemplate(store, 'attach', eid, given)
      addComponent(world, eid, component)
    } else {
      store.check('attach', given)
      putComponent(store, eid, store.encodeRow(given))
    }
  } finally {
    core.queue.end()
  }
  return eid
}

/** `attach` without checks, for a whole row as its columns store it. It also sets a resource, as entity 0. */
export function putComponent(store: Store, eid: number, stored: readonly unknown[]): void {
  if (store.has[eid] === 1) {
    remember(store, eid)
    store.open(eid, stored)
  } else {
    insertComponent(store, eid, stored)
    addComponent(store.core.world, eid, store.table)
  }
}

/** bitECS's `removeComponent`, except that `watch` hears of it at once, and that a removed entity is no error. */
export function detach(world: World, eid: number, component: Component): void {
  const store = storeIn(world, 'detach', component, 'component')
  const { core } = store
  core.templates.get(eid)?.delete(store)
  if (exists(core, eid)) core.queue.batch(() => removeComponent(world, eid, component))
}

/** Whether an entity has a component, or a pool's row is in use. Cheaper than bitECS's `hasComponent`. */
export function has(world: World, eid: number, table: Declared): boolean {
  return storeIn(world, 'has', table).has[eid] === 1
}

/** The entities that have a component now, oldest first, or a pool's rows in use. It scans the ids: for a hot path, keep `membersOf`. */
export function scanEntities(store: Store): number[] {
  const entities: number[] = []
  for (let eid = store.has.indexOf(1); eid >= 0; eid = store.has.indexOf(1, eid + 1)) entities.push(eid)
  return store.lists ? entities : sortBySerial(store.core, entities)
}

/**
 * A dense set, kept current from now on, of the entities that have a component and pass `filter`.
 * Actions use it in place of `query()`, which would disturb the loop that the user calls them from.
 */
export function membersOf(store: Store, filter: (eid: number) => boolean = () => true): EntitySet {
  const members = new EntitySet()
  const reindex = (eid: number): void => members.toggle(eid, store.has[eid] === 1 && filter(eid))
  scanEntities(store).forEach(reindex)
  store.followers.add(reindex)
  return members
}
