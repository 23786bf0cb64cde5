import { attach, batch, detach, emit, OK, read, refuse, type CoreReason, type Reason, type Result } from '@bitplay/core'
import { exists, noEntity, NOT_AUTHORITY, playerOf, sortBySerial } from '@bitplay/core/internal'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { offerOf } from '../behaviours.ts'
import { HoldCancelled, HoldStarted } from '../events.ts'
import { bodyOf, checkReach } from '../interactables/reach.ts'
import { interactionState, type InteractionState } from '../state.ts'
import { use } from './use.ts'

/** A held interaction under way. */
export interface HoldProgress {
  /** What is being used. */
  readonly target: number
  /** The prompt's action when the hold began. */
  readonly action: string
  /** From 0 at the start to 1 at the end. */
  readonly progress: number
  /** When it goes through, on the world's clock. */
  readonly endsAt: number
}

/** The reason of a hold that was given up. */
export const CANCELLED = 'interaction.cancelled'

/** Begins a hold in place of any other. Asking again for the same action on the same target lets it run on. */
export function startHold(state: InteractionState, who: number, target: number, duration: number): void {
  const { core, holdStore } = state
  const { Hold } = state.installed
  const body = bodyOf(core, who)
  const { action } = offerOf(state, who, target)
  const running = holdStore.has[body] === 1 ? read(core.world, body, Hold) : undefined
  if (running?.target === target && running.action === action) return
  breakHold(state, body, CANCELLED)
  const startedAt = core.clock.time
  const endsAt = roundTime(startedAt + duration)
  attach(core.world, body, Hold, { who, target, action, startedAt, endsAt })
  emit(core.world, HoldStarted, { who: body, player: playerOf(core, who), target, action, endsAt })
}

/** Ends the hold of `body`, if it has one, and says why. */
export function breakHold({ core, holdStore, installed }: InteractionState, body: number, reason: Reason): void {
  if (holdStore.has[body] !== 1) return
  const { who, target, action } = read(core.world, body, installed.Hold)
  detach(core.world, body, installed.Hold)
  emit(core.world, HoldCancelled, { who: body, player: playerOf(core, who), target, action, reason })
}

/** Runs at a hold's stamp. All is checked afresh, and nothing was paid before. */
export function finishHold(world: World, body: number): void {
  const state = interactionState(world)
  const { Hold } = state.installed
  const { who, target, action } = read(world, body, Hold)
  // First, so that a handler that throws leaves no hold without an end.
  detach(world, body, Hold)
  const result = complete(state, who, target, action)
  if (result.ok) return
  emit(world, HoldCancelled, { who: body, player: playerOf(state.core, who), target, action, reason: result.reason })
}

function complete(state: InteractionState, who: number, target: number, action: string): Result {
  const reach = checkReach(state.core.world, who, target)
  if (!reach.ok) return reach
  // Whoever set out to open a door must not close it because another was quicker.
  if (offerOf(state, who, target).action !== action) return refuse('interaction.changed', 'It has changed meanwhile.')
  return use(state, who, target)
}

/** Cancels each hold whose target is no longer within reach. Holds go through at their own stamp, not here. */
export function holdSystem(world: World): void {
  const state = interactionState(world)
  if (state.holders.size > 0 && state.core.authority) batch(world, () => breakUnreachable(state))
}

function breakUnreachable(state: InteractionState): void {
  const { core, holders, installed } = state
  for (const body of sortBySerial(core, holders.toArray())) {
    const reach = checkReach(core.world, installed.Hold.who[body], installed.Hold.target[body])
    if (!reach.ok) breakHold(state, body, reach.reason)
  }
}

/** Gives up the held interaction of `who`. Nothing was paid for it. */
export function cancelHold(world: World, who: number): Result<object, CoreReason | 'interaction.not-holding'> {
  const state = interactionState(world)
  const { core } = state
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, who)) return noEntity(who)
  const body = bodyOf(core, who)
  if (state.holdStore.has[body] !== 1) return refuse('interaction.not-holding', 'No interaction is being held.')
  batch(world, () => breakHold(state, body, CANCELLED))
  return OK
}

/** The held interaction of `who`, or `undefined`. */
export function getHold(world: World, who: number): HoldProgress | undefined {
  const { core, holdStore, installed } = interactionState(world)
  const body = bodyOf(core, who)
  if (!exists(core, body) || holdStore.has[body] !== 1) return undefined
  const { target, action, startedAt, endsAt } = read(world, body, installed.Hold)
  const { time } = core.clock
  // A client's clock may run a little ahead of the authority's word, or behind it.
  const progress = time >= endsAt ? 1 : Math.max(0, (time - startedAt) / (endsAt - startedAt))
  return { target, action, progress, endsAt }
}
