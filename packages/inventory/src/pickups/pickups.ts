import {
  attach,
  batch,
  coreOf,
  destroy,
  emit,
  getStableId,
  getTime,
  has,
  read,
  tagName,
  write,
  type Position,
  type Result,
} from '@bitplay/core'
import { checkEntity, checkOptions, is, isDestroyed, setTransform, type Checks } from '@bitplay/core/plugin'
import { addInteractable, addInteractionEffect, interactionOf, setInteractableEnabled } from '@bitplay/interaction'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { COUNT, storedTraits, TRAITS } from '../checks.ts'
import { PickupReturned, PickupTaken } from '../events.ts'
import type { Catalogue } from '../items/catalogue.ts'
import { EMPTY, unknownItem } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { give, type GiveOutcome } from '../transfers/give.ts'

/** The options of `addPickup`. */
export interface PickupOptions {
  /** Where it lies. It gets a `Transform` there. */
  position: Position
  /** An item that `defineItem` has defined. */
  item: string
  /** How many it holds. Default 1. */
  count?: number
  /** The items' traits. Default none. */
  traits?: Traits
  /** `'touch'` (the default): taken by any entity with `addTrigger` that comes near. `'interact'`: by `interact`. */
  mode?: 'touch' | 'interact'
  /** How near a taker's feet must be. Default: 1 m for a touch, and an interactable's usual range otherwise. */
  radius?: number
  /** Seconds from being emptied until it is full again. Default 0: once emptied, its entity is destroyed. */
  respawnDelay?: number
}

const TOUCH_METRES = 1

const CHECKS: Checks<PickupOptions> = {
  position: is.required(is.position),
  item: is.required(is.tag),
  count: COUNT,
  traits: TRAITS,
  mode: is.oneOf('touch', 'interact'),
  radius: is.positive,
  respawnDelay: is.nonNegative,
}

/** Lays items in the world. A taker gets as many as fit, and the rest stays. Returns `eid`. */
export function addPickup(world: World, eid: number, options: PickupOptions): number {
  const { items, Pickup } = inventoryState(world)
  checkEntity(world, 'addPickup', eid)
  checkOptions('addPickup', options, CHECKS)
  const { position, item, count = 1, mode, respawnDelay } = options
  if (!items.find(item)) throw new Error(`addPickup: ${unknownItem(item).message}`)
  const radius = options.radius ?? TOUCH_METRES * coreOf(world).settings.unitsPerMetre
  const traits = storedTraits(options.traits)
  return batch(world, () => {
    setTransform(world, eid, position)
    if (mode === 'interact') addInteractable(world, eid, { text: textFor(items, item, count), range: options.radius })
    return attach(world, eid, Pickup, { item, count, traits, mode, radius, respawnDelay, left: count, filledTo: count })
  })
}

function textFor(items: Catalogue, item: string, count: number): string {
  const label = items.labelOf(item)
  return count > 1 ? `Take ${count} ${label}` : `Take ${label}`
}

/** Runs `giveItem`, or its check, with what lies in a pickup. */
function offer(state: InventoryState, who: number, pickup: number, apply: boolean): Result<GiveOutcome> {
  const { world, Pickup } = state
  if (Pickup.left[pickup] === 0 || isDestroyed(world, pickup)) return EMPTY
  const item = tagName(world, Pickup.item[pickup])
  const options = { traits: Pickup.traits[pickup], partial: true }
  const keep = (left: number): void => write(world, pickup, Pickup, { left })
  return give(state, who, item, Pickup.left[pickup], options, apply, { contents: state.nesting.find(pickup, 0), keep })
}

/** What a touch and an interaction share. The caller holds a batch open. */
export function takePickup(state: InventoryState, who: number, pickup: number): Result {
  const { world, Pickup } = state
  const result = offer(state, who, pickup, true)
  if (!result.ok) return result
  const { given, left } = result
  const item = tagName(world, Pickup.item[pickup])
  emit(world, PickupTaken, { pickup, holder: state.inventories.holderOf(who), item, count: given, left })
  if (left === 0) markEmptied(state, pickup)
  return result
}

function markEmptied({ world, Pickup }: InventoryState, pickup: number): void {
  const delay = Pickup.respawnDelay[pickup]
  setUsable(world, pickup, false)
  if (!is.positive.test(delay)) destroy(world, pickup)
  else write(world, pickup, Pickup, { returnsAt: getTime(world) + delay })
}

export function returnPickup(world: World, pickup: number): void {
  const { Pickup } = inventoryState(world)
  write(world, pickup, Pickup, { left: Pickup.count[pickup], filledTo: Pickup.count[pickup] })
  setUsable(world, pickup, true)
  emit(world, PickupReturned, { pickup })
}

/** Brings a loaded pickup's state in line with the count and mode that an edited level gives it. */
export function followPickupSetUp({ world, items, Pickup }: InventoryState, pickup: number): void {
  if (getStableId(world, pickup) === '') return
  const { item, count, mode, radius, left, filledTo } = read(world, pickup, Pickup)
  if (filledTo !== 0 && filledTo !== count)
    write(world, pickup, Pickup, { left: left === filledTo ? count : Math.min(left, count), filledTo: count })
  if (mode !== 'interact') return
  const { Interactable } = interactionOf(world)
  if (has(world, pickup, Interactable)) return left === 0 ? setUsable(world, pickup, false) : undefined
  const isDefault = radius === TOUCH_METRES * coreOf(world).settings.unitsPerMetre
  addInteractable(world, pickup, { text: textFor(items, item, count), range: isDefault ? undefined : radius })
  setUsable(world, pickup, left > 0)
}

function setUsable(world: World, pickup: number, usable: boolean): void {
  if (has(world, pickup, interactionOf(world).Interactable)) setInteractableEnabled(world, pickup, usable)
}

export function addPickupBehaviour(world: World): void {
  const state = inventoryState(world)
  const { items, Pickup } = state
  addInteractionEffect(world, Pickup, {
    action: 'take',
    prompt: (_who, pickup) => ({
      action: 'take',
      text: textFor(items, tagName(world, Pickup.item[pickup]), Pickup.left[pickup]),
    }),
    check: (who, pickup) => offer(state, who, pickup, false),
    perform: (who, pickup) => batch(world, () => takePickup(state, who, pickup)),
  })
}
