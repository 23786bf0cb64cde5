import { getTime, write } from '@bitplay/core'
import { exists, is } from '@bitplay/core/plugin'
import { cooldownLeft, roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { interactionState, type InteractionState } from '../state.ts'

// A cooldown is only a stamp that is compared with the clock: nothing runs when it ends.

export function startCooldown({ world, interactables, installed }: InteractionState, target: number): void {
  const { Interactable } = installed
  if (!interactables.has(target) || !is.positive.test(Interactable.cooldown[target])) return
  write(world, target, Interactable, { readyAt: roundTime(getTime(world) + Interactable.cooldown[target]) })
}

/** The seconds until an interactable's cooldown ends. 0 if it is ready, or no interactable. */
export function getCooldown(world: World, target: number): number {
  const { interactables, installed } = interactionState(world)
  if (!exists(world, target) || !interactables.has(target)) return 0
  return cooldownLeft(installed.Interactable.readyAt[target], getTime(world))
}
