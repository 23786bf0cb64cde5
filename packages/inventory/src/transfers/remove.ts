import { batch, getRows, OK, refuse, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { isCount } from '../checks.ts'
import { totalOf } from '../containers/contents.ts'
import { carriedAt, findHeld, inventoryOfHeld, takeHeld, wornAt, type Held } from '../containers/held.ts'
import { rowsOf } from '../containers/reading.ts'
import { announce } from '../containers/writing.ts'
import type { Item } from '../items/catalogue.ts'
import { discard } from '../nesting/housing.ts'
import { carriedWearerOf } from '../nesting/limits.ts'
import { badCount, missingItems, noHolder, unknownItem, type InventoryReason, type Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

const NOT_EMPTY: Refused = Object.freeze(refuse('inventory.not-empty', 'Empty it first.'))

/**
 * Destroys items with exactly this id, whatever their traits: all of them or none. The first in slot order go first, then
 * those in containers, then carried equipment. A container that is not empty is passed over.
 */
export function removeItem(world: World, who: number, item: string, count = 1): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? remove(state, who, item, count, true) : NOT_AUTHORITY
}

/** What `removeItem` would answer on the authority. It changes nothing. */
export const checkRemoveItem: typeof removeItem = (world, who, item, count = 1) =>
  remove(inventoryState(world), who, item, count, false)

/** Destroys the stack with this id, or `count` of it. A container must be empty. */
export function removeStack(world: World, who: number, stack: number, count?: number): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? removeOne(state, who, stack, count, true) : NOT_AUTHORITY
}

/** What `removeStack` would answer on the authority. It changes nothing. */
export const checkRemoveStack: typeof removeStack = (world, who, stack, count) =>
  removeOne(inventoryState(world), who, stack, count, false)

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
  const stacks = listSpendable(state, holder, ({ id }) => id === item.id)
  if (totalOf(stacks) < count) return missingItems(state, name, count)
  if (apply) spend(state, stacks, count)
  return OK
}

function removeOne(
  state: InventoryState,
  who: number,
  id: number,
  given: number | undefined,
  apply: boolean,
): Result<object, InventoryReason> {
  const held = findHeld(state, who, id)
  if (!held.ok) return held
  const count = given === undefined ? held.count : given
  if (!isCount(count)) return badCount(count)
  if (count > held.count) return missingItems(state, held.item.name, count)
  if (!isSpendable(state, held)) return NOT_EMPTY
  if (apply) spend(state, [held], count)
  return OK
}

function isSpendable({ stacks }: InventoryState, { contents }: Held): boolean {
  return stacks.first(contents) === 0
}

/** The stacks of the items that pass `test`, in the order in which they are spent. */
export function listSpendable(state: InventoryState, holder: number, test: (item: Item) => boolean): Held[] {
  const { world, items, nesting, Equipped } = state
  const isWanted = (held: Held): boolean => test(held.item) && isSpendable(state, held)
  const hasContainers = nesting.containersOf(holder).length > 0
  const own = rowsOf(state, holder, (item) => hasContainers || test(items.at(item))).map((row) => carriedAt(state, row))
  if (!hasContainers && !state.hasCarried) return own
  const worn = getRows(world, carriedWearerOf(state, holder), Equipped).map((row) => wornAt(state, row))
  const inner = [...own, ...worn].flatMap(({ contents }) => (contents ? listSpendable(state, contents, test) : []))
  return [...own.filter(isWanted), ...inner, ...worn.filter(isWanted)]
}

/** Destroys the first `count` items of some stacks. */
export function spend(state: InventoryState, stacks: readonly Held[], count: number): void {
  const changed = new Set<number>()
  batch(state.world, () => {
    for (let i = 0, left = count; left > 0; left -= stacks[i++].count) {
      const held = stacks[i]
      takeHeld(state, held, Math.min(left, held.count))
      if (left >= held.count) discard(state, held.contents)
      changed.add(inventoryOfHeld(state, held))
    }
    for (const holder of changed) announce(state, holder)
  })
}
