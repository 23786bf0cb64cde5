import { batch, OK, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { isCount } from '../checks.ts'
import { lotsOfItem, type Lot } from '../containers/contents.ts'
import { announce, takeFromStack } from '../containers/writing.ts'
import { badCount, missingItems, noHolder, unknownItem, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** Destroys items with exactly this id, whatever their traits, the first in slot order first: all of them or none. */
export function removeItem(world: World, who: number, item: string, count = 1): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? remove(state, who, item, count, true) : NOT_AUTHORITY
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
  const holder = state.inventories.holderOf(who)
  if (holder === 0) return noHolder(state, who)
  const item = state.items.findHeld(name)
  if (!item) return unknownItem(name)
  if (!isCount(count)) return badCount(count)
  const lots = lotsOfItem(state, holder, item, count)
  if (lots.length === 0) return missingItems(state, name, count)
  if (apply) removeFirst(state, holder, lots, count)
  return OK
}

/** Destroys the first `count` items of some of a holder's lots. */
export function removeFirst(state: InventoryState, holder: number, lots: Lot[], count: number): void {
  batch(state.world, () => {
    for (let i = 0, left = count; left > 0; left -= lots[i++].count)
      takeFromStack(state, holder, lots[i].id, Math.min(left, lots[i].count))
    announce(state, holder)
  })
}
