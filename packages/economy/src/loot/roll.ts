import {
  batch,
  data,
  defineEvent,
  emit,
  entity,
  findGround,
  getPosition,
  OK,
  refuse,
  tag,
  type Position,
  type Result,
} from '@bitplay/core'
import {
  createEntity,
  exists,
  is,
  isAuthority,
  noEntity,
  NOT_AUTHORITY,
  refuseOptions,
  type Checks,
} from '@bitplay/core/plugin'
import { addPickup, getInventory, giveItem } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { outermostHolder, type ItemAmount } from '../holdings.ts'
import { economyState, type EconomyState } from '../state.ts'
import { drawLoot } from './draw.ts'
import { resolveLoot, type ResolvedLoot } from './resolve.ts'

/** The options of `rollLoot` and `getLootOdds`. */
export interface LootOptions {
  /** Whom the conditions are asked about; with 0, none holds. Default: for `rollLoot`, `into`. */
  who?: number
}

/** Where the items of a roll went. */
export interface LootOutcome {
  /** Into the inventory. */
  readonly given: readonly ItemAmount[]
  /** Onto the ground, each as a `pickup`. */
  readonly dropped: readonly (ItemAmount & { readonly pickup: number })[]
  /** Never made, since they did not fit and the receiver is nowhere. */
  readonly lost: readonly ItemAmount[]
}

const AMOUNTS = data<readonly ItemAmount[]>([])

/** A table was rolled for `who`. `source` is the receiver, the chest or the dead. Raised on the authority. */
export const LootRolled = defineEvent('economy.loot-rolled', {
  table: tag(),
  source: entity(),
  who: entity(),
  /** What went into the inventory. */
  given: AMOUNTS,
  /** What lies on the ground. */
  dropped: AMOUNTS,
  /** What had neither room nor a place, and was never made. */
  lost: AMOUNTS,
})

export const LOOT_CHECKS: Checks<LootOptions> = { who: is.integer(0, 0xffffffff) }

/**
 * Rolls a table into the inventory of `into`. What does not fit falls to the ground there, so it never refuses for lack
 * of room. For something that has a position and no inventory, all of it does.
 */
export function rollLoot(world: World, id: string, into: number, options?: LootOptions): Result<LootOutcome> {
  const state = economyState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const loot = planRoll(state, id, into, options)
  return loot.ok ? { ok: true, ...deliverLoot(state, loot, into) } : loot
}

/** Whether `rollLoot` would succeed on the authority, or its refusal. It rolls nothing. */
export function checkRollLoot(world: World, id: string, into: number, options?: LootOptions): Result {
  const loot = planRoll(economyState(world), id, into, options)
  return loot.ok ? OK : loot
}

export function planRoll(
  state: EconomyState,
  id: string,
  into: number,
  options: LootOptions = {},
  target = into,
): Result<ResolvedLoot> {
  const { world } = state
  if (!exists(world, into)) return noEntity(into)
  const refusal = refuseOptions(options, LOOT_CHECKS)
  if (refusal) return refusal
  const { who = into } = options
  if (who !== 0 && !exists(world, who)) return noEntity(who)
  if (!getInventory(world, into) && !getPosition(world, into))
    return refuse('inventory.no-inventory', `Entity ${into} has neither an inventory nor a position for loot.`)
  return resolveLoot(state, id, who, target)
}

/** Draws the loot, and gives it to `source`. With `groundAt`, all of it falls there instead. */
export function deliverLoot(state: EconomyState, loot: ResolvedLoot, source: number, groundAt?: Position): LootOutcome {
  const { world } = state
  return batch(world, () => {
    const drawn = drawLoot(world, loot.entries)
    const place = groundAt ?? getPosition(world, outermostHolder(world, source))
    const { given, left } = groundAt ? { given: [], left: drawn } : giveWhatFits(world, source, drawn)
    const [fallen, lost] = place ? [left, []] : [[], left]
    const dropped = fallen.map((amount) => ({ ...amount, pickup: lay(state, amount, place!) }))
    const who = exists(world, loot.who) ? loot.who : 0
    emit(world, LootRolled, { table: loot.table, source, who, given, dropped: fallen, lost })
    return { given, dropped, lost }
  })
}

function giveWhatFits(world: World, into: number, amounts: ItemAmount[]): Record<'given' | 'left', ItemAmount[]> {
  const given: ItemAmount[] = []
  const left: ItemAmount[] = []
  for (const { item, count, traits } of amounts) {
    const result = giveItem(world, into, item, count, { traits, partial: true })
    const taken = result.ok ? result.given : 0
    if (taken > 0) given.push({ item, count: taken, traits })
    if (taken < count) left.push({ item, count: count - taken, traits })
  }
  return { given, left }
}

function lay({ world, installed }: EconomyState, amount: ItemAmount, place: Position): number {
  const position = findGround(world, place) ?? place
  return addPickup(world, createEntity(world), { ...amount, position, mode: installed.settings.pickupMode })
}
