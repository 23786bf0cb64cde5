// The only code that changes what is worn. Callers hold a batch open, and end with `announce`.

import { addRow, emit, read } from '@bitplay/core'
import { weightOf, type Lot } from '../containers/contents.ts'
import { fitsTags } from '../items/catalogue.ts'
import { ItemEquipped, ItemUnequipped } from '../events.ts'
import { carrierOfWorn, refuseNesting, spareWeightOf } from '../nesting/limits.ts'
import { TOO_HEAVY, WRONG_SLOT, type Refused } from '../refusals.ts'
import type { InventoryState } from '../state.ts'

/** `from` and `freed` are as in a `Target`. */
export interface Fitting {
  readonly wearer: number
  readonly slot: string
  readonly from: number
  readonly freed: number
}

/** Why a lot cannot be worn in a slot, if so. */
export function refuseWear(
  state: InventoryState,
  lot: Lot,
  { wearer, slot, from, freed }: Fitting,
): Refused | undefined {
  const { accepts = [] } = state.Equipment.slots[wearer].find(({ name }) => name === slot) ?? {}
  if (lot.count > 1 || !fitsTags(lot.item, accepts)) return WRONG_SLOT
  const weight = weightOf(state, lot)
  if (weight > 0 && weight > spareWeightOf(state, carrierOfWorn(state, wearer), from) + freed) return TOO_HEAVY
  return lot.contents === 0 ? undefined : refuseNesting(state, lot.contents, wearer)
}

/** The lot's `id` is the item's stack id. */
export function putOn(state: InventoryState, holder: number, slot: string, lot: Lot): void {
  const { id, item, traits, contents } = lot
  addRow(state.world, holder, state.Equipped, { slot, id, item: item.name, traits })
  if (contents !== 0) state.nesting.move(contents, holder, id, true)
  else if (item.holds) state.unhoused.add(holder)
  emit(state.world, ItemEquipped, { holder, slot, item: item.name, id })
}

export function takeOff({ world, equipped, Equipped }: InventoryState, row: number): void {
  const { slot, item, id } = read(world, row, Equipped)
  const holder = equipped.ownerOf(row)
  equipped.remove(row)
  emit(world, ItemUnequipped, { holder, slot, item, id })
}
