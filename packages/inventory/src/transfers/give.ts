import type { Result } from '@bitplay/core'
import { is, NOT_AUTHORITY, type Checks } from '@bitplay/core/internal'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { isCount, storedTraits, TRAITS } from '../checks.ts'
import {
  badCount,
  badOptions,
  NO_ROOM,
  noHolder,
  receiverOf,
  TOO_HEAVY,
  unknownItem,
  type InventoryReason,
} from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { countFreeSlots, roomByWeight, roomOnStacks, surveyItem } from '../survey.ts'
import { announce, NEW_ID, putItems } from '../containers/writing.ts'

/** The options of `giveItem`. */
export interface GiveItemOptions {
  /** Items share a stack only if their traits are equal. They are copied. Default none. */
  traits?: Traits
  /** Gives as many as fit, and refuses only if none does. Default false: all or nothing. */
  partial?: boolean
}

/** What a successful `giveItem` tells. */
export interface GiveOutcome {
  /** How many went in. */
  readonly given: number
  /** How many did not fit. 0 unless `partial` was given. */
  readonly left: number
}

const CHECKS: Checks<GiveItemOptions> = { traits: TRAITS, partial: is.boolean }

/** Creates items in an inventory. They top up stacks of their like in slot order, then take the first free slots that accept them. */
export function giveItem(
  world: World,
  who: number,
  item: string,
  count = 1,
  options?: GiveItemOptions,
): Result<GiveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return state.core.authority ? give(state, who, item, count, options, true) : NOT_AUTHORITY
}

/** What `giveItem` would answer on the authority. It changes nothing. */
export const checkGiveItem: typeof giveItem = (world, who, item, count = 1, options) =>
  give(inventoryState(world), who, item, count, options, false)

function give(
  state: InventoryState,
  who: number,
  name: string,
  count: number,
  options: GiveItemOptions | undefined,
  apply: boolean,
): Result<GiveOutcome, InventoryReason> {
  const holder = receiverOf(state, who)
  if (holder === 0) return noHolder(state, who)
  const item = state.items.find(name)
  if (!item) return unknownItem(name)
  if (!isCount(count)) return badCount(count)
  const fault = options === undefined ? undefined : badOptions(options, CHECKS)
  if (fault) return fault

  const traits = storedTraits(options?.traits)
  const least = options?.partial ? 1 : count
  const target = surveyItem(state, state.receiving, holder, item)
  const bySlots = roomOnStacks(state, target, item, traits) + countFreeSlots(state, target, item) * item.maxStack
  if (bySlots < least) return NO_ROOM
  const byWeight = roomByWeight(state, target, item)
  if (byWeight < least) return TOO_HEAVY

  const given = Math.min(count, bySlots, byWeight)
  if (apply) {
    putItems(state, target, item, given, traits, NEW_ID)
    announce(state, holder)
  }
  return { ok: true, given, left: count - given }
}
