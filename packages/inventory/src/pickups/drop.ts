import { batch, emit, getPosition, OK, refuse, type Position, type Result } from '@bitplay/core'
import { createEntity, is, isAuthority, NOT_AUTHORITY, refuseOptions, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { COUNT } from '../checks.ts'
import { findHeld, inventoryOfHeld, takeHeld, type Held } from '../containers/held.ts'
import { announce } from '../containers/writing.ts'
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
 * The items keep their traits and contents. A success names the `pickup`.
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
  const { source, count, position } = plan
  const { holder, traits, contents } = source
  const item = source.item.name
  const { mode = 'interact' } = options
  return batch(world, () => {
    const pickup = addPickup(world, createEntity(world), { position, item, count, traits, mode })
    takeHeld(state, source, count)
    if (contents !== 0 && count === source.count) state.nesting.move(contents, pickup, 0)
    announce(state, inventoryOfHeld(state, source))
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
): Result<{ source: Held; count: number; position: Position }, InventoryReason> {
  const source = refuseOptions(options, CHECKS) ?? findHeld(state, who, id)
  if (!source.ok) return source
  const holder = state.nesting.rootOf(source.holder)
  const item = source.item.name
  const { count = source.count, position = getPosition(state.world, holder) } = options
  if (count > source.count) return missingItems(state, item, count)
  if (!state.items.find(item)) return unknownItem(item)
  if (!position) return refuse('inventory.no-place', `Entity ${holder} has no position to drop things at.`)
  return { ok: true, source, count, position }
}
