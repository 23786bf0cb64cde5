import type { Result } from '@bitplay/core'
import type { Stack } from '@bitplay/rules'
import { findStack } from '../containers/reading.ts'
import { announce, takeFromStack } from '../containers/writing.ts'
import type { InventoryReason } from '../refusals.ts'
import type { InventoryState } from '../state.ts'
import { takeOff } from './equip.ts'
import { equippedOn } from './slots.ts'

/** What a stack id names: a carried stack, or an equipped item, which is a stack of one. */
export interface Held extends Omit<Stack, 'slot'> {
  /** The entity with the inventory or the equipment. */
  readonly holder: number
  /** Takes so many away, and announces that. Call it inside a batch. */
  readonly take: (count: number) => void
}

/** `findStack` for an action that also takes an equipped item's id. */
export function findHeld(state: InventoryState, who: number, id: number): Result<Held, InventoryReason> {
  const wearer = state.wearers.holderOf(who)
  const worn = equippedOn(state, wearer).find((each) => each.id === id)
  if (worn) return { ok: true, ...worn, count: 1, holder: wearer, take: () => takeOff(state, wearer, worn) }
  const carried = findStack(state, who, id)
  if (!carried.ok) return carried
  const { holder, row, stack } = carried
  const take = (count: number): void => {
    takeFromStack(state, holder, row, count)
    announce(state, holder)
  }
  return { ok: true, ...stack, holder, take }
}
