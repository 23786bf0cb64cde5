import { dryRun, refuse, transact, type Refusal, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { checkInventoryAccess, getInventory } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { economyState, type EconomyState } from './state.ts'

export const OUT_OF_PLAY = Object.freeze(refuse('core.out-of-play', 'You are not in play.'))

/** Runs an action on the authority, all or nothing. */
export function act<Details extends object>(
  world: World,
  action: (state: EconomyState) => Result<Details>,
): Result<Details> {
  const state = economyState(world)
  return isAuthority(world) ? transact(world, () => action(state)) : NOT_AUTHORITY
}

/** Makes an action's check, which is the action itself, rolled back. */
export function checkOf<Args extends unknown[], Answer>(
  action: (world: World, ...args: Args) => Answer,
): (world: World, ...args: Args) => Answer {
  return (world, ...args) => dryRun(world, () => action(world, ...args))
}

/** The number after `last` in a `u32` field. It is never 0, which means none. */
export function nextNumber(last: number): number {
  return (last % 0xffffffff) + 1
}

/** For requests: the refusal, if the game's `mayChange` has closed a player's own inventory. */
export function refuseClosedInventory(world: World, player: number): Refusal | undefined {
  const access = getInventory(world, player) && checkInventoryAccess(world, player, player)
  return access?.ok === false ? access : undefined
}
