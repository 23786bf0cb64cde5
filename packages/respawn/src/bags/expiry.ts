import { destroy, emit, write } from '@bitplay/core'
import { channelOf, isDoomed } from '@bitplay/core/internal'
import { getStacks, hasStacks } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { BagBecamePublic, BagExpired } from './events.ts'
import { bagsState, type BagsState } from './state.ts'

export function makePublic(world: World, bag: number): void {
  const { core, installed } = bagsState(world)
  if (isDoomed(core, bag)) return
  write(world, bag, installed.DeathBag, { isPublic: true })
  emit(world, BagBecamePublic, { bag, ownerId: core.tags.names[installed.DeathBag.ownerId[bag]] })
}

export function expireBag(world: World, bag: number): void {
  const { core, installed } = bagsState(world)
  if (isDoomed(core, bag)) return
  if (channelOf(core, BagExpired).heard) {
    const ownerId = core.tags.names[installed.DeathBag.ownerId[bag]]
    emit(world, BagExpired, { bag, ownerId, stacks: getStacks(world, bag) })
  }
  destroy(world, bag)
}

/** Runs for every inventory that changes, so the first test must stay cheap. */
export function destroyIfEmpty({ core, store }: BagsState, holder: number): void {
  if (store.has[holder] === 1 && !hasStacks(core.world, holder)) destroy(core.world, holder)
}
