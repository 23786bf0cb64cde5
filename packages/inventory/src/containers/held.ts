// A stack id names a carried stack or an equipped item, which is a stack of one. Actions take either.

import { refuse, tagName, type Result } from '@bitplay/core'
import { is, refuseValue } from '@bitplay/core/plugin'
import { takeOff } from '../equipment/wearing.ts'
import { carrierOfWorn } from '../nesting/limits.ts'
import { noHolder, type InventoryReason, type Refused } from '../refusals.ts'
import type { InventoryState } from '../state.ts'
import { lotAt, type Lot } from './contents.ts'
import { takeFromStack } from './writing.ts'

/** A whole stack, whose `id` is its stack id, and where it is. */
export interface Held extends Lot {
  readonly ok: true
  /** The entity with the inventory or the equipment. */
  readonly holder: number
  /** Of `Stacks`, or if it is worn of `Equipped`. */
  readonly row: number
  /** The equipment slot's name, or `''`. */
  readonly worn: string
}

const STACK_ID = is.integer(1, Number.MAX_SAFE_INTEGER)

/**
 * Finds a stack among all that `who` carries or wears, also inside containers. Stacks are named by id, so that a call made
 * from an outdated view never hits what has taken their slot. A holder that is about to be destroyed still gives them up.
 */
export function findHeld(state: InventoryState, who: number, id: number): Result<Held, InventoryReason> {
  const holder = state.inventories.holderOf(who)
  const carried = findCarried(state, holder, id)
  if (carried) return carried
  const wearer = state.wearers.holderOf(who)
  const other =
    findWorn(state, wearer, id) ??
    findInside(state, holder, id) ??
    (wearer === holder ? undefined : findInside(state, wearer, id, true))
  return other ?? (holder === 0 ? noHolder(state, who) : noStack(id))
}

export function noStack(id: number): Refused {
  return refuseValue('stack', id, STACK_ID) ?? refuse('inventory.no-stack', `Stack ${id} is not there.`)
}

function findCarried(state: InventoryState, holder: number, id: number): Held | undefined {
  const { stacks, Stacks } = state
  let row = stacks.first(holder)
  while (row !== 0 && Stacks.id[row] !== id) row = stacks.next(row)
  return row === 0 ? undefined : carriedAt(state, row)
}

function findWorn(state: InventoryState, wearer: number, id: number): Held | undefined {
  const { equipped, Equipped } = state
  let row = equipped.first(wearer)
  while (row !== 0 && Equipped.id[row] !== id) row = equipped.next(row)
  return row === 0 ? undefined : wornAt(state, row)
}

/** `onlyWorn` is for a wearer that may have another inventory, with other rights. */
function findInside(state: InventoryState, holder: number, id: number, onlyWorn = false): Held | undefined {
  for (const container of state.nesting.containersOf(holder)) {
    if (onlyWorn && !state.nesting.isWorn(container)) continue
    const held = findCarried(state, container, id) ?? findInside(state, container, id)
    if (held) return held
  }
  return undefined
}

export function carriedAt(state: InventoryState, row: number): Held {
  const { stacks, Stacks, items } = state
  const { item, count, traits, contents } = lotAt(state, row, items.at(Stacks.item[row]))
  return { ok: true, id: Stacks.id[row], item, count, traits, contents, holder: stacks.ownerOf(row), row, worn: '' }
}

export function wornAt({ world, items, nesting, equipped, Equipped }: InventoryState, row: number): Held {
  const [holder, id] = [equipped.ownerOf(row), Equipped.id[row]]
  const [item, traits, contents] = [items.at(Equipped.item[row]), Equipped.traits[row], nesting.find(holder, id)]
  return { ok: true, id, item, count: 1, traits, contents, holder, row, worn: tagName(world, Equipped.slot[row]) }
}

/** Its first `count` items. A container goes only with the last of them. */
export function partOf({ id, item, count: all, traits, contents }: Held, count: number): Lot {
  return { id, item, count, traits, contents: count === all ? contents : 0 }
}

/** The inventory whose load it is part of, or 0. */
export function carrierOfHeld(state: InventoryState, { holder, worn }: Held): number {
  return worn ? carrierOfWorn(state, holder) : holder
}

/** The inventory to `announce` a change of it for, or 0. */
export function inventoryOfHeld({ inventories }: InventoryState, { holder, worn }: Held): number {
  return worn ? inventories.holderOf(holder) : holder
}

/** `takeFromStack` for either kind. */
export function takeHeld(state: InventoryState, held: Held, count: number): number {
  if (!held.worn) return takeFromStack(state, held.holder, held.row, count)
  takeOff(state, held.row)
  return held.id
}
