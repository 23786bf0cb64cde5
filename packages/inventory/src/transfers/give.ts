import { batch, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, provisionalId, refuseOptions, type Checks } from '@bitplay/core/plugin'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { isCount, SLOTS, storedTraits, TRAITS } from '../checks.ts'
import { lenientTargetOf } from '../containers/contents.ts'
import { applyNewItems } from '../containers/placing.ts'
import { announce, lastId, NEW_ID } from '../containers/writing.ts'
import { badCount, noHolder, receiverOf, unknownItem, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { planAimed } from './move.ts'

/** The options of `giveItem`. */
export interface GiveItemOptions {
  /** Items share a stack only if their traits are equal. They are copied. Default none. */
  traits?: Traits
  /** Gives as many as fit, and refuses only if none does. Default false: all or nothing. */
  partial?: boolean
  /** A slot that is free or holds the same item and traits. Default: such stacks first, then the first free slots. */
  slot?: number
  /** How they lie in a grid. Default: upright if `slot` is given, and else whichever way fits. */
  rotated?: boolean
}

/** What a successful `giveItem` tells. */
export interface GiveOutcome {
  /** How many went in. */
  readonly given: number
  /** How many did not fit. 0 unless `partial` was given. */
  readonly left: number
  /** The ids of the stacks that they joined or made. */
  readonly stacks: readonly number[]
}

const CHECKS: Checks<GiveItemOptions> = { traits: TRAITS, partial: is.boolean, slot: SLOTS, rotated: is.boolean }

/** Creates items in an inventory. They fill existing stacks of the same item first, then the first free slots that accept them. */
export function giveItem(
  world: World,
  who: number,
  item: string,
  count = 1,
  options?: GiveItemOptions,
): Result<GiveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? give(state, who, item, count, options, true) : NOT_AUTHORITY
}

/** What `giveItem` would answer on the authority. It changes nothing. */
export const checkGiveItem: typeof giveItem = (world, who, item, count = 1, options) =>
  give(inventoryState(world), who, item, count, options, false)

/** A pickup, as the giver of items. */
interface Source {
  /** The container that its item brings along, or 0. */
  readonly contents: number
  /** Runs before any reaction, which could otherwise take the same items again. */
  readonly keep: (left: number) => void
}

export function give(
  state: InventoryState,
  who: number,
  name: string,
  count: number,
  options: GiveItemOptions | undefined,
  apply: boolean,
  source?: Source,
): Result<GiveOutcome, InventoryReason> {
  const holder = receiverOf(state, who)
  if (holder === 0) return noHolder(state, who)
  const item = state.items.find(name)
  if (!item) return unknownItem(name)
  if (!isCount(count)) return badCount(count)
  const refusal = options === undefined ? undefined : refuseOptions(options, CHECKS)
  if (refusal) return refusal

  const lot = { id: NEW_ID, item, count, traits: storedTraits(options?.traits), contents: source?.contents ?? 0 }
  const target = lenientTargetOf(state, holder)
  target.slot = options?.slot
  target.rotated = options?.rotated ?? (target.slot === undefined ? undefined : false)
  const given = planAimed(state, lot, target, options?.partial ? 1 : count)
  if (typeof given !== 'number') return given
  const stacks = listFilled(state)
  if (apply) {
    batch(state.world, () => {
      applyNewItems(state, holder, lot)
      source?.keep(count - given)
      announce(state, holder)
    })
  }
  return { ok: true, given, left: count - given, stacks }
}

/** The ids that the planned moves' stacks have or will get. */
function listFilled(state: InventoryState): number[] {
  const ids: number[] = []
  for (let i = 0, last = lastId(state); i < state.planner.moveCount; i++) {
    const { onto } = state.planner.moveAt(i)
    ids.push(onto === 0 ? provisionalId(state.world, ++last) : state.Stacks.id[onto])
  }
  return ids
}
