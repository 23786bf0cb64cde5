import { refuse, type Result } from '@bitplay/core'
import { badArgument, is, resolveWho } from '@bitplay/core/internal'
import { planTakeAll, type InventoryContents, type Stack, type StackMove } from '@bitplay/rules'
import { rowsBySlot, stacksOf } from './reading.ts'
import { NO_ROOM, noHolder, receiverOf, TOO_HEAVY, type InventoryReason } from '../refusals.ts'
import type { InventoryState } from '../state.ts'
import { addToStack, announce, openStack, takeFromStack } from './writing.ts'

// What the actions on single stacks share: find the stack, plan on plain data, then write.

/** What a successful `transferItem`, `moveStack` or `mergeStacks` tells. Both count items, not stacks. */
export interface MoveOutcome {
  /** How many went. */
  readonly moved: number
  /** How many of those asked for did not. 0 unless `partial` was given. */
  readonly left: number
}

/** A stack, and the entity that has it. */
export interface HeldStack {
  readonly holder: number
  readonly stack: Stack
}

const STACK_ID = is.integer(1, Number.MAX_SAFE_INTEGER)

/**
 * Stacks are named by id, so that a call made from an outdated view never hits what has taken their slot.
 * A holder that is about to be destroyed still gives them up.
 */
export function findStack(state: InventoryState, who: number, id: number): Result<HeldStack, InventoryReason> {
  const holder = resolveWho(state.store, who)
  if (holder === 0) return noHolder(state, who)
  if (!STACK_ID.test(id)) return badArgument('stack', STACK_ID.expected, id)
  const stack = stacksOf(state, holder).find((each) => each.id === id)
  return stack ? { ok: true, holder, stack } : refuse('inventory.no-stack', `Stack ${id} is not there.`)
}

/** `findStack` for a stack in whose place something else may come. */
export function findStackToReplace(state: InventoryState, who: number, id: number): Result<HeldStack, InventoryReason> {
  return receiverOf(state, who) === 0 ? noHolder(state, who) : findStack(state, who, id)
}

export function totalOf(list: readonly { count: number }[]): number {
  return list.reduce((total, { count }) => total + count, 0)
}

/** Plans moving what fits. If that is fewer than `least` items, it says which limit is in the way. */
export function planFit(
  { items }: InventoryState,
  stacks: readonly Stack[],
  to: InventoryContents,
  least: number,
): Result<{ moves: StackMove[] }, InventoryReason> {
  const moves = planTakeAll(stacks, to, items.lookUp)
  if (totalOf(moves) >= least) return { ok: true, moves }
  return totalOf(planTakeAll(stacks, { ...to, maxWeight: Infinity }, items.lookUp)) >= least ? TOO_HEAVY : NO_ROOM
}

/** Carries a plan out and announces it. `giver` and `receiver` may be one. */
export function applyMoves(state: InventoryState, giver: number, receiver: number, moves: readonly StackMove[]): void {
  const { items, lists, Stacks } = state
  const sources = new Map<number, number>()
  for (let row = lists.firstOf(giver); row !== 0; row = lists.next[row]) sources.set(Stacks.id[row], row)
  const targets = rowsBySlot(state, receiver)
  for (const { id, slot, count } of moves) {
    const source = sources.get(id)!
    const item = items.at(Stacks.item[source])
    const traits = Stacks.traits[source]
    const movedId = takeFromStack(state, giver, source, count)
    if (targets[slot] === 0) targets[slot] = openStack(state, receiver, slot, movedId, item, count, traits)
    else addToStack(state, receiver, targets[slot], count)
  }
  announce(state, giver, receiver)
}
