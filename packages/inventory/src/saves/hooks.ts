import { tagName } from '@bitplay/core'
import { beforeListeners, handleOf, joinSaves, onCloned, onReplaced } from '@bitplay/core/plugin'
import { areSameTraits, type Stack } from '@bitplay/rules'
import { stacksOf } from '../containers/reading.ts'
import { nextId, noteHolder, noteSlot, publishChanges } from '../containers/writing.ts'
import { followPickupSetUp } from '../pickups/pickups.ts'
import type { InventoryState } from '../state.ts'
import { renameItems, splitStacks } from './adapt-items.ts'
import { auditItems } from './audit.ts'
import { followSetUp } from './set-up.ts'

/** Inventory's part in saving and loading. */
export function joinInventorySaves(state: InventoryState): void {
  const { world } = state
  joinSaves(world, {
    audit: (saved) => auditItems(state, saved),
    adapt(loaded) {
      renameItems(state, loaded)
      state.items.setLeftovers(findLeftovers(state))
      followSetUp(state, loaded)
      splitStacks(state, loaded)
    },
    afterLoad({ kept }) {
      for (const holder of kept(state.Stacks)) renumberStacks(state, holder)
      for (const wearer of kept(state.Equipped)) renumberEquipped(state, wearer)
      for (const pickup of handleOf(world, state.Pickup).list()) followPickupSetUp(state, pickup)
    },
  })
  onCloned(world, (copy) => renumberStacks(state, copy))
  onCloned(world, (copy) => renumberEquipped(state, copy))
  onReplaced(world, state.Inventory, (holder) => queueChange(state, holder, []))
  onReplaced(world, state.Filters, (holder) => queueChange(state, holder, []))
  onReplaced(world, state.Stacks, (holder, before) => {
    if (!state.changed.heard) return
    const slots = differingSlots(before, stacksOf(state, holder))
    if (slots.length > 0) queueChange(state, holder, slots)
  })
}

/** For an entity whose stack ids may be in use elsewhere: a copy, or one that the loaded save did not know. */
function renumberStacks(state: InventoryState, holder: number): void {
  const { stacks, Stacks } = state
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    const id = nextId(state)
    if (id !== Stacks.id[row]) queueChange(state, holder, [Stacks.slot[row]])
    stacks.edit(row)
    Stacks.id[row] = id
  }
}

function renumberEquipped(state: InventoryState, wearer: number): void {
  const { equipped, Equipped } = state
  for (let row = equipped.first(wearer); row !== 0; row = equipped.next(row)) {
    equipped.edit(row)
    Equipped.id[row] = nextId(state)
  }
}

/** The largest stack of each item that is held but not defined. */
function findLeftovers({ world, items, stacks, Stacks, equipped, Equipped }: InventoryState): Map<string, number> {
  const largest = new Map<string, number>()
  const note = (item: number, count: number): void => {
    const name = tagName(world, item)
    if (!items.find(name)) largest.set(name, Math.max(largest.get(name) ?? 1, count))
  }
  for (const row of stacks.list()) note(Stacks.item[row], Stacks.count[row])
  for (const row of equipped.list()) note(Equipped.item[row], 1)
  return largest
}

/** Waits until all tables have been heard, so that a holder gets one event. */
function queueChange(state: InventoryState, holder: number, slots: readonly number[]): void {
  if (!state.changed.heard) return
  if (state.changedSlots.size === 0) beforeListeners(state.world, () => publishChanges(state))
  noteHolder(state, holder)
  for (const slot of slots) noteSlot(state, holder, slot)
}

function differingSlots(before: readonly Stack[], after: readonly Stack[]): number[] {
  const unmatched = new Map(before.map((stack) => [stack.slot, stack]))
  for (const stack of after) {
    const old = unmatched.get(stack.slot)
    if (old && isSameStack(old, stack)) unmatched.delete(stack.slot)
    else unmatched.set(stack.slot, stack)
  }
  return [...unmatched.keys()]
}

function isSameStack(a: Stack, b: Stack): boolean {
  return a.id === b.id && a.item === b.item && a.count === b.count && areSameTraits(a.traits, b.traits)
}
