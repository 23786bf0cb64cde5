import { batch, checkCanAct } from '@bitplay/core'
import { isAuthority } from '@bitplay/core/plugin'
import { forEachTriggerNear } from '@bitplay/interaction'
import type { World } from 'bitecs'
import { receiverOf } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { takePickup } from './pickups.ts'

/**
 * Hands touch pickups to the triggers that stand at them with no obstacle between, can act and have an inventory.
 * The oldest pickup goes first, and to the nearest trigger first.
 * It does nothing on a client, nor while there is no pickup or no trigger.
 */
export function pickupSystem(world: World): void {
  const state = inventoryState(world)
  if (state.touchable.members.size > 0 && isAuthority(world)) handOut(state)
}

function handOut(state: InventoryState): void {
  const { world, touchable, Pickup } = state
  const touch = (pickup: number, who: number): void => {
    if (receiverOf(state, who) !== 0 && checkCanAct(world, who).ok) takePickup(state, who, pickup)
  }
  batch(world, () => forEachTriggerNear(world, touchable, Pickup.radius, touch, { needsSight: true }))
}
