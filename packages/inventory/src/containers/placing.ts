import { beginBatch, endBatch } from '@bitplay/core/plugin'
import { weightUnits } from '@bitplay/rules'
import { NO_ROOM, TOO_HEAVY, type Refused } from '../refusals.ts'
import type { InventoryState } from '../state.ts'
import { traitsAt, type Lot, type Target } from './contents.ts'
import { ANY_ITEM } from './found-stacks.ts'
import { addToStack, announce, openStack, takeFromStack } from './writing.ts'

// Every action places items in two steps: `planFit` asks the rules, and `applyMoves` or `applyNewItems` writes.
// The plan lies in `state.planner` meanwhile, so none of the game's code may run between the two.

/** What a successful `transferItem`, `moveStack`, `mergeStacks` or `takeWhatFits` tells. Both count items, not stacks. */
export interface MoveOutcome {
  /** How many went. */
  readonly moved: number
  /** How many of those asked for did not. 0 for an action that is all or nothing. */
  readonly left: number
}

/** Plans moving what fits, up to `most` items, and returns how many. If under `least`, it says which limit is in the way. */
export function planFit(
  state: InventoryState,
  lots: readonly Lot[],
  to: Target,
  least: number,
  most = Infinity,
): number | Refused {
  const placed = plan(state, lots, to, most)
  if (placed >= least) return placed
  return plan(state, lots, { ...to, maxWeight: Infinity }, most) >= least ? TOO_HEAVY : NO_ROOM
}

function plan(state: InventoryState, lots: readonly Lot[], to: Target, most: number): number {
  beginPlan(state, to, onlyItemOf(lots))
  let placed = 0
  for (let i = 0; i < lots.length; i++) {
    const { id, item, count, traits } = lots[i]
    placed += state.planner.place(id, item, Math.min(count, most - placed), traits)
  }
  return placed
}

/** The id of the item that all lots are of, or else `ANY_ITEM`. */
function onlyItemOf(lots: readonly Lot[]): number {
  for (let i = 1; i < lots.length; i++) if (lots[i].item !== lots[0].item) return ANY_ITEM
  return lots.length > 0 ? lots[0].item.id : ANY_ITEM
}

/** Shows the planner what is held. If `only` one item comes, the others' stacks just weigh and take up their slots. */
function beginPlan(state: InventoryState, to: Target, only: number): void {
  const { planner, items, found } = state
  const { item, count, slot } = state.Stacks
  const { lessOne = 0 } = to
  planner.begin(to.slots, to.accepts, () => closeSlots(state, to))
  found.search(state, to.holder, only, to.maxWeight < Infinity)
  planner.limitWeight(weightUnits(to.maxWeight) - found.load + (lessOne === 0 ? 0 : items.at(item[lessOne]).units))
  for (let i = 0; i < found.size; i++) {
    const row = found.rows[i]
    const kind = items.at(item[row])
    const held = row === lessOne ? count[row] - 1 : count[row]
    if (held > 0) planner.hold(row, kind, held, traitsAt(state, row, kind), slot[row])
  }
}

function closeSlots({ planner, stacks, Stacks }: InventoryState, { holder, lessOne }: Target): void {
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (row !== lessOne || Stacks.count[row] > 1) planner.close(Stacks.slot[row])
  }
}

/** Carries out planned moves, and announces them. `giver` and `receiver` may be one. */
export function applyMoves(state: InventoryState, giver: number, receiver: number): void {
  const { world, items, planner, Stacks } = state
  // By slot: the rows made so far, which later moves may top up.
  let opened: number[] | undefined
  beginBatch(world)
  try {
    for (let i = 0; i < planner.moveCount; i++) {
      const { id: source, slot, count, onto } = planner.moveAt(i)
      const target = onto || opened?.[slot]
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

/**
 * Carries out the moves of a lot that comes from no inventory. A new stack gets the lot's `id`: `NEW_ID`, unless it is
 * a single item. The caller holds a batch open, and ends with `announce`.
 */
export function applyNewItems(state: InventoryState, holder: number, lot: Lot): void {
  for (let i = 0; i < state.planner.moveCount; i++) {
    const { id, slot, count, onto } = state.planner.moveAt(i)
    if (onto === 0) openStack(state, holder, lot.item, { id, slot, count, traits: lot.traits })
    else addToStack(state, holder, onto, count)
  }
}
