import { beginBatch, endBatch } from '@bitplay/core/plugin'
import type { PlannedMove } from '@bitplay/rules'
import { refuseNesting, spareWeightOf } from '../nesting/limits.ts'
import { NO_ROOM, TOO_HEAVY, type Refused } from '../refusals.ts'
import type { InventoryState } from '../state.ts'
import { traitsAt, weightOf, type Lot, type Target } from './contents.ts'
import { ANY_ITEM } from './found-stacks.ts'
import { isAllowed } from './placement-rules.ts'
import { contentsAt } from './reading.ts'
import { addToStack, announce, NEW_ID, openStack, takeFromStack } from './writing.ts'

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
  return plan(state, lots, { ...to, freed: Infinity }, most) >= least ? TOO_HEAVY : (state.objection ?? NO_ROOM)
}

function plan(state: InventoryState, lots: readonly Lot[], to: Target, most: number): number {
  beginPlan(state, to, onlyItemOf(lots))
  let placed = 0
  for (let i = 0; i < lots.length; i++) placed += placeLot(state, lots[i], to, Math.min(lots[i].count, most - placed))
  return placed
}

/** Adds `count` of a lot to the running plan, and returns how many fit. */
export function placeLot(state: InventoryState, lot: Lot, to: Target, count: number): number {
  const { id, item, traits, contents } = lot
  if (state.placementRules.list.length > 0) askRules(state, lot, to)
  if (contents === 0 && item.holds === undefined) return state.planner.place(id, item, count, traits)
  const refusal = refuseNesting(state, contents, to.holder)
  state.objection ??= refusal
  return refusal ? 0 : state.planner.place(id, { ...item, units: weightOf(state, { ...lot, count: 1 }) }, count, traits)
}

function askRules(state: InventoryState, { item, traits, contents }: Lot, { holder, from }: Target): void {
  state.planner.vet((slot, rotated, count) =>
    isAllowed(state, { holder, from, item: item.name, count, traits, contents, slot, rotated }),
  )
}

/** The id of the item that all lots are of, or else `ANY_ITEM`. */
function onlyItemOf(lots: readonly Lot[]): number {
  for (let i = 1; i < lots.length; i++) if (lots[i].item !== lots[0].item) return ANY_ITEM
  return lots.length > 0 ? lots[0].item.id : ANY_ITEM
}

/** Starts a plan as for an empty inventory without a weight limit. */
export function beginEmptyPlan(state: InventoryState, to: Target, closeOthers?: () => void): void {
  state.objection = undefined
  state.planner.begin(to.slots, to.accepts, closeOthers)
  state.planner.useGrid(to.width)
  state.planner.aim(to.slot, to.rotated)
}

/** Shows the planner what is held. If `only` one item comes, the others' stacks just weigh and take up their slots. */
function beginPlan(state: InventoryState, to: Target, only: number): void {
  const { planner, items, found } = state
  const { item, count, slot } = state.Stacks
  const { holder, lessOne } = to
  beginEmptyPlan(state, to, () => closeSlots(state, to))
  const weighs = to.freed < Infinity && to.from !== holder
  found.search(state, holder, only, weighs && state.Inventory.maxWeight[holder] < Infinity)
  if (weighs) planner.limitWeight(spareWeightOf(state, holder, to.from, found.load) + to.freed)
  for (let i = 0; to.merges && i < found.size; i++) {
    const row = found.rows[i]
    const kind = items.at(item[row])
    const held = row === lessOne ? count[row] - 1 : count[row]
    if (held > 0 && row !== to.source) planner.hold(row, kind, held, traitsAt(state, row, kind), slot[row])
  }
}

function closeSlots(state: InventoryState, to: Target): void {
  const { holder, width, gone, alsoGone, lessOne, reserved } = to
  const { planner, items, stacks, turns } = state
  const { item, count, slot } = state.Stacks
  if (width > 0) turns.mark(state, holder)
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (row === gone || row === alsoGone || (row === lessOne && count[row] === 1)) continue
    if (width === 0) planner.close(slot[row])
    else planner.cover(slot[row], items.at(item[row]), turns.has(slot[row]))
  }
  if (reserved) planner.cover(reserved.slot, reserved.item, reserved.rotated)
}

/** Carries out planned moves, and announces them. `giver` and `receiver` may be one. */
export function applyMoves(state: InventoryState, giver: number, receiver: number): void {
  beginBatch(state.world)
  try {
    writeMoves(state, giver, receiver)
    announce(state, giver, receiver)
  } finally {
    endBatch(state.world)
  }
}

/** `applyMoves` for a caller that holds a batch open, and ends with `announce`. */
export function writeMoves(state: InventoryState, giver: number, receiver: number): void {
  const { items, planner, Stacks } = state
  // By slot: the rows made so far, which later moves may top up.
  let opened: number[] | undefined
  for (let i = 0; i < planner.moveCount; i++) {
    const { id: source, slot, count, onto, rotated } = planner.moveAt(i)
    const target = onto || opened?.[slot]
    if (target) {
      takeFromStack(state, giver, source, count)
      addToStack(state, receiver, target, count)
      continue
    }
    const item = items.at(Stacks.item[source])
    const traits = Stacks.traits[source]
    const container = contentsAt(state, source, item)
    const id = takeFromStack(state, giver, source, count)
    const contents = id === NEW_ID ? 0 : container
    opened ??= []
    opened[slot] = openStack(state, receiver, item, { id, slot, count, traits, rotated, contents })
  }
}

/** Carries out the moves of a lot that comes from no inventory. The caller holds a batch open, and ends with `announce`. */
export function applyNewItems(state: InventoryState, holder: number, lot: Lot): void {
  for (let i = 0; i < state.planner.moveCount; i++)
    putLot(state, holder, i === 0 ? lot : { ...lot, contents: 0 }, state.planner.moveAt(i))
}

/** One such move. A new stack gets the lot's `id`: `NEW_ID`, unless it is a whole one. */
export function putLot(state: InventoryState, holder: number, lot: Lot, move: PlannedMove): void {
  const { slot, count, onto, rotated } = move
  const { id, item, traits, contents } = lot
  if (onto === 0) openStack(state, holder, item, { id, slot, count, traits, rotated, contents })
  else addToStack(state, holder, onto, count)
}

/** The one move that places a whole lot, as a copy that outlasts the plan. */
export function planOneMove(state: InventoryState, lot: Lot, to: Target): PlannedMove | Refused {
  const moved = planFit(state, [lot], to, lot.count)
  return typeof moved === 'number' ? { ...state.planner.moveAt(0) } : moved
}
