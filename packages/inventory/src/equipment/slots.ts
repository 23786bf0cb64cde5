import { attach, batch, detach, getRows, read } from '@bitplay/core'
import { checkEntity, checkOptions, is, mustBe, show, type Checks } from '@bitplay/core/plugin'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { recordOf, TAGS } from '../checks.ts'
import type { EquipmentSlot } from '../components.ts'
import { fitsTags } from '../items/catalogue.ts'
import { noteEquipment } from '../saves/notes.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** The options of `addEquipment`. */
export interface EquipmentOptions {
  /** By each slot's name, which is a tag, the tags of which an item must answer to one: `{ hand: ['weapon'] }`. */
  slots: Readonly<Record<string, readonly string[]>>
  /** Whether what is equipped weighs, is counted and spent, and drops at a death like the rest. Default false. */
  carried?: boolean
}

/** The one item in an equipment slot. */
export interface EquippedItem {
  /** The slot's name. */
  readonly slot: string
  /** Its stack id, which a single item keeps on the way in and out. */
  readonly id: number
  /** The item's id. */
  readonly item: string
  /** `{}` for none. */
  readonly traits: Traits
  /** Only for an item that holds others: the entity with their inventory. */
  readonly contents?: number
}

const CHECKS: Checks<EquipmentOptions> = {
  slots: is.required(recordOf('an object of slot names and lists of tags', is.tag.test, TAGS)),
  carried: is.boolean,
}

/** Gives an entity equipment slots. One that has some keeps its items, and throws if they would not fit. Returns `eid`. */
export function addEquipment(world: World, eid: number, options: EquipmentOptions): number {
  const state = inventoryState(world)
  checkEntity(world, 'addEquipment', eid)
  checkOptions('addEquipment', options, CHECKS)
  const slots = Object.entries(options.slots).map(([name, accepts]) => ({ name, accepts }))
  const misfit = equippedOn(state, eid).find((worn) => !hasPlaceFor(state, slots, worn))
  if (misfit) throw new Error(`addEquipment: slots has no place for the ${misfit.item} in slot ${show(misfit.slot)}`)
  noteEquipment(world, eid, slots)
  return batch(world, () => {
    if (options.carried) attach(world, eid, state.Carried)
    else if (state.carried.has(eid)) detach(world, eid, state.Carried)
    return attach(world, eid, state.Equipment, { slots })
  })
}

/** Whether `who` has equipment that is `carried`. */
export function isEquipmentCarried(world: World, who: number): boolean {
  const { carried, wearers } = inventoryState(world)
  return carried.has(wearers.holderOf(who))
}

/** A copy of what is equipped, in the order of the slots. Empty without equipment. */
export function getEquipment(world: World, who: number): EquippedItem[] {
  const state = inventoryState(world)
  return equippedOn(state, state.wearers.holderOf(who))
}

export function equippedOn({ world, nesting, Equipment, Equipped }: InventoryState, wearer: number): EquippedItem[] {
  const rank = ({ slot }: EquippedItem): number => Equipment.slots[wearer].findIndex(({ name }) => name === slot)
  return getRows(world, wearer, Equipped)
    .map((row) => {
      const contents = nesting.find(wearer, Equipped.id[row])
      return { ...read(world, row, Equipped), ...(contents !== 0 && { contents }) }
    })
    .sort((a, b) => rank(a) - rank(b))
}

export function hasPlaceFor(
  { items }: InventoryState,
  slots: readonly EquipmentSlot[],
  { slot, item }: EquippedItem,
): boolean {
  return slots.some(({ name, accepts }) => name === slot && fitsTags(items.named(item), accepts))
}

/** For `validate`: a `data` field takes any JSON. */
export function validateSlots({ slots }: { slots: unknown }): string | undefined {
  const isSlot = (slot: unknown): boolean => is.object.test(slot) && is.tag.test(slot.name) && TAGS.test(slot.accepts)
  if (!Array.isArray(slots) || !slots.every(isSlot)) return mustBe('slots', 'a list of { name, accepts }', slots)
  const names = new Set(slots.map(({ name }: EquipmentSlot) => name))
  return names.size < slots.length ? 'slots has one name twice' : undefined
}
