import {
  data,
  defineRequest,
  entity,
  f64,
  getPlayer,
  oneOf,
  registerRequest,
  request,
  tag,
  u32,
  type Fields,
  type GameRequest,
  type Result,
  type Values,
} from '@bitplay/core'
import { is, refuseOptions } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { COUNT, SLOTS } from './checks.ts'
import { checkInventoryAccess, NO_ACCESS } from './containers/access.ts'
import { findHeld, noStack } from './containers/held.ts'
import type { MoveOutcome } from './containers/placing.ts'
import { sortInventory } from './containers/sort.ts'
import { equipItem, unequipItem } from './equipment/equip.ts'
import { getEquipment, isEquipmentCarried } from './equipment/slots.ts'
import { dropStack } from './pickups/drop.ts'
import { inventoryState } from './state.ts'
import { takeWhatFits } from './transfers/bulk.ts'
import {
  mergeStacks,
  moveStack,
  splitStack,
  type MergeStacksOptions,
  type MoveStackOptions,
  type SplitStackOptions,
} from './transfers/move.ts'
import { placeStack, type PlaceOutcome, type PlaceStackOptions } from './transfers/place.ts'
import { swapStacks } from './transfers/swap.ts'

// Optional arguments travel as data, so that no value of theirs has to stand for "left out". The actions check them.

const PAIR = { from: entity(), stack: f64(), to: entity() }
const MOVE = { ...PAIR, options: data<MoveStackOptions>({}) }
const MERGE = { ...PAIR, into: f64(), options: data<MergeStacksOptions>({}) }
const SPLIT = { ...PAIR, count: u32(), options: data<{ slot?: number }>({}) }
const PLACE = { ...PAIR, options: data<PlaceStackOptions>() }
const EQUIP = { stack: f64(), slot: data<string>() }
const DROP = { stack: f64(), options: data<{ count?: number }>({}) }
const MOVED = { moved: f64(), left: f64() }

const Move = defineRequest('inventory.move', MOVE, { answer: MOVED })
const Merge = defineRequest('inventory.merge', MERGE, { answer: MOVED })
const Split = defineRequest('inventory.split', SPLIT, { answer: { slot: u32() } })
const Swap = defineRequest('inventory.swap', { ...PAIR, other: f64() })
const Place = defineRequest('inventory.place', PLACE, {
  answer: { ...MOVED, action: oneOf(['move', 'merge', 'swap']) },
})
const TakeWhatFits = defineRequest('inventory.take-what-fits', { from: entity(), to: entity() }, { answer: MOVED })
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
  /** The right to another's inventory does not reach to what it wears, unless that is `carried`. */
  const isOffLimits = (player: number, who: number): boolean =>
    !isEquipmentCarried(world, who) && getPlayer(world, who) !== player
  const refuseWorn = (player: number, who: number, stack: number): Result<never> | undefined =>
    isOffLimits(player, who) && getEquipment(world, who).some(({ id }) => id === stack) ? noStack(stack) : undefined
  const refusePair = (player: number, { from, stack, to }: Values<typeof PAIR>): Result<never> | undefined =>
    refuseAccess(player, from, to) ?? refuseWorn(player, from, stack)
  const register = <F extends Fields, Answer extends Fields>(
    definition: GameRequest<F, Answer>,
    handler: (player: number, args: Readonly<Values<F>>) => Result<Values<NoInfer<Answer>>>,
  ): unknown => registerRequest(world, definition, handler, { predict: 'optional' })
  register(Move, (player, { from, stack, to, options }) => {
    return refusePair(player, { from, stack, to }) ?? moveStack(world, from, stack, to, options)
  })
  register(Merge, (player, { from, stack, to, into, options }) => {
    return refusePair(player, { from, stack, to }) ?? mergeStacks(world, from, stack, to, into, options)
  })
  register(Split, (player, { from, stack, to, count, options }) => {
    const refusal = refuseAccess(player, from, to) ?? refuseOptions(options, { slot: SLOTS })
    return refusal ?? splitStack(world, from, stack, count, { ...options, to })
  })
  register(Swap, (player, { from, stack, to, other }) => {
    const refusal = refusePair(player, { from, stack, to }) ?? refuseWorn(player, to, other)
    return refusal ?? swapStacks(world, from, stack, to, other)
  })
  register(Place, (player, { from, stack, to, options }) => {
    const dresses = typeof options?.slot === 'string' && isOffLimits(player, to)
    const refusal = refusePair(player, { from, stack, to }) ?? (dresses ? NO_ACCESS : undefined)
    return refusal ?? placeStack(world, from, stack, to, options!)
  })
  register(TakeWhatFits, (player, { from, to }) => refuseAccess(player, from, to) ?? takeWhatFits(world, from, to))
  register(Sort, (player, { who }) => refuseAccess(player, who) ?? sortInventory(world, who))
  register(Equip, (player, { stack, slot }) => {
    return refuseAccess(player, player) ?? equipItem(world, player, stack, slot ?? undefined)
  })
  register(Unequip, (who, { slot }) => refuseAccess(who, who) ?? unequipItem(world, who, slot))
  register(Drop, (player, { stack, options }) => {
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
  const held = findHeld(inventoryState(world), who, stack)
  const to = options?.to ?? (held.ok ? held.holder : who)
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

/** Asks for `placeStack`. */
export function requestPlaceStack(
  world: World,
  player: number,
  from: number,
  stack: number,
  to: number,
  options: PlaceStackOptions,
): Promise<Result<PlaceOutcome>> {
  return request(world, player, Place, { from, stack, to, options })
}

/** Asks for `takeWhatFits`: "take all" from a chest, a pack or a bag. `to` defaults to the player. */
export function requestTakeWhatFits(
  world: World,
  player: number,
  from: number,
  to = player,
): Promise<Result<MoveOutcome>> {
  return request(world, player, TakeWhatFits, { from, to })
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
