import { batch, read, write } from '@bitplay/core'
import { checkValue, type Check } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { locksState } from '../state.ts'
import { isDoor, leavesOf, readState, stateForLeaf } from './reading.ts'
import { storeLeaf } from './writing.ts'

/**
 * Makes two doors the leaves of a double door, which move and lock as one and swing to the same side. The second takes
 * the first's state, key, duration, easing, `autoCloseDelay`, `whenBlocked` and `openOnUnlock`.
 * Give the leaves opposite `facing`s to have the hinges at the outer edges.
 */
export function linkDoors(world: World, first: number, second: number): void {
  const locks = locksState(world)
  const { Door, Lock } = locks.installed
  const single: Check = {
    expected: 'a door that is not linked',
    test: (eid) => typeof eid === 'number' && isDoor(locks, eid) && leavesOf(locks, eid).length === 1,
  }
  checkValue('linkDoors', 'first', first, single)
  checkValue('linkDoors', 'second', second, single)
  if (first === second) throw new Error(`linkDoors: second must be another door than first, got ${second}`)
  const { duration, easing, autoCloseDelay, whenBlocked, openOnUnlock } = read(world, first, Door)
  batch(world, () => {
    write(world, first, Door, { partner: second })
    write(world, second, Door, { partner: first, duration, easing, autoCloseDelay, whenBlocked, openOnUnlock })
    write(world, second, Lock, { keyConditions: Lock.keyConditions[first], keyCosts: Lock.keyCosts[first] })
    storeLeaf(locks, second, stateForLeaf(locks, first, second, readState(locks, first)))
  })
}
