import {
  attach,
  batch,
  detach,
  emit,
  getPlayer,
  getPredictedTime,
  getTime,
  OK,
  read,
  refuse,
  type CoreReason,
  type Reason,
  type Result,
} from '@bitplay/core'
import { exists, isAuthority, noEntity, NOT_AUTHORITY, sortBySerial } from '@bitplay/core/plugin'
import { holdProgress, roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { HoldCancelled, HoldStarted } from '../events.ts'
import { bodyOf, checkReach } from '../interactables/reach.ts'
import { interactionState, type InteractionState } from '../state.ts'
import { promptOf } from './effects.ts'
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
  const { world, holds } = state
  const { Hold } = state.installed
  const body = bodyOf(world, who)
  const { action } = promptOf(state, who, target)
  const running = holds.has(body) ? read(world, body, Hold) : undefined
  if (running?.target === target && running.action === action) return
  abortHold(state, body, CANCELLED)
  const startedAt = getTime(world)
  const endsAt = roundTime(startedAt + duration)
  attach(world, body, Hold, { who, target, action, startedAt, endsAt })
  emit(world, HoldStarted, { who: body, player: getPlayer(world, who), target, action, endsAt })
}

/** Ends the hold of `body`, if it has one, and says why. */
export function abortHold({ world, holds, installed }: InteractionState, body: number, reason: Reason): void {
  if (!holds.has(body)) return
  const { who, target, action } = read(world, body, installed.Hold)
  detach(world, body, installed.Hold)
  emit(world, HoldCancelled, { who: body, player: getPlayer(world, who), target, action, reason })
}

/** Runs at a hold's stamp. Everything is checked again, and only now paid. */
export function finishHold(world: World, body: number): void {
  const state = interactionState(world)
  const { Hold } = state.installed
  const { who, target, action } = read(world, body, Hold)
  // First, so that a handler that throws leaves no hold without an end.
  detach(world, body, Hold)
  const result = complete(state, who, target, action)
  if (result.ok) return
  emit(world, HoldCancelled, { who: body, player: getPlayer(world, who), target, action, reason: result.reason })
}

function complete(state: InteractionState, who: number, target: number, action: string): Result {
  const reach = checkReach(state.world, who, target)
  if (!reach.ok) return reach
  // Whoever set out to open a door must not close it because another was quicker.
  if (promptOf(state, who, target).action !== action) return refuse('interaction.changed', 'It has changed meanwhile.')
  return use(state, who, target)
}

/** Cancels each hold whose target is no longer within reach. Holds go through at their own stamp, not here. */
export function holdSystem(world: World): void {
  const state = interactionState(world)
  if (state.holders.size > 0 && isAuthority(world)) batch(world, () => abortUnreachable(state))
}

function abortUnreachable(state: InteractionState): void {
  const { world, holders, installed } = state
  for (const body of sortBySerial(world, holders.toArray())) {
    const reach = checkReach(world, installed.Hold.who[body], installed.Hold.target[body])
    if (!reach.ok) abortHold(state, body, reach.reason)
  }
}

/** Gives up the held interaction of `who`. Nothing was paid for it. */
export function cancelHold(world: World, who: number): Result<object, CoreReason | 'interaction.not-holding'> {
  const state = interactionState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, who)) return noEntity(who)
  const body = bodyOf(world, who)
  if (!state.holds.has(body)) return refuse('interaction.not-holding', 'No interaction is being held.')
  batch(world, () => abortHold(state, body, CANCELLED))
  return OK
}

/** The held interaction of `who`, or `undefined`. */
export function getHold(world: World, who: number): HoldProgress | undefined {
  const { holds, installed } = interactionState(world)
  const body = bodyOf(world, who)
  if (!exists(world, body) || !holds.has(body)) return undefined
  const { target, action, startedAt, endsAt } = read(world, body, installed.Hold)
  return { target, action, progress: holdProgress(startedAt, endsAt, getPredictedTime(world)), endsAt }
}
