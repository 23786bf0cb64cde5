import type { Result } from '@bitplay/core'
import { beginBatch, endBatch } from '@bitplay/core/plugin'
import {
  planTakeAll,
  type InventoryContents,
  type ItemLookup,
  type Stack,
  type StackMove,
  type Traits,
} from '@bitplay/rules'
import type { Item } from '../items/catalogue.ts'
import { NO_ROOM, TOO_HEAVY, type InventoryReason, type Refused } from '../refusals.ts'
import type { InventoryState } from '../state.ts'
import { ContentsForItem, rowInSlot, totalOf, type Lot } from './contents.ts'
import { addToStack, announce, openStack, takeFromStack } from './writing.ts'

// Every action places items in two steps: `planFit` asks the rules, and `applyMoves` or `applyNewItems` writes.

/** What a successful `transferItem`, `moveStack`, `mergeStacks` or `takeWhatFits` tells. Both count items, not stacks. */
export interface MoveOutcome {
  /** How many went. */
  readonly moved: number
  /** How many of those asked for did not. 0 for an action that is all or nothing. */
  readonly left: number
}

/** Plans moving what fits. If that is fewer than `least` items, it says which limit is in the way. */
export function planFit(
  lots: readonly Lot[],
  to: InventoryContents,
  itemOf: ItemLookup,
  least: number,
): StackMove[] | Refused {
  const moves = planTakeAll(lots, to, itemOf)
  if (totalOf(moves) >= least) return moves
  return totalOf(planTakeAll(lots, to, weightless(itemOf))) >= least ? TOO_HEAVY : NO_ROOM
}

function weightless(itemOf: ItemLookup): ItemLookup {
  return (item) => ({ maxStack: itemOf(item).maxStack, weight: 0 })
}

/** Carries out moves that were planned into `to`, and announces them. `giver` and `receiver` may be one. */
export function applyMoves(
  state: InventoryState,
  giver: number,
  receiver: number,
  to: InventoryContents,
  moves: readonly StackMove[],
): void {
  const { world, items, Stacks } = state
  // By slot: the rows made so far, which later moves may top up.
  let opened: number[] | undefined
  beginBatch(world)
  try {
    for (let i = 0; i < moves.length; i++) {
      const { id: source, slot, count } = moves[i]
      const target = rowInSlot(to.stacks, slot) || opened?.[slot]
      if (target) {
        takeFromStack(state, giver, source, count)
        addToStack(state, receiver, target, count)
        continue
      }
      const item = items.at(Stacks.item[source])
      const traits = Stacks.traits[source]
      const id = takeFromStack(state, giver, source, count)
      opened ??= []
      opened[slot] = openStack(state, receiver, item, { id, slot, count, traits })
    }
    announce(state, giver, receiver)
  } finally {
    endBatch(world)
  }
}

/** A plan for items that come from no inventory. */
export interface NewItemsPlan {
  readonly holder: number
  readonly item: Item
  readonly traits: Traits
  readonly to: InventoryContents
  readonly moves: readonly StackMove[]
}

/** `planFit` for items that come from no inventory. A new stack gets their `id`: `NEW_ID`, unless it is a single item. */
export function planNewItems(
  state: InventoryState,
  holder: number,
  item: Item,
  { id, count, traits }: Pick<Stack, 'id' | 'count' | 'traits'>,
  least: number,
): Result<NewItemsPlan, InventoryReason> {
  const to = new ContentsForItem(state, holder, item)
  const moves = planFit([{ id, item: item.name, count, traits, slot: 0 }], to, item.lookUp, least)
  return Array.isArray(moves) ? { ok: true, holder, item, traits, to, moves } : moves
}

/** Carries out what `planNewItems` planned. The caller holds a batch open, and ends with `announce`. */
export function applyNewItems(state: InventoryState, { holder, item, traits, to, moves }: NewItemsPlan): void {
  for (const { id, slot, count } of moves) {
    const target = rowInSlot(to.stacks, slot)
    if (target === 0) openStack(state, holder, item, { id, slot, count, traits })
    else addToStack(state, holder, target, count)
  }
}
