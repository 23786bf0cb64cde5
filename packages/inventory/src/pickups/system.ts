import { batch } from '@bitplay/core'
import { isAuthority } from '@bitplay/core/plugin'
import { findVisits, type Visit } from '@bitplay/interaction'
import type { World } from 'bitecs'
import { receiverOf } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { takePickup } from './pickups.ts'

/**
 * Hands touch pickups to the triggers that stand at them, are in play and have an inventory. The oldest pickup goes
 * first, and to the nearest trigger first. It does nothing on a client, nor while there is no pickup or no trigger.
 */
export function pickupSystem(world: World): void {
  const state = inventoryState(world)
  if (state.touchable.size === 0 || !isAuthority(world)) return
  const visits = findVisits(world, state.touchable, state.Pickup.radius)
  if (visits.length > 0) handOut(state, visits)
}

function handOut(state: InventoryState, visits: readonly Visit[]): void {
  batch(state.world, () => {
    for (const { target, who } of visits) {
      if (state.touchable.has(target) && receiverOf(state, who) !== 0) takePickup(state, who, target)
    }
  })
}
