// Fits a save's grids and containers to what `defineItem` says today. No item is made or lost.

import { write } from '@bitplay/core'
import type { Loaded } from '@bitplay/core/plugin'
import { arrange, partitionFitting, rearrange } from '../containers/arranging.ts'
import { targetOf } from '../containers/contents.ts'
import { findHeld } from '../containers/held.ts'
import { stacksOf } from '../containers/reading.ts'
import { announce, nextId } from '../containers/writing.ts'
import { discard, hasItsItem, houseAll } from '../nesting/housing.ts'
import type { InventoryState } from '../state.ts'

/** Leaves each item that holds others with one container, and no container without its item. */
export function fitContainers(state: InventoryState, { kept, list }: Loaded): void {
  const { nesting, items, stacks, Stacks, equipped, Equipped } = state
  const [carriers, wearers] = [new Set(kept(Stacks)), new Set(kept(Equipped))]
  for (const container of kept(nesting.Contents)) {
    const holders = nesting.isWorn(container) ? wearers : carriers
    if (nesting.Contents.stack[container] !== 0 && !holders.has(nesting.holderOf(container))) discard(state, container)
  }
  for (const container of list(nesting.Contents)) {
    if (hasItsItem(state, container)) keepApart(state, container)
    else discard(state, container)
  }
  if (!items.names().some((name) => items.named(name).holds)) return
  for (const holder of [...list(state.Inventory), ...list(state.Equipment)])
    if (stacks.first(holder) + equipped.first(holder) > 0) houseAll(state, holder)
}

/** An item that has ceased to hold others may stack now, and would lose its contents in a merge. A trait prevents that. */
function keepApart(state: InventoryState, container: number): void {
  const { world, nesting, items, Pickup } = state
  const [holder, stack] = [nesting.holderOf(container), nesting.Contents.stack[container]]
  const held = stack === 0 ? undefined : findHeld(state, holder, stack)
  const { item, traits } = held?.ok ? held : { item: items.at(Pickup.item[holder]), traits: Pickup.traits[holder] }
  if (item.maxStack === 1 || 'container' in traits) return
  const marked = { traits: { ...traits, container: nextId(state) } }
  if (!held?.ok) write(world, holder, Pickup, marked)
  else if (held.worn) write(world, held.row, state.Equipped, marked)
  else write(world, held.row, state.Stacks, marked)
}

/** Moves the stacks that overlap, or hang over the edge, since their items have grown. Without room they stay so. */
export function fitGrids(state: InventoryState, { list, reportAdapted }: Loaded): void {
  for (const holder of list(state.Grid).filter((eid) => state.inventories.has(eid))) {
    const [before, target] = [stacksOf(state, holder), targetOf(state, holder, holder)]
    const [fitting, misfits] = partitionFitting(state, before, target)
    if (misfits.length === 0) continue
    const after = arrange(state, fitting, misfits, target) ?? arrange(state, [], before, target)
    if (after) rearrange(state, holder, before, after)
    announce(state, holder)
    const [kind, outcome] = after ? ['moved stack', 'was moved'] : ['overlapping stack', 'stays there for lack of room']
    for (const { item } of misfits)
      reportAdapted(kind, item, `A stack of ${item} no longer fit its cells, and ${outcome}.`)
  }
}
