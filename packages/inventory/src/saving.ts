import { getRows, write, type Values } from '@bitplay/core'
import { scanEntities, storeOf } from '@bitplay/core/internal'
import { joinSaves } from '@bitplay/core/plugin'
import { areSameTraits, type Stack } from '@bitplay/rules'
import { auditItems } from './audit.ts'
import type { STACK } from './components.ts'
import { followPickupSetUp } from './pickups/pickups.ts'
import { stacksOf } from './containers/reading.ts'
import type { InventoryState } from './state.ts'
import { nextId, noteHolder, noteSlot, publishChanges } from './containers/writing.ts'

/** Inventory's part in saving and loading. */
export function takePartInSaves(state: InventoryState): void {
  joinSaves(state.core.world, {
    audit: (saved) => auditItems(state, saved),
    afterLoad({ kept }) {
      for (const holder of kept) renumberStacks(state, holder)
      state.items.setLeftovers(findLeftovers(state))
      for (const pickup of scanEntities(storeOf(state.Pickup))) followPickupSetUp(state, pickup)
    },
  })
  for (const store of [state.store, storeOf(state.Filters)]) store.onReplaced.add((holder) => tell(state, holder, []))
  state.stackStore.onReplaced.add((holder, before) => {
    if (!state.changed.heard) return
    const slots = differingSlots(before as Values<typeof STACK>[], stacksOf(state, holder))
    if (slots.length > 0) tell(state, holder, slots)
  })
}

/** The ids that a kept entity has were counted in another timeline, so the save may have given them out too. */
function renumberStacks(state: InventoryState, holder: number): void {
  const { core, Stacks, Equipped } = state
  for (const row of getRows(core.world, holder, Stacks)) {
    const id = nextId(state)
    if (id !== Stacks.id[row]) tell(state, holder, [Stacks.slot[row]])
    write(core.world, row, Stacks, { id })
  }
  for (const row of getRows(core.world, holder, Equipped)) write(core.world, row, Equipped, { id: nextId(state) })
}

/** The largest stack of each item that is held but not defined. */
function findLeftovers({ core, items, Stacks, Equipped }: InventoryState): Map<string, number> {
  const largest = new Map<string, number>()
  for (const pool of [Stacks, Equipped]) {
    storeOf(pool).has.forEach((inUse, row) => {
      const name = core.tags.names[pool.item[row]]
      if (inUse === 0 || items.find(name)) return
      largest.set(name, Math.max(largest.get(name) ?? 1, pool === Stacks ? Stacks.count[row] : 1))
    })
  }
  return largest
}

/** Waits until all tables have been heard, so that a holder gets one event. */
function tell(state: InventoryState, holder: number, slots: readonly number[]): void {
  if (!state.changed.heard) return
  if (state.changedSlots.size === 0) state.core.queue.beforeEvents(() => publishChanges(state))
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
