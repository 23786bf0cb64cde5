import { data, defineRequest, entity, f64, registerRequest, request, tag, u32, type Result } from '@bitplay/core'
import { is, refuseOptions } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { COUNT, SLOTS } from './checks.ts'
import { checkInventoryAccess } from './containers/access.ts'
import type { MoveOutcome } from './containers/placing.ts'
import { sortInventory } from './containers/sort.ts'
import { equipItem, unequipItem } from './equipment/equip.ts'
import { dropStack } from './pickups/drop.ts'
import {
  mergeStacks,
  moveStack,
  splitStack,
  type MergeStacksOptions,
  type MoveStackOptions,
  type SplitStackOptions,
} from './transfers/move.ts'
import { swapStacks } from './transfers/swap.ts'

// Optional arguments travel as data, so that no value of theirs has to stand for "left out". The actions check them.

const PAIR = { from: entity(), stack: f64(), to: entity() }
const MOVE = { ...PAIR, options: data<MoveStackOptions>({}) }
const MERGE = { ...PAIR, into: f64(), options: data<MergeStacksOptions>({}) }
const SPLIT = { ...PAIR, count: u32(), options: data<{ slot?: number }>({}) }
const EQUIP = { stack: f64(), slot: data<string>() }
const DROP = { stack: f64(), options: data<{ count?: number }>({}) }
const MOVED = { moved: f64(), left: f64() }

const Move = defineRequest('inventory.move', MOVE, { answer: MOVED })
const Merge = defineRequest('inventory.merge', MERGE, { answer: MOVED })
const Split = defineRequest('inventory.split', SPLIT, { answer: { slot: u32() } })
const Swap = defineRequest('inventory.swap', { ...PAIR, other: f64() })
const Sort = defineRequest('inventory.sort', { who: entity() })
const Equip = defineRequest('inventory.equip', EQUIP, { answer: { slot: tag() } })
const Unequip = defineRequest('inventory.unequip', { slot: tag() })
const Drop = defineRequest('inventory.drop', DROP, { answer: { pickup: entity() } })

export function registerInventoryRequests(world: World): void {
  /** Rights come first, so that a refusal tells a stranger nothing about the contents. */
  const refuseAccess = (player: number, ...holders: number[]): Result<never> | undefined => {
    for (const holder of holders) {
      const access = checkInventoryAccess(world, player, holder)
      if (!access.ok) return access
    }
    return undefined
  }
  registerRequest(world, Move, (player, { from, stack, to, options }) => {
    return refuseAccess(player, from, to) ?? moveStack(world, from, stack, to, options)
  })
  registerRequest(world, Merge, (player, { from, stack, to, into, options }) => {
    return refuseAccess(player, from, to) ?? mergeStacks(world, from, stack, to, into, options)
  })
  registerRequest(world, Split, (player, { from, stack, to, count, options }) => {
    const refusal = refuseAccess(player, from, to) ?? refuseOptions(options, { slot: SLOTS })
    return refusal ?? splitStack(world, from, stack, count, { ...options, to })
  })
  registerRequest(world, Swap, (player, { from, stack, to, other }) => {
    return refuseAccess(player, from, to) ?? swapStacks(world, from, stack, to, other)
  })
  registerRequest(world, Sort, (player, { who }) => refuseAccess(player, who) ?? sortInventory(world, who))
  registerRequest(world, Equip, (player, { stack, slot }) => {
    return refuseAccess(player, player) ?? equipItem(world, player, stack, slot ?? undefined)
  })
  registerRequest(world, Unequip, (who, { slot }) => refuseAccess(who, who) ?? unequipItem(world, who, slot))
  registerRequest(world, Drop, (player, { stack, options }) => {
    // A sender chooses neither the place nor the mode.
    const refusal = refuseAccess(player, player) ?? refuseOptions(options, { count: COUNT })
    return refusal ?? dropStack(world, player, stack, options)
  })
}

/** Asks for `moveStack`. Like every request here, it needs `checkInventoryAccess` to pass for each inventory. */
export function requestMoveStack(
  world: World,
  player: number,
  from: number,
  stack: number,
  to: number,
  options: MoveStackOptions = {},
): Promise<Result<MoveOutcome>> {
  return request(world, player, Move, { from, stack, to, options })
}

/** Asks for `mergeStacks`. */
export function requestMergeStacks(
  world: World,
  player: number,
  from: number,
  stack: number,
  to: number,
  into: number,
  options: MergeStacksOptions = {},
): Promise<Result<MoveOutcome>> {
  return request(world, player, Merge, { from, stack, to, into, options })
}

/** Asks for `splitStack`. */
export function requestSplitStack(
  world: World,
  player: number,
  who: number,
  stack: number,
  count: number,
  options: SplitStackOptions = {},
): Promise<Result<{ slot: number }>> {
  // `to` travels as an entity. Options that are no object go as they are, to be refused.
  const to = options?.to ?? who
  const others = is.object.test(options as unknown) ? { ...options, to: undefined } : options
  return request(world, player, Split, { from: who, to, stack, count, options: others })
}

/** Asks for `swapStacks`. */
export function requestSwapStacks(
  world: World,
  player: number,
  from: number,
  stack: number,
  to: number,
  other: number,
): Promise<Result> {
  return request(world, player, Swap, { from, stack, to, other })
}

/** Asks for `sortInventory`. */
export function requestSortInventory(world: World, player: number, who: number): Promise<Result> {
  return request(world, player, Sort, { who })
}

/** Asks for `equipItem`, from the player's own inventory. */
export function requestEquipItem(
  world: World,
  player: number,
  stack: number,
  slot?: string,
): Promise<Result<{ slot: string }>> {
  return request(world, player, Equip, { stack, slot })
}

/** Asks for `unequipItem`, into the player's own inventory. */
export function requestUnequipItem(world: World, player: number, slot: string): Promise<Result> {
  return request(world, player, Unequip, { slot })
}

/** Asks for `dropStack`, from the player's own inventory or equipment, at its feet. `count` defaults to the whole stack. */
export function requestDropStack(
  world: World,
  player: number,
  stack: number,
  options: { count?: number } = {},
): Promise<Result<{ pickup: number }>> {
  return request(world, player, Drop, { stack, options })
}
