// How containers come and go with their items.

import { destroy, detach, getRows, has } from '@bitplay/core'
import { beforeListeners, createEntity, exists, follow, isAuthority, sortBySerial } from '@bitplay/core/plugin'
import { applyLayout, toLayout } from '../containers/options.ts'
import type { InventoryState } from '../state.ts'

/** Gives each item of a holder that holds others, and has no inventory yet, an empty one. */
export function houseAll(state: InventoryState, holder: number): void {
  const { world, items, nesting, Stacks, Equipped } = state
  for (const pool of [Stacks, Equipped]) {
    for (const row of getRows(world, holder, pool)) {
      const { holds } = items.at(pool.item[row])
      if (!holds || nesting.find(holder, pool.id[row]) !== 0) continue
      const container = createEntity(world)
      nesting.move(container, holder, pool.id[row], pool === Equipped)
      applyLayout(state, container, toLayout('defineItem: holds', holds))
    }
  }
}

/** Destroys a container whose item is gone, with all that is in it. */
export function discard({ world, nesting }: InventoryState, container: number): void {
  if (container === 0) return
  detach(world, container, nesting.Contents)
  destroy(world, container)
}

/** Whether a container's item is where the container says. */
export function hasItsItem(state: InventoryState, container: number): boolean {
  const { world, nesting, Pickup } = state
  const [holder, stack] = [nesting.holderOf(container), nesting.Contents.stack[container]]
  if (stack === 0) return has(world, holder, Pickup)
  const pool = nesting.isWorn(container) ? state.Equipped : state.Stacks
  return getRows(world, holder, pool).some((row) => pool.id[row] === stack)
}

/** An entity that loses its inventory or equipment, or stops being a pickup, loses the containers there too. */
export function followHolders(state: InventoryState): void {
  const { world, nesting } = state
  const discardOrphans = (holder: number): void => {
    for (const container of sortBySerial(world, [...nesting.containersOf(holder)]))
      if (!hasItsItem(state, container)) discard(state, container)
  }
  // A rollback cannot give a container back to a holder that was removed meanwhile.
  const isAdrift = (container: number): boolean =>
    nesting.containers.has(container) && nesting.holderOf(container) === 0
  follow(world, nesting.Contents, (container) => {
    if (isAdrift(container))
      beforeListeners(world, () => isAuthority(world) && isAdrift(container) && discard(state, container))
  })
  for (const table of [state.Inventory, state.Equipment, state.Pickup]) {
    follow(world, table, (holder) => {
      if (nesting.containersOf(holder).length === 0 || has(world, holder, table)) return
      beforeListeners(world, () => isAuthority(world) && discardOrphans(holder))
    })
  }
}

/** An item whose container is removed by other means, such as `removeEntity`, gets an empty one. */
export function followContainers(state: InventoryState): void {
  const { world, nesting } = state
  const lastHolders = new Map<number, number>()
  follow(world, nesting.Contents, (container) => {
    const holder = lastHolders.get(container) ?? 0
    if (nesting.containers.has(container)) lastHolders.set(container, nesting.Contents.holder[container])
    else if (lastHolders.delete(container))
      beforeListeners(world, () => isAuthority(world) && exists(world, holder) && houseAll(state, holder))
  })
}
