import { destroy, emit, tagName, write } from '@bitplay/core'
import { isDestroyed } from '@bitplay/core/plugin'
import { getStacks, hasStacks } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { BagBecamePublic, BagExpired } from './events.ts'
import { bagsState, type BagsState } from './state.ts'

export function makePublic(world: World, bag: number): void {
  const { installed } = bagsState(world)
  if (isDestroyed(world, bag)) return
  write(world, bag, installed.DeathBag, { isPublic: true })
  emit(world, BagBecamePublic, { bag, ownerId: tagName(world, installed.DeathBag.ownerId[bag]) })
}

export function expireBag(world: World, bag: number): void {
  const { installed, expired } = bagsState(world)
  if (isDestroyed(world, bag)) return
  if (expired.heard) {
    const ownerId = tagName(world, installed.DeathBag.ownerId[bag])
    emit(world, BagExpired, { bag, ownerId, stacks: getStacks(world, bag) })
  }
  destroy(world, bag)
}

/** Runs for every inventory that changes, so the first test must stay cheap. */
export function destroyIfEmpty({ world, handle }: BagsState, holder: number): void {
  if (handle.has(holder) && !hasStacks(world, holder)) destroy(world, holder)
}
