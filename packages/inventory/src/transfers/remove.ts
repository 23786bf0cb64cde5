import { OK, type Result } from '@bitplay/core'
import { NOT_AUTHORITY, resolveWho } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { isCount } from '../checks.ts'
import { badCount, missingItems, noHolder, unknownItem, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { holds, surveyItem } from '../survey.ts'
import { removeFirst } from '../containers/writing.ts'

/** Destroys items with exactly this id, whatever their traits, the first in slot order first: all of them or none. */
export function removeItem(world: World, who: number, item: string, count = 1): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return state.core.authority ? remove(state, who, item, count, true) : NOT_AUTHORITY
}

/** What `removeItem` would answer on the authority. It changes nothing. */
export const checkRemoveItem: typeof removeItem = (world, who, item, count = 1) =>
  remove(inventoryState(world), who, item, count, false)

function remove(
  state: InventoryState,
  who: number,
  name: string,
  count: number,
  apply: boolean,
): Result<object, InventoryReason> {
  const holder = resolveWho(state.store, who)
  if (holder === 0) return noHolder(state, who)
  const item = state.items.findHeld(name)
  if (!item) return unknownItem(name)
  if (!isCount(count)) return badCount(count)
  const source = surveyItem(state, state.giving, holder, item)
  if (!holds(state, source, count)) return missingItems(state, name, count)
  if (apply) removeFirst(state, source, count)
  return OK
}
