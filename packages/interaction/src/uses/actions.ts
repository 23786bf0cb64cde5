import { batch, type Reason, type Result } from '@bitplay/core'
import { exists, isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { checkReach } from '../interactables/reach.ts'
import { interactionState } from '../state.ts'
import { effectOf, holdDurationOf, promptOf } from './effects.ts'
import { startHold } from './holds.ts'
import { checkUse, use } from './use.ts'

/** What a successful `interact` tells. */
export interface InteractOutcome {
  /** True if a hold is under way, so that the interaction itself is yet to come. */
  readonly held: boolean
}

/** What to show someone who looks at an interactable. */
export interface Prompt {
  /** What interacting would do, such as `use` or `open`; `''` if the target is no interactable. */
  readonly action: string
  /** For the player, such as "Open"; `''` if the target is no interactable. */
  readonly text: string
  /** Whether `interact` would succeed. Draw the text greyed out if not. */
  readonly available: boolean
  /** Why not: the refusal's tag. */
  readonly reason?: Reason
  /** Why not: the refusal's sentence. */
  readonly message?: string
}

/** What `interact` would answer on the authority. It changes nothing. */
export function checkInteract(world: World, who: number, target: number): Result<InteractOutcome> {
  const state = interactionState(world)
  const reach = checkReach(world, who, target)
  const result = reach.ok ? checkUse(state, who, target) : reach
  return result.ok ? { ok: true, held: holdDurationOf(state, who, target) > 0 } : result
}

/**
 * Uses something within reach: its conditions and costs, what it does, then its rewards, all or nothing.
 * With a `holdDuration` it begins a hold instead, and all of that happens when the hold ends.
 */
export function interact(world: World, who: number, target: number): Result<InteractOutcome> {
  const state = interactionState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const reach = checkReach(world, who, target)
  if (!reach.ok) return reach
  const duration = holdDurationOf(state, who, target)
  const held = duration > 0
  return batch(world, () => {
    const result = held ? checkUse(state, who, target) : use(state, who, target)
    if (!result.ok) effectOf(state, who, target)?.refused?.(who, target, result.reason)
    else if (held) startHold(state, who, target, duration)
    return result.ok ? { ok: true, held } : result
  })
}

/** What `target` offers to `who`, and whether it would work now. It changes nothing, and also answers on a client. */
export function getPrompt(world: World, who: number, target: number): Prompt {
  const state = interactionState(world)
  const result = checkInteract(world, who, target)
  const isKnown = exists(world, who) && exists(world, target) && state.interactables.has(target)
  const { action, text } = isKnown ? promptOf(state, who, target) : { action: '', text: '' }
  if (result.ok) return { action, text, available: true }
  return { action, text, available: false, reason: result.reason, message: result.message }
}
