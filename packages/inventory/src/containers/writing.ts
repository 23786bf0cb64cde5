import { coreOf } from '@bitplay/core'
import { provisionalId, runReactions } from '@bitplay/core/plugin'
import type { Stack } from '@bitplay/rules'
import { onInventoryChanged } from '../events.ts'
import type { Item } from '../items/catalogue.ts'
import { houseAll } from '../nesting/housing.ts'
import type { InventoryState } from '../state.ts'
import { findTurn } from './grid.ts'

// The only code that changes stacks. Callers have planned the change, hold a batch open, and end with `announce`.

/** In place of a stack's id: it gets a fresh one. */
export const NEW_ID = 0

export function noteSlot({ changed, changedSlots }: InventoryState, holder: number, slot: number): void {
  if (changed.heard) changedSlots.set(holder, (changedSlots.get(holder) ?? new Set<number>()).add(slot))
}

/** A client is not sent the counter, so the stacks of its dry runs are numbered from beyond any of the server's. */
const CLIENT_IDS = 0x10_0000_0000_0000

export function lastId({ world, StackIds }: InventoryState): number {
  return StackIds.last[0] + (coreOf(world).settings.authority ? 0 : CLIENT_IDS)
}

export function nextId(state: InventoryState): number {
  state.stackIds.edit(0)
  state.StackIds.last[0]++
  return provisionalId(state.world, lastId(state))
}

/** Makes a stack in a free slot, and returns its row. */
export function openStack(state: InventoryState, holder: number, item: Item, stack: Omit<Stack, 'item'>): number {
  const { count, slot, traits, rotated, contents } = stack
  const id = stack.id === NEW_ID ? nextId(state) : stack.id
  noteSlot(state, holder, slot)
  if (rotated && state.grids.has(holder)) state.turned.add(holder, [slot])
  if (contents) state.nesting.move(contents, holder, id)
  else if (item.holds) state.unhoused.add(holder)
  // In the order of `STACK`'s fields.
  return state.stacks.add(holder, [id, item.id, count, slot, traits])
}

export function addToStack(state: InventoryState, holder: number, row: number, count: number): void {
  if (state.changed.heard) noteSlot(state, holder, state.Stacks.slot[row])
  state.stacks.edit(row)
  state.Stacks.count[row] += count
}

/**
 * Returns the id for a stack that is made of the items taken: this stack's own if it is now gone. The caller then
 * gives its container a new place, or discards it.
 */
export function takeFromStack(state: InventoryState, holder: number, row: number, count: number): number {
  const { Stacks, stacks } = state
  if (count < Stacks.count[row]) {
    addToStack(state, holder, row, -count)
    return NEW_ID
  }
  const id = Stacks.id[row]
  noteSlot(state, holder, Stacks.slot[row])
  const turn = findTurn(state, holder, Stacks.slot[row])
  if (turn !== 0) state.turned.remove(turn)
  stacks.remove(row)
  return id
}

/** Makes the next `announce` tell of an inventory even if none of its slots changed. */
export function noteHolder({ changed, changedSlots }: InventoryState, holder: number): void {
  if (changed.heard && !changedSlots.has(holder)) changedSlots.set(holder, new Set())
}

/** Ends a change to one inventory or two: queues its events, then runs the reactions, which may begin another. */
export function announce(state: InventoryState, holder: number, other = 0): void {
  if (state.changed.heard) publishChanges(state)
  // Not sooner, since whatever follows a new inventory may make a plan of its own.
  if (state.unhoused.size > 0) for (const each of state.unhoused) if (state.unhoused.delete(each)) houseAll(state, each)
  if (holder !== 0) runReactions(state.world, onInventoryChanged, holder)
  if (other !== 0 && other !== holder) runReactions(state.world, onInventoryChanged, other)
}

export function publishChanges({ changed, changedSlots }: InventoryState): void {
  for (const [holder, slots] of changedSlots) {
    changed.publish({ holder, slots: Object.freeze([...slots].sort((a, b) => a - b)) })
  }
  changedSlots.clear()
}
