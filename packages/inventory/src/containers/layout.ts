import { batch, OK, refuse, write, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseOptions, refuseValue, type Checks } from '@bitplay/core/plugin'
import { weightUnits, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { SIZE, SLOTS, storedTraits, TRAITS, WEIGHT } from '../checks.ts'
import { EVERY_SLOT } from '../components.ts'
import { innerLoadOf } from '../nesting/limits.ts'
import { NO_ROOM, noHolder, TOO_HEAVY, type InventoryReason, type Refused } from '../refusals.ts'
import { noteLimits } from '../saves/notes.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { arrange, partitionFitting, rearrange } from './arranging.ts'
import { lotsOf, targetOf, totalOf, type Target } from './contents.ts'
import { filtersOf, setFilters, slotTest, type SlotFilters } from './filters.ts'
import { widthOf } from './grid.ts'
import { setWidth } from './options.ts'
import { planFit, writeMoves } from './placing.ts'
import { loadOf, stacksOf } from './reading.ts'
import { announce, noteHolder } from './writing.ts'

/** The new limits for `resizeInventory`. */
export interface InventoryLimits {
  /** Up to 65,535. Not for a grid. Default: as it is. */
  slots?: number
  /** A grid's width and height. Stacks keep their cells where they can. Default: as it is. */
  grid?: readonly [number, number]
  /** `Infinity` for no limit. Default: as it is. */
  maxWeight?: number
}

const CHECKS: Checks<InventoryLimits> = { slots: SLOTS, grid: SIZE, maxWeight: is.orInfinity(WEIGHT) }

/** Changes an inventory's limits. Stacks in slots that go move into the others; if they do not fit, it refuses. */
export function resizeInventory(world: World, who: number, limits: InventoryLimits): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? batch(world, () => resize(state, who, limits, true)) : NOT_AUTHORITY
}

/** What `resizeInventory` would answer on the authority. It changes nothing. */
export const checkResizeInventory: typeof resizeInventory = (world, who, limits) =>
  resize(inventoryState(world), who, limits, false)

function resize(
  state: InventoryState,
  who: number,
  limits: InventoryLimits,
  apply: boolean,
): Result<object, InventoryReason> {
  const holder = state.inventories.holderOf(who)
  if (holder === 0) return noHolder(state, who)
  const refusal = refuseValue('limits', limits, is.object) ?? refuseOptions(limits, CHECKS)
  if (refusal) return refusal
  const { grid, maxWeight = state.Inventory.maxWeight[holder] } = limits
  if (limits.slots !== undefined && (grid || widthOf(state, holder) > 0))
    return refuse('core.bad-argument', 'A grid is resized with grid, and not with slots.')
  if (loadOf(state, holder) + innerLoadOf(state, holder) > weightUnits(maxWeight)) return TOO_HEAVY

  const old = targetOf(state, holder, holder)
  const slots = grid ? grid[0] * grid[1] : (limits.slots ?? old.slots)
  const width = grid?.[0] ?? old.width
  const filters = keepFilters(filtersOf(state, holder), old.width, width, slots)
  const target = { ...old, slots, width, accepts: slotTest(state, filters) }
  const move = grid ? planGrid(state, old.width, target) : planSlots(state, target)
  if (typeof move !== 'function') return move
  if (!apply) return OK

  move()
  write(state.world, holder, state.Inventory, { slots, maxWeight: limits.maxWeight })
  setFilters(state, holder, filters)
  noteLimits(state, holder)
  noteHolder(state, holder)
  announce(state, holder)
  return OK
}

/** Returns what carries the plan out. */
function planSlots(state: InventoryState, to: Target): (() => void) | Refused {
  const displaced = lotsOf(state, to.holder).filter(({ id }) => state.Stacks.slot[id] >= to.slots)
  const moved = planFit(state, displaced, to, totalOf(displaced))
  return typeof moved === 'number' ? () => writeMoves(state, to.holder, to.holder) : moved
}

function planGrid(state: InventoryState, oldWidth: number, to: Target): (() => void) | Refused {
  const before = stacksOf(state, to.holder)
  const shifted = before.map((stack) => ({ ...stack, slot: shift(stack.slot, oldWidth, to.width) }))
  const after = arrange(state, ...partitionFitting(state, shifted, to), to)
  if (!after) return state.objection ?? NO_ROOM
  return () => {
    setWidth(state, to.holder, to.width)
    rearrange(state, to.holder, before, after)
  }
}

/** The slot of the same cell in a grid of another width. `EVERY_SLOT`, which no inventory has, if the cell is gone. */
function shift(slot: number, oldWidth: number, width: number): number {
  if (oldWidth === 0) return slot
  return slot % oldWidth < width ? Math.floor(slot / oldWidth) * width + (slot % oldWidth) : EVERY_SLOT
}

function keepFilters(filters: SlotFilters, oldWidth: number, width: number, slots: number): SlotFilters {
  const kept = [...filters].flatMap(([slot, tags]) => {
    const shifted = slot === EVERY_SLOT ? slot : shift(slot, oldWidth, width)
    return slot === EVERY_SLOT || shifted < slots ? [[shifted, tags] as const] : []
  })
  return new Map(kept)
}

/** Replaces an inventory's traits with a copy of these. `getInventory` reads them. */
export function setInventoryTraits(world: World, who: number, traits: Traits): Result<object, InventoryReason> {
  const state = inventoryState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const allowed = checkSetInventoryTraits(world, who, traits)
  if (!allowed.ok) return allowed
  const holder = state.inventories.holderOf(who)
  return batch(world, () => {
    write(world, holder, state.Inventory, { traits: storedTraits(traits) })
    noteHolder(state, holder)
    announce(state, holder)
    return OK
  })
}

/** What `setInventoryTraits` would answer on the authority. It changes nothing. */
export const checkSetInventoryTraits: typeof setInventoryTraits = (world, who, traits) => {
  const state = inventoryState(world)
  if (state.inventories.holderOf(who) === 0) return noHolder(state, who)
  return refuseValue('traits', traits, TRAITS) ?? OK
}
