// What counts for an inventory beside its own stacks, and which limits hold for what goes into it.

import { refuse } from '@bitplay/core'
import { weightUnits } from '@bitplay/rules'
import { loadOf } from '../containers/reading.ts'
import type { Refused } from '../refusals.ts'
import type { InventoryState } from '../state.ts'

/** How many containers may lie one inside the other. */
export const MAX_DEPTH = 8

const INSIDE_ITSELF: Refused = Object.freeze(refuse('inventory.inside-itself', 'It cannot go into itself.'))
const TOO_DEEP: Refused = Object.freeze(refuse('inventory.too-deep', 'Too many containers would lie in each other.'))

/** The inventory that carries what an entity wears, or 0. */
export function carrierOfWorn({ carried, inventories }: InventoryState, wearer: number): number {
  return carried.has(wearer) ? inventories.holderOf(wearer) : 0
}

/** The entity whose equipment an inventory carries, or 0. */
export function carriedWearerOf(state: InventoryState, holder: number): number {
  if (!state.hasCarried) return 0
  const wearer = state.wearers.holderOf(holder)
  return holder !== 0 && carrierOfWorn(state, wearer) === holder ? wearer : 0
}

/** The inventory whose load includes a container's, or 0. */
function carrierOf(state: InventoryState, eid: number): number {
  const holder = state.nesting.holderOf(eid)
  if (holder === 0) return 0
  if (state.nesting.isWorn(eid)) return carrierOfWorn(state, holder)
  return state.inventories.has(holder) && state.nesting.Contents.stack[eid] !== 0 ? holder : 0
}

/** The containers whose contents count for an inventory, without those inside them. */
function carriedContainersOf(state: InventoryState, holder: number): readonly number[] {
  const { nesting } = state
  const wearer = carriedWearerOf(state, holder)
  const own = nesting.containersOf(holder)
  const all = wearer === 0 || wearer === holder ? own : own.concat(nesting.containersOf(wearer))
  return all.length === 0 ? all : all.filter((container) => carrierOf(state, container) === holder)
}

/** What an inventory's containers hold and its carried equipment weighs, in `weightUnits`. */
export function innerLoadOf(state: InventoryState, holder: number): number {
  const { nesting, items, equipped, Equipped } = state
  let load = 0
  for (const container of carriedContainersOf(state, holder)) load += nesting.totalsOf(container).load
  for (let row = equipped.first(carriedWearerOf(state, holder)); row !== 0; row = equipped.next(row))
    load += items.at(Equipped.item[row]).units
  return load
}

/** How many of those items answer to a tag. */
export function countInner(state: InventoryState, holder: number, tag: string): number {
  const { nesting, items, equipped, Equipped } = state
  let total = 0
  for (const container of carriedContainersOf(state, holder))
    for (const [item, count] of nesting.totalsOf(container).counts)
      if (items.at(item).answersTo.has(tag)) total += count
  for (let row = equipped.first(carriedWearerOf(state, holder)); row !== 0; row = equipped.next(row))
    if (items.at(Equipped.item[row]).answersTo.has(tag)) total++
  return total
}

/**
 * How much more an inventory and all that carry it can take, in `weightUnits`. One that carries `from` too has no say,
 * since its load stays as it is. `ownLoad` is that of the inventory's own stacks, if the caller has it.
 */
export function spareWeightOf(state: InventoryState, holder: number, from: number, ownLoad?: number): number {
  if (holder === 0 || holder === from) return Infinity
  const maxWeight = state.Inventory.maxWeight[holder]
  const spare = maxWeight < Infinity ? weightUnits(maxWeight) - (ownLoad ?? loadOf(state, holder)) : Infinity
  return state.hasCarried || state.nesting.isUsed ? narrowByNesting(state, holder, from, spare) : spare
}

function narrowByNesting(state: InventoryState, holder: number, from: number, spare: number): number {
  if (isCarriedBy(state, from, holder)) return Infinity
  const own = spare < Infinity ? spare - innerLoadOf(state, holder) : spare
  return Math.min(own, spareWeightOf(state, carrierOf(state, holder), from))
}

function isCarriedBy(state: InventoryState, eid: number, carrier: number): boolean {
  let at = eid
  while (at !== 0 && at !== carrier) at = carrierOf(state, at)
  return at !== 0
}

/** Why an item that holds others cannot go to a holder, if so. `contents` is 0 for a new one. */
export function refuseNesting({ nesting }: InventoryState, contents: number, holder: number): Refused | undefined {
  let depth = contents === 0 ? 1 : nesting.totalsOf(contents).depth
  for (let at = holder; nesting.holderOf(at) !== 0; at = nesting.holderOf(at)) {
    if (at === contents) return INSIDE_ITSELF
    depth++
  }
  return depth > MAX_DEPTH ? TOO_DEEP : undefined
}
