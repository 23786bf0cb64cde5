import { batch, OK, write, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseOptions, refuseValue, type Checks } from '@bitplay/core/plugin'
import { weightUnits, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { SLOTS, storedTraits, TRAITS, WEIGHT } from '../checks.ts'
import { noHolder, TOO_HEAVY, type InventoryReason, type Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { lotsOf, targetOf, totalOf } from './contents.ts'
import { filtersOf, setFilters } from './filters.ts'
import { applyMoves, planFit } from './placing.ts'
import { loadOf } from './reading.ts'
import { announce, noteHolder } from './writing.ts'

/** The new limits for `resizeInventory`. */
export interface InventoryLimits {
  /** Up to 65,535. Default: as it is. */
  slots?: number
  /** `Infinity` for no limit. Default: as it is. */
  maxWeight?: number
}

const CHECKS: Checks<InventoryLimits> = { slots: SLOTS, maxWeight: is.orInfinity(WEIGHT) }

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
  const target = targetOf(state, holder)
  const { slots = target.slots, maxWeight = target.maxWeight } = limits
  if (loadOf(state, holder) > weightUnits(maxWeight)) return TOO_HEAVY
  const displaced = lotsOf(state, holder).filter(({ id }) => state.Stacks.slot[id] >= slots)
  const planMoves = (): number | Refused =>
    planFit(state, displaced, { ...target, slots, maxWeight: Infinity }, totalOf(displaced))
  const moved = planMoves()
  if (typeof moved !== 'number') return moved
  if (!apply) return OK
  write(state.world, holder, state.Inventory, { slots, maxWeight: limits.maxWeight })
  setFilters(state, holder, new Map([...filtersOf(state, holder)].filter(([slot]) => slot < slots)))
  noteHolder(state, holder)
  // Whatever follows the write may have made a plan of its own.
  planMoves()
  applyMoves(state, holder, holder)
  return OK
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
