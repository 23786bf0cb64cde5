import { cloneEntity, getRows, tagName } from '@bitplay/core'
import { beforeListeners, joinSaves, onCloned, onReplaced, type Loaded } from '@bitplay/core/plugin'
import { areSameTraits, type Stack } from '@bitplay/rules'
import { stacksOf } from '../containers/reading.ts'
import { nextId, noteHolder, noteSlot, publishChanges } from '../containers/writing.ts'
import { followPickupSetUp } from '../pickups/pickups.ts'
import type { InventoryState } from '../state.ts'
import { fitContainers, fitGrids } from './adapt-containers.ts'
import { renameItems, splitStacks } from './adapt-items.ts'
import { auditItems } from './audit.ts'
import { followSetUp } from './set-up.ts'

type StackPool = InventoryState['Stacks' | 'Equipped']

/** Inventory's part in saving and loading. */
export function joinInventorySaves(state: InventoryState): void {
  const { world } = state
  joinSaves(world, {
    audit: (saved) => auditItems(state, saved),
    adapt(loaded) {
      // First, since what follows gives out ids, and finds containers by them.
      renumberKept(state, loaded)
      renameItems(state, loaded)
      state.items.setLeftovers(findLeftovers(state))
      fitContainers(state, loaded)
      followSetUp(state, loaded)
      fitGrids(state, loaded)
      splitStacks(state, loaded)
    },
    afterLoad({ list }) {
      for (const pickup of list(state.Pickup)) followPickupSetUp(state, pickup)
    },
  })
  onCloned(world, (copy, model) => {
    renumber(state, [state.Stacks, state.Equipped], copy, model)
    const lying = state.nesting.find(model, 0)
    if (lying !== 0) state.nesting.move(cloneEntity(world, lying)[0], copy, 0)
  })
  onReplaced(world, state.Grid, (holder) => queueChange(state, holder, []))
  onReplaced(world, state.Turned, (holder, before) => {
    const old = new Set(before.map(({ slot }) => slot))
    const now = getRows(world, holder, state.Turned).map((row) => state.Turned.slot[row])
    queueChange(state, holder, [...now.filter((slot) => !old.delete(slot)), ...old])
  })
  onReplaced(world, state.Inventory, (holder) => queueChange(state, holder, []))
  onReplaced(world, state.Filters, (holder) => queueChange(state, holder, []))
  onReplaced(world, state.Stacks, (holder, before) => {
    if (!state.changed.heard) return
    const slots = differingSlots(before, stacksOf(state, holder))
    if (slots.length > 0) queueChange(state, holder, slots)
  })
}

/**
 * For an entity whose stack ids may be in use elsewhere: one that the loaded save did not know, one that was imported, or a
 * copy of `model`, which then gets copies of its containers too.
 */
function renumber(state: InventoryState, pools: readonly StackPool[], holder: number, model = holder): void {
  const { world, nesting } = state
  // All are looked up first, since a new id may be another stack's old one.
  const held = pools.flatMap((pool) =>
    getRows(world, holder, pool).map((row) => ({ pool, row, container: nesting.find(model, pool.id[row]) })),
  )
  for (const { pool, row, container } of held) {
    const [id, isWorn] = [nextId(state), pool === state.Equipped]
    if (!isWorn && id !== pool.id[row]) queueChange(state, holder, [pool.slot[row]])
    ;(isWorn ? state.equipped : state.stacks).edit(row)
    pool.id[row] = id
    if (container !== 0)
      nesting.move(model === holder ? container : cloneEntity(world, container)[0], holder, id, isWorn)
  }
}

function renumberKept(state: InventoryState, { kept }: Loaded): void {
  const poolsByHolder = new Map<number, StackPool[]>()
  for (const pool of [state.Stacks, state.Equipped])
    for (const holder of kept(pool)) poolsByHolder.set(holder, [...(poolsByHolder.get(holder) ?? []), pool])
  for (const [holder, pools] of poolsByHolder) renumber(state, pools, holder)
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
