import { refuse, type CoreReason, type Refusal } from '@bitplay/core'
import { exists, is, isDestroyed, mustBe, noEntity, refuseValue, show } from '@bitplay/core/plugin'
import { COUNT } from './checks.ts'
import type { InventoryState } from './state.ts'

/** Why an action on items can refuse. */
export type InventoryReason =
  | CoreReason
  | 'inventory.no-inventory'
  | 'inventory.unknown-item'
  | 'inventory.missing-items'
  | 'inventory.no-room'
  | 'inventory.too-heavy'
  | 'inventory.same-inventory'
  | 'inventory.empty'
  | 'inventory.no-stack'
  | 'inventory.no-slot'
  | 'inventory.wrong-slot'
  | 'inventory.slot-taken'
  | 'inventory.same-stack'
  | 'inventory.no-equipment'
  | 'inventory.no-place'
  | 'inventory.inside-itself'
  | 'inventory.too-deep'
  | 'inventory.not-empty'
  | 'inventory.vetoed'
  | 'core.bad-answer'

export type Refused = Refusal<InventoryReason>

export const NO_ROOM: Refused = Object.freeze(refuse('inventory.no-room', 'There is no room.'))
export const TOO_HEAVY: Refused = Object.freeze(refuse('inventory.too-heavy', 'That is too heavy.'))
export const EMPTY: Refused = Object.freeze(refuse('inventory.empty', 'There is nothing to take.'))
export const WRONG_SLOT: Refused = Object.freeze(refuse('inventory.wrong-slot', 'That does not go there.'))
export const SLOT_TAKEN: Refused = Object.freeze(refuse('inventory.slot-taken', 'Something else is there.'))
export const SAME_STACK: Refused = Object.freeze(refuse('inventory.same-stack', 'The stack is there already.'))

/** The holder that `who` stands for, or 0 if there is none or it is about to be destroyed with all that it holds. */
export function receiverOf({ world, inventories, nesting }: InventoryState, who: number): number {
  const holder = inventories.holderOf(who)
  for (let at = holder; at !== 0; at = nesting.holderOf(at)) if (isDestroyed(world, at)) return 0
  return holder
}

/** Why `holderOf` or `receiverOf` found no holder. */
export function noHolder({ world, inventories }: InventoryState, who: number): Refused {
  if (!exists(world, who) || inventories.holderOf(who) !== 0) return noEntity(who)
  return refuse('inventory.no-inventory', `Entity ${who} has no inventory.`)
}

/** Why items cannot go from one to the other: either has no inventory, or both have the same. */
export function badPair(state: InventoryState, from: number, to: number): Refused {
  if (state.inventories.holderOf(from) === 0) return noHolder(state, from)
  if (receiverOf(state, to) === 0) return noHolder(state, to)
  return refuse('inventory.same-inventory', 'The items are in that inventory already.')
}

export function unknownItem(item: unknown): Refused {
  return (
    refuseValue('item', item, is.tag) ??
    refuse('inventory.unknown-item', `No item ${show(item)} is defined: call defineItem first.`)
  )
}

export function badCount(count: unknown, expected = COUNT.expected): Refused {
  return refuse('core.bad-argument', mustBe('count', expected, count))
}

export function missingItems({ items }: InventoryState, tag: string, count: number): Refused {
  const label = items.labelOf(tag)
  return refuse('inventory.missing-items', count === 1 ? `Needs ${label}.` : `Needs ${count} of ${label}.`)
}

/** `missingItems` for a condition or a cost, whose tag may be misspelt: nobody could ever meet it then. */
export function missingTagged(state: InventoryState, tag: string, count: number): Refused {
  if (state.items.answers(tag)) return missingItems(state, tag, count)
  return refuse('inventory.missing-items', `No item with the id or tag ${show(tag)} is defined: call defineItem first.`)
}

export function noSlot(slot: number | string): Refused {
  return refuse('inventory.no-slot', `There is no slot ${show(slot)}.`)
}
