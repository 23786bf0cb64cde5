import { batch, OK, refuse, type CoreReason, type Result } from '@bitplay/core'
import { exists, isDoomed, isOutOfPlay, noEntity, NOT_AUTHORITY, resolveWho } from '@bitplay/core/internal'
import { addInteractionEffect } from '@bitplay/interaction'
import { addInventoryAccess, checkTakeWhatFits, takeWhatFits, type InventoryReason } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { isWaiting } from '../lifecycle/status.ts'
import { checkRights } from './rights.ts'
import { bagsState, type BagsState } from './state.ts'

export const TAKE_ALL = 'Take all'

/** Why `takeAll` can be refused. */
export type TakeAllReason = CoreReason | InventoryReason | 'core.out-of-play' | 'respawn.no-bag' | 'respawn.no-access'

/** How many items, not stacks, went to the taker and stayed in the bag. */
type TakeAllResult = Result<{ moved: number; left: number }, TakeAllReason>

function checkTaker(bags: BagsState, who: number, bag: number): Result<object, TakeAllReason> {
  const { core, store, respawn } = bags
  if (!exists(core, who)) return noEntity(who)
  if (!exists(core, bag) || isDoomed(core, bag)) return noEntity(bag)
  if (store.has[bag] !== 1) return refuse('respawn.no-bag', `Entity ${bag} is no death bag.`)
  const rights = checkRights(bags, who, bag)
  if (!rights.ok) return rights
  const isOut = isOutOfPlay(core, who) || isWaiting(respawn, resolveWho(respawn.store, who))
  return isOut ? refuse('core.out-of-play', 'You are not in play.') : OK
}

/**
 * Moves all that fits from a bag to `who`, parts of stacks too, and refuses if nothing does. It checks rights and
 * life but not range: for that, and for a client, use `interact` or `requestInteract`.
 */
export function takeAll(world: World, who: number, bag: number): TakeAllResult {
  const bags = bagsState(world)
  if (!bags.core.authority) return NOT_AUTHORITY
  const allowed = checkTaker(bags, who, bag)
  return allowed.ok ? batch(world, () => takeWhatFits(world, bag, who)) : allowed
}

/** What `takeAll` would answer on the authority. It changes nothing. */
export function checkTakeAll(world: World, who: number, bag: number): TakeAllResult {
  const allowed = checkTaker(bagsState(world), who, bag)
  return allowed.ok ? checkTakeWhatFits(world, bag, who) : allowed
}

/** Opens bags to the two ways in that trust nobody: interaction, and access to another's inventory. */
export function guardBags(bags: BagsState): void {
  const { world } = bags.core
  addInteractionEffect(world, bags.installed.DeathBag, {
    action: 'take-all',
    prompt(who, bag) {
      const rights = checkRights(bags, who, bag)
      return { action: 'take-all', text: rights.ok ? TAKE_ALL : rights.message }
    },
    check: (who, bag) => checkTakeAll(world, who, bag),
    perform: (who, bag) => takeAll(world, who, bag),
  })
  const isBag = (holder: number): boolean => bags.store.has[holder] === 1
  addInventoryAccess(world, {
    maySee: (player, holder) => (isBag(holder) ? checkRights(bags, player, holder).ok : undefined),
    mayChange: (player, holder) => (isBag(holder) ? checkTaker(bags, player, holder) : undefined),
  })
}
