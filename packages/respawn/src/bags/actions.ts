import { batch, checkCanAct, refuse, type CoreReason, type Result } from '@bitplay/core'
import { exists, isAuthority, isDestroyed, noEntity, NOT_AUTHORITY } from '@bitplay/core/plugin'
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
  const { world, handle, respawn } = bags
  if (!exists(world, who)) return noEntity(who)
  if (!exists(world, bag) || isDestroyed(world, bag)) return noEntity(bag)
  if (!handle.has(bag)) return refuse('respawn.no-bag', `Entity ${bag} is no death bag.`)
  const rights = checkRights(bags, who, bag)
  if (!rights.ok) return rights
  const isDead = isWaiting(respawn, respawn.handle.holderOf(who))
  return isDead ? refuse('core.out-of-play', 'You are not in play.') : checkCanAct(world, who)
}

/**
 * Moves all that fits from a bag to `who`, parts of stacks too, and refuses if nothing does. It checks rights and
 * life but not range: for that, and for a client, use `interact` or `requestInteract`.
 */
export function takeAll(world: World, who: number, bag: number): TakeAllResult {
  const bags = bagsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const allowed = checkTaker(bags, who, bag)
  return allowed.ok ? batch(world, () => takeWhatFits(world, bag, who)) : allowed
}

/** What `takeAll` would answer on the authority. It changes nothing. */
export function checkTakeAll(world: World, who: number, bag: number): TakeAllResult {
  const allowed = checkTaker(bagsState(world), who, bag)
  return allowed.ok ? checkTakeWhatFits(world, bag, who) : allowed
}

/** Applies a bag's rights to what players can request: interacting with it, and seeing or moving its stacks. */
export function guardBags(bags: BagsState): void {
  const { world, handle } = bags
  addInteractionEffect(world, bags.installed.DeathBag, {
    action: 'take-all',
    prompt(who, bag) {
      const rights = checkRights(bags, who, bag)
      return { action: 'take-all', text: rights.ok ? TAKE_ALL : rights.message }
    },
    check: (who, bag) => checkTakeAll(world, who, bag),
    perform: (who, bag) => takeAll(world, who, bag),
  })
  addInventoryAccess(world, {
    maySee: (player, holder) => (handle.has(holder) ? checkRights(bags, player, holder).ok : undefined),
    mayChange: (player, holder) => (handle.has(holder) ? checkTaker(bags, player, holder) : undefined),
  })
}
