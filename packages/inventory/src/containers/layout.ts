import { batch, OK, write, type Result } from '@bitplay/core'
import { badArgument, is, NOT_AUTHORITY, resolveWho, type Checks } from '@bitplay/core/internal'
import { weightUnits, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { SLOTS, storedTraits, TRAITS, WEIGHT } from '../checks.ts'
import { filtersOf, setFilters } from './filters.ts'
import { applyMoves, planFit, totalOf } from './placing.ts'
import { contentsOf, loadOf } from './reading.ts'
import { badOptions, noHolder, TOO_HEAVY, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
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
  return state.core.authority ? batch(world, () => resize(state, who, limits, true)) : NOT_AUTHORITY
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
  const holder = resolveWho(state.store, who)
  if (holder === 0) return noHolder(state, who)
  const fault = is.object.test(limits) ? badOptions(limits, CHECKS) : badArgument('limits', is.object.expected, limits)
  if (fault) return fault
  const contents = contentsOf(state, holder)
  const { slots = contents.slots, maxWeight = contents.maxWeight } = limits
  if (loadOf(state, holder) > weightUnits(maxWeight)) return TOO_HEAVY
  const displaced = contents.stacks.filter(({ slot }) => slot >= slots)
  const plan = planFit(state, displaced, { ...contents, slots, maxWeight: Infinity }, totalOf(displaced))
  if (!plan.ok) return plan
  if (!apply) return OK
  write(state.core.world, holder, state.Inventory, { slots, maxWeight })
  setFilters(state, holder, new Map([...filtersOf(state, holder)].filter(([slot]) => slot < slots)))
  noteHolder(state, holder)
  applyMoves(state, holder, holder, plan.moves)
  return OK
}

/** Replaces an inventory's traits with a copy of these. `getInventory` reads them. */
export function setInventoryTraits(world: World, who: number, traits: Traits): Result<object, InventoryReason> {
  const state = inventoryState(world)
  if (!state.core.authority) return NOT_AUTHORITY
  const allowed = checkSetInventoryTraits(world, who, traits)
  if (!allowed.ok) return allowed
  const holder = resolveWho(state.store, who)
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
  if (resolveWho(state.store, who) === 0) return noHolder(state, who)
  return TRAITS.test(traits) ? OK : badArgument('traits', TRAITS.expected, traits)
}
