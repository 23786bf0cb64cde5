import { refuse, type Result } from '@bitplay/core'
import { is, refuseValue } from '@bitplay/core/plugin'
import type { Stack } from '@bitplay/rules'
import { noHolder, receiverOf, type InventoryReason } from '../refusals.ts'
import type { InventoryState } from '../state.ts'

// Questions about a holder's rows. Totals are summed when asked: a rollback or a load leaves none to repair.

/** The rows of a holder's stacks in slot order: all of them, or those of the items that pass `test`. */
export function rowsOf({ stacks, Stacks }: InventoryState, holder: number, test?: (item: number) => boolean): number[] {
  const { item, slot } = Stacks
  const rows: number[] = []
  let isSorted = true
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (test && !test(item[row])) continue
    if (rows.length > 0 && slot[rows[rows.length - 1]] > slot[row]) isSorted = false
    rows.push(row)
  }
  return isSorted ? rows : rows.sort((a, b) => slot[a] - slot[b])
}

export function stackAt({ items, Stacks }: InventoryState, row: number): Stack {
  const { id, item, count, traits, slot } = Stacks
  return { id: id[row], item: items.at(item[row]).name, count: count[row], traits: traits[row], slot: slot[row] }
}

export function stacksOf(state: InventoryState, holder: number): Stack[] {
  return rowsOf(state, holder).map((row) => stackAt(state, row))
}

export function countTagged({ items, stacks, Stacks }: InventoryState, holder: number, tag: string): number {
  let total = 0
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (items.at(Stacks.item[row]).answersTo.has(tag)) total += Stacks.count[row]
  }
  return total
}

/** What a holder's stacks weigh, in `weightUnits`. */
export function loadOf({ items, stacks, Stacks }: InventoryState, holder: number): number {
  const { item, count } = Stacks
  const { units } = items
  let load = 0
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (item[row] < units.length) load += count[row] * units[item[row]]
  }
  return load
}

/** A stack, its row, and the entity that has it. */
export interface HeldStack {
  readonly holder: number
  readonly row: number
  readonly stack: Stack
}

const STACK_ID = is.integer(1, Number.MAX_SAFE_INTEGER)

/**
 * Stacks are named by id, so that a call made from an outdated view never hits what has taken their slot.
 * A holder that is about to be destroyed still gives them up.
 */
export function findStack(state: InventoryState, who: number, id: number): Result<HeldStack, InventoryReason> {
  const holder = state.inventories.holderOf(who)
  if (holder === 0) return noHolder(state, who)
  const row = rowsOf(state, holder).find((each) => state.Stacks.id[each] === id)
  if (row) return { ok: true, holder, row, stack: stackAt(state, row) }
  return refuseValue('stack', id, STACK_ID) ?? refuse('inventory.no-stack', `Stack ${id} is not there.`)
}

/** `findStack` for a stack in whose place something else may come. */
export function findStackToReplace(state: InventoryState, who: number, id: number): Result<HeldStack, InventoryReason> {
  return receiverOf(state, who) === 0 ? noHolder(state, who) : findStack(state, who, id)
}
