import { write } from '@bitplay/core'
import { exists } from '@bitplay/core/internal'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { interactionState, type InteractionState } from '../state.ts'

// A cooldown is only a stamp that is compared with the clock: nothing runs when it ends.

export function startCooldown({ core, store, installed: { Interactable } }: InteractionState, target: number): void {
  if (store.has[target] !== 1 || Interactable.cooldown[target] === 0) return
  write(core.world, target, Interactable, { readyAt: roundTime(core.clock.time + Interactable.cooldown[target]) })
}

export function cooldownLeft({ core, installed }: InteractionState, target: number): number {
  return Math.max(0, roundTime(installed.Interactable.readyAt[target] - core.clock.time))
}

/** The seconds until an interactable's cooldown ends. 0 if it is ready, or no interactable. */
export function getCooldown(world: World, target: number): number {
  const state = interactionState(world)
  return exists(state.core, target) && state.store.has[target] === 1 ? cooldownLeft(state, target) : 0
}
