import { deleteRow, insertRow, storeOf, touch } from '@bitplay/core/internal'
import { runReactions } from '@bitplay/core/plugin'
import type { Stack, Traits } from '@bitplay/rules'
import type { Item } from '../items/catalogue.ts'
import { onInventoryChange } from '../events.ts'
import { closedSlotsOf } from './filters.ts'
import { rowsBySlot } from './reading.ts'
import type { InventoryState } from '../state.ts'
import { roomOnStack, type Survey } from '../survey.ts'

// The only code that changes stacks. Callers have checked that the change fits, and end with `announce`.

/** In place of a stack's id: it gets a fresh one. */
export const NEW_ID = 0

export function noteSlot({ changed, changedSlots }: InventoryState, holder: number, slot: number): void {
  if (changed.heard) changedSlots.set(holder, (changedSlots.get(holder) ?? new Set<number>()).add(slot))
}

export function nextId({ StackIds }: InventoryState): number {
  touch(storeOf(StackIds), 0)
  return ++StackIds.last[0]
}

/** Makes a stack in a free slot, and returns its row. */
export function openStack(
  state: InventoryState,
  holder: number,
  slot: number,
  id: number,
  item: Item,
  count: number,
  traits: Traits,
): number {
  noteSlot(state, holder, slot)
  // In the order of `STACK`'s fields.
  return insertRow(state.stackStore, holder, [id === NEW_ID ? nextId(state) : id, item.id, count, slot, traits])
}

export function addToStack(state: InventoryState, holder: number, row: number, count: number): void {
  if (state.changed.heard) noteSlot(state, holder, state.Stacks.slot[row])
  touch(state.stackStore, row)
  state.Stacks.count[row] += count
}

/** Returns the id for a stack that is made of the items taken: this stack's own if it is now gone. */
export function takeFromStack(state: InventoryState, holder: number, row: number, count: number): number {
  const { Stacks, stackStore } = state
  if (count < Stacks.count[row]) {
    addToStack(state, holder, row, -count)
    return NEW_ID
  }
  const id = Stacks.id[row]
  noteSlot(state, holder, Stacks.slot[row])
  deleteRow(stackStore, row)
  return id
}

/**
 * Tops up the stacks of their like in slot order, then fills free slots. The first new stack gets `id`.
 * `target` is a survey for the item, to which the new stacks are added.
 */
export function putItems(
  state: InventoryState,
  target: Survey,
  item: Item,
  count: number,
  traits: Traits,
  id: number,
): void {
  let left = count
  for (let i = 0; i < target.size && left > 0; i++) {
    const portion = Math.min(left, roomOnStack(state, target.rows[i], item, traits))
    if (portion > 0) addToStack(state, target.holder, target.rows[i], portion)
    left -= portion
  }
  if (left > 0) fillFreeSlots(state, target, item, left, traits, id)
}

function fillFreeSlots(
  state: InventoryState,
  target: Survey,
  item: Item,
  count: number,
  traits: Traits,
  id: number,
): void {
  const { holder } = target
  const rows = rowsBySlot(state, holder)
  const closed = state.filterLists.firstOf(holder) === 0 ? undefined : closedSlotsOf(state, holder, item)
  for (let slot = 0, stackId = id, left = count; left > 0; slot++) {
    if (rows[slot] !== 0 || closed?.has(slot)) continue
    const portion = Math.min(left, item.maxStack)
    const row = openStack(state, holder, slot, stackId, item, portion, traits)
    target.add(row, state.Stacks.slot)
    stackId = NEW_ID
    left -= portion
  }
}

/** The row of a stack that `holder` has. */
function rowOf({ lists, Stacks }: InventoryState, holder: number, id: number): number {
  let row = lists.firstOf(holder)
  while (row !== 0 && Stacks.id[row] !== id) row = lists.next[row]
  return row
}

/** Takes `count` items, by default all, out of a stack. Returns what `takeFromStack` does. */
export function liftStack(state: InventoryState, holder: number, stack: Stack, count = stack.count): number {
  return takeFromStack(state, holder, rowOf(state, holder, stack.id), count)
}

/** Puts a stack into its slot, which is free. */
export function layStack(state: InventoryState, holder: number, { slot, id, item, count, traits }: Stack): void {
  openStack(state, holder, slot, id, state.items.named(item), count, traits)
}

/** Makes the next `announce` tell of an inventory even if none of its slots changed. */
export function noteHolder({ changed, changedSlots }: InventoryState, holder: number): void {
  if (changed.heard && !changedSlots.has(holder)) changedSlots.set(holder, new Set())
}

/** Destroys the first `count` of the items that a survey found. */
export function removeFirst(state: InventoryState, { holder, rows }: Survey, count: number): void {
  for (let i = 0, left = count; left > 0; i++) {
    const portion = Math.min(left, state.Stacks.count[rows[i]])
    takeFromStack(state, holder, rows[i], portion)
    left -= portion
  }
  announce(state, holder)
}

/** Ends a change to one inventory or two: queues its events, then runs the hooks, which may begin another. */
export function announce(state: InventoryState, holder: number, other = 0): void {
  const { queue } = state.core
  queue.begin()
  if (state.changed.heard) publishChanges(state)
  runReactions(state.core.world, onInventoryChange, holder)
  if (other !== 0 && other !== holder) runReactions(state.core.world, onInventoryChange, other)
  queue.end()
}

export function publishChanges({ changed, changedSlots }: InventoryState): void {
  for (const [holder, slots] of changedSlots) {
    changed.publish({ holder, slots: Object.freeze([...slots].sort((a, b) => a - b)) })
  }
  changedSlots.clear()
}
