import type { World } from 'bitecs'
import { channelOf as findChannel } from '../events/channel.ts'
import type { GameEvent } from '../events/events.ts'
import { noteFinding } from '../storage/debug.ts'
import type { Fields, Values } from '../storage/fields.ts'
import { coreState } from '../world.ts'

/** Whether actions may change this world now: on the authority, and on a client inside `dryRun`. */
export function isAuthority(world: World): boolean {
  return coreState(world).authority
}

/** Whether a transaction is running, so that state outside your tables needs an `onRollback`. */
export function inTransaction(world: World): boolean {
  return coreState(world).journal !== undefined
}

/** Opens a `batch` without a closure, for a hot path. Pair it with `endBatch` in a `finally`. */
export function beginBatch(world: World): void {
  coreState(world).queue.begin()
}

/** Closes what `beginBatch` opened. If that was the outermost, listeners run now. */
export function endBatch(world: World): void {
  coreState(world).queue.end()
}

/** Keeps an error until the outermost action or the step has ended, so that one bad callback stops nothing else. */
export function deferError(world: World, error: unknown): void {
  const { queue } = coreState(world)
  queue.batch(() => queue.fail(error))
}

/** Runs a callback, and passes what it throws to `deferError`. */
export function guard(world: World, callback: () => void): void {
  try {
    callback()
  } catch (error) {
    deferError(world, error)
  }
}

/**
 * Hands debug mode a mistake that nobody would hear of otherwise. It is reported when a step next begins or ends, even
 * after a rollback, and repeats until then count as one. Without `debug` it does nothing.
 */
export function reportFinding(world: World, message: string): void {
  noteFinding(coreState(world), message)
}

/** Runs a task once the outermost action has ended, ahead of its listeners. No rollback calls it off. */
export function beforeListeners(world: World, task: () => void): void {
  coreState(world).queue.beforeEvents(task)
}

/** One event in one world, for a hot path that builds a payload only if it is heard. */
export interface Channel<Event extends GameEvent = GameEvent> {
  /** Whether anyone listens now. */
  readonly heard: boolean
  /**
   * `emit` without the checks and the copy: the payload must be whole, with frozen data, and is not yours afterwards.
   * `entitiesExist` promises that each `entity` field is 0 or exists, which saves looking at them.
   */
  publish(payload: Values<Event['fields']>, entitiesExist?: boolean): void
}

/** An event's channel. Keep it in your plugin's state. */
export function channelOf<F extends Fields>(world: World, event: GameEvent<F>): Channel<GameEvent<F>> {
  return findChannel(coreState(world), event)
}

/** The seed of the world's random numbers, for a choice that must not draw one. Never send it to a client. */
export function getSeed(world: World): string {
  return coreState(world).seed
}
