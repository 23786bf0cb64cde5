// For the packages that do not stand on `bitplay/plugin` yet. Not published.

import { refuse, type Refusal } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, checkValue, is } from './checks/checks.ts'
import { mustBe } from './checks/values.ts'
import type { EntitySet } from './collections/entity-set.ts'
import type { Hooks } from './collections/hooks.ts'
import type { CoreState } from './core-state.ts'
import { createEntity as create } from './entities/create.ts'
import { definePlugin } from './plugin/define.ts'
import { getStat, type ScopeOptions } from './stats/stats.ts'
import { membersOf as membersOfStore } from './storage/components.ts'
import type { Component } from './storage/declaration.ts'
import { storeIn, storeOf, type Store } from './storage/store.ts'
import { coreState, notInstalled as lacks } from './world.ts'

export type { CoreState } from './core-state.ts'
export { NO_BYTES, NO_FLOATS, NO_IDS, resized, withRoom } from './collections/arrays.ts'
export { EntitySet } from './collections/entity-set.ts'
export { Hooks } from './collections/hooks.ts'
export { checkOptions, checkValue, findFault, is, withDefaults, type Check, type Checks } from './checks/checks.ts'
export { isPosition, isRecord, mustBe, show } from './checks/values.ts'
export { coreState } from './world.ts'
export { noCharacter, noEntity, NOT_AUTHORITY } from './checks/refusals.ts'
export type { Column } from './storage/column.ts'
export type { SavedRows, SavedWorld } from './plugin/saves.ts'
export type { Declared } from './storage/declaration.ts'
export { decode, encode, findValuesFault } from './storage/values.ts'
export { createGenerator } from './determinism/random.ts'
export { markFixture } from './players/players.ts'
export { putComponent, scanEntities } from './storage/components.ts'
export { checkEntity, exists } from './entities/existence.ts'
export { isDoomed } from './entities/destroy.ts'
export { onRollbackFor, touch } from './transactions/journal.ts'
export { packed, reason, type FieldKind, type Unpacked } from './storage/fields.ts'
export { findJsonFault, freezeJson, frozenCopy } from './checks/json.ts'
export { deleteRow, insertRow, listsOf, removeRowsOf } from './storage/pools.ts'
export type { RowLists } from './storage/row-lists.ts'
export { storeOf, type Store } from './storage/store.ts'
export { RETRY_SECONDS } from './time/deadlines.ts'
export { channelOf, type Channel } from './events/channel.ts'
export { changePlay } from './players/characters.ts'
export {
  characterOf,
  controlledBy,
  controllerOf,
  isOutOfPlay,
  ownerOf,
  playerIdOf,
  playerOf,
  resolveWho,
} from './players/lookups.ts'
export { NameIndex } from './collections/name-index.ts'
export { isSpotClear, isLineClear } from './space/obstacles.ts'
export { movePosition, place, readPosition, toVec3 } from './space/positions.ts'
export { lineOfCells, SpatialIndex } from './space/spatial-index.ts'
export { applyExchange, EXCHANGE_CHECKS, previewExchange } from './exchanges/exchange.ts'
export { sortBySerial } from './determinism/serials.ts'
export { isBrokenCondition as isBroken } from '@bitplay/rules'

export type WorldWith<Key extends symbol, State> = { [key in Key]?: State }
export const isJson = is.json
export const isParts = is.parts
export const isResult = is.result.test

const nameOf = (call: string): string => call.replace(/^install(.)/, (_, initial: string) => initial.toLowerCase())

export function notInstalled(call: string): never {
  return lacks(nameOf(call))
}

export function installPackage<State extends object>(
  world: World,
  key: symbol,
  call: string,
  make: (core: CoreState) => State,
): State {
  return definePlugin<State>({ name: nameOf(call) }).install(world, {}, () => {
    const value = make(coreState(world))
    Object.defineProperty(world, key, {
      get: () => (coreState(world) === core ? value : undefined),
      configurable: true,
    })
    const core = coreState(world)
    return value
  })
}

export function addHook<Hook>(call: string, hooks: Hooks<Hook>, hook: Hook): () => void {
  checkValue(call, 'the callback', hook, is.function)
  return hooks.add(hook)
}

export function badArgument(name: string, expected: string, value: unknown): Refusal<'core.bad-argument'> {
  return refuse('core.bad-argument', mustBe(name, expected, value))
}

export function scopeOf(world: World, call: string, options: ScopeOptions | undefined): Store | undefined {
  checkOptions(call, options, { only: is.object })
  return options?.only && storeIn(world, call, options.only, 'component')
}

export const membersOf = (component: Component, filter?: (eid: number) => boolean): EntitySet =>
  membersOfStore(storeOf(component), filter)
export const createEntity = (core: CoreState): number => create(core.world)
export const statOf = (core: CoreState, eid: number, stat: string): number => getStat(core.world, eid, stat)
