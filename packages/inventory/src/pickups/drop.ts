import { batch, emit, getPosition, OK, refuse, type Position, type Result } from '@bitplay/core'
import { createEntity, is, isAuthority, NOT_AUTHORITY, refuseOptions, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { COUNT } from '../checks.ts'
import { findHeld, type Held } from '../equipment/held.ts'
import { ItemDropped } from '../events.ts'
import { missingItems, unknownItem, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { addPickup } from './pickups.ts'

/** The options of `dropStack`. */
export interface DropStackOptions {
  /** How many. Default: the whole stack. */
  count?: number
  /** Where the pickup lies. Default: where the holder is. */
  position?: Position
  /** How it is taken. Default `'interact'`, since a dropper would at once touch what lies at its feet. */
  mode?: 'touch' | 'interact'
}

const CHECKS: Checks<DropStackOptions> = { count: COUNT, position: is.position, mode: is.oneOf('touch', 'interact') }

/**
 * Turns the stack with this id, or part of it, into a new entity with a `Pickup`. The id may be an equipped item's.
 * The items keep their traits. A success names the `pickup`.
 */
export function dropStack(
  world: World,
  who: number,
  stack: number,
  options: DropStackOptions = {},
): Result<{ pickup: number }, InventoryReason> {
  const state = inventoryState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const plan = planDrop(state, who, stack, options)
  if (!plan.ok) return plan
  const { holder, item, traits, count, position } = plan
  const { mode = 'interact' } = options
  return batch(world, () => {
    const pickup = addPickup(world, createEntity(world), { position, item, count, traits, mode })
    plan.take(count)
    emit(world, ItemDropped, { pickup, holder, item, count })
    return { ok: true, pickup }
  })
}

/** Whether `dropStack` would succeed on the authority, or its refusal. It changes nothing. */
export function checkDropStack(
  world: World,
  who: number,
  stack: number,
  options: DropStackOptions = {},
): Result<object, InventoryReason> {
  const plan = planDrop(inventoryState(world), who, stack, options)
  return plan.ok ? OK : plan
}

function planDrop(
  state: InventoryState,
  who: number,
  id: number,
  options: DropStackOptions,
): Result<Held & { position: Position }, InventoryReason> {
  const source = refuseOptions(options, CHECKS) ?? findHeld(state, who, id)
  if (!source.ok) return source
  const { holder, item } = source
  const { count = source.count, position = getPosition(state.world, holder) } = options
  if (count > source.count) return missingItems(state, item, count)
  if (!state.items.find(item)) return unknownItem(item)
  if (!position) return refuse('inventory.no-place', `Entity ${holder} has no position to drop things at.`)
  return { ...source, count, position }
}
