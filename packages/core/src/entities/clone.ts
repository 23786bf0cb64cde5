import type { Position } from '@bitplay/rules'
import { hasComponent, Prefab, type World } from 'bitecs'
import { checkOptions, checkValue, is } from '../checks/checks.ts'
import type { CoreState } from '../core-state.ts'
import { defineReaction, runReactions } from '../events/reactions.ts'
import { controlledBy } from '../players/lookups.ts'
import { getPosition, movePosition } from '../space/positions.ts'
import { putComponent } from '../storage/components.ts'
import { insertRow } from '../storage/pools.ts'
import type { Store } from '../storage/store.ts'
import { coreState } from '../world.ts'
import { createEntity } from './create.ts'
import { checkEntity } from './existence.ts'

/** Runs inside `cloneEntity` for each copy, once that has all its rows: the place to renew what must be unique. */
export const onCloned = defineReaction<[copy: number, model: number]>('onCloned')

/** The options of `cloneEntity`. */
export interface CloneOptions {
  /** Where each copy stands: one for each. Default: where the model does. */
  positions?: readonly Position[]
}

/** One of the model's rows as it is stored, and the places in it that point at the model itself. */
interface ModelRow {
  readonly store: Store
  readonly stored: unknown[]
  readonly selfReferences: readonly number[]
}

const COUNT = is.integer(0, 1 << 24)
const CHECKS = { positions: is.listOf(is.position) }

/**
 * Makes `count` entities like `model`, far faster than the calls that made it. Each gets a copy of its declared
 * components and rows, in which a reference to the model means the copy. Its stable id, whatever else has `copy: false`
 * and plain bitECS components are left out. Throws for a player, or a controller of another character.
 * Returns the copies, oldest first.
 */
export function cloneEntity(world: World, model: number, count = 1, options: CloneOptions = {}): number[] {
  const core = coreState(world)
  checkModel(core, model)
  checkValue('cloneEntity', 'count', count, COUNT)
  checkOptions('cloneEntity', options, CHECKS)
  const { positions } = options
  if (positions && positions.length !== count)
    throw new Error(`cloneEntity: expected ${count} positions, got ${positions.length}`)
  const rows = readModel(core, model)
  const hostPlace = core.space.store.hasRows(model) ? undefined : getPosition(world, model)
  const copies = Array.from({ length: count }, () => createEntity(world))
  const last = copies.reduce((highest, copy) => Math.max(highest, copy), 0)
  // Each column then grows once.
  for (const { store } of rows) if (!store.lists) store.makeRoom(last)
  core.queue.batch(() => {
    copies.forEach((copy, index) => {
      for (const row of rows) putRow(row, copy)
      const position = positions?.[index] ?? hostPlace
      if (position) movePosition(core, copy, position)
      core.setUp.copyNotes(model, copy)
      runReactions(world, onCloned, copy, model)
    })
  })
  return copies
}

function checkModel(core: CoreState, model: number): void {
  checkEntity(core, 'cloneEntity', model)
  if (hasComponent(core.world, model, Prefab))
    throw new Error(`cloneEntity: entity ${model} is a prefab; use bitECS's IsA, or a plain entity as the model`)
  if (core.players.playerStore.hasRows(model))
    throw new Error(`cloneEntity: entity ${model} is a player, whose id is unique; clone its character`)
  if ((controlledBy(core, model) || model) !== model)
    throw new Error(`cloneEntity: entity ${model} controls a character, which can have one controller; clone that`)
}

function readModel(core: CoreState, model: number): ModelRow[] {
  // A character that controls itself has copies that do too.
  const isCopied = (store: Store): boolean => store.options.copy !== false || store === core.players.controllerStore
  const leftOut = core.stores.filter((store) => !isCopied(store)).flatMap((store) => [store, ...store.pools])
  const stores = core.stores.filter((store) => store.kind !== 'resource' && !leftOut.includes(store))
  return stores.flatMap((store) =>
    store.rowsOf(model).map((row) => ({
      store,
      stored: store.columns.map((column) => column.get(row)),
      selfReferences: store.columns
        .filter((column) => column.links && column.get(row) === model)
        .map(({ place }) => place),
    })),
  )
}

function putRow({ store, stored, selfReferences }: ModelRow, copy: number): void {
  for (const place of selfReferences) stored[place] = copy
  if (store.lists) insertRow(store, copy, stored)
  else putComponent(store, copy, stored)
}
