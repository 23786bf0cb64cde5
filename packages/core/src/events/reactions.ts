import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import { Hooks } from '../collections/hooks.ts'
import type { CoreState } from '../core-state.ts'
import { coreState, takeSlot } from '../world.ts'

type Callbacks<Args extends unknown[]> = Hooks<(...args: Args) => void>

/**
 * A moment inside an action that other plugins can join, such as `onDeath`. Call it to add a callback; it returns the
 * function that removes that. Callbacks run before any listener, and a rollback takes back what they did.
 */
export interface Reaction<Args extends unknown[] = []> {
  (world: World, callback: (...args: Args) => void): () => void
  /** @internal */
  readonly slot: number
}

/** Defines a reaction. It is a plain value, shared by all worlds. `name`, such as `onDeath`, is for errors. */
export function defineReaction<Args extends unknown[] = []>(name: string): Reaction<Args> {
  checkValue('defineReaction', 'the name', name, is.name)
  const add = (world: World, callback: (...args: Args) => void): (() => void) => {
    checkValue(name, 'the callback', callback, is.function)
    return callbacksOf(coreState(world), reaction).add(callback)
  }
  const reaction: Reaction<Args> = Object.assign(add, { slot: takeSlot() })
  return reaction
}

export function callbacksOf<Args extends unknown[]>(core: CoreState, { slot }: Reaction<Args>): Callbacks<Args> {
  return (core.slots[slot] ??= new Hooks()) as Callbacks<Args>
}

/** A reaction's callbacks in one world, for a hot path that skips `runReactions` while `list` is empty. */
export function reactionsOf<Args extends unknown[]>(
  world: World,
  reaction: Reaction<Args>,
): { readonly list: readonly unknown[] } {
  return callbacksOf(coreState(world), reaction)
}

/**
 * Runs a reaction's callbacks now, in the order they were added. Call it once your own state is whole. What one throws
 * stops neither the others nor the caller, and is rethrown when the outermost action has ended.
 */
export function runReactions<Args extends unknown[]>(
  world: World,
  reaction: Reaction<Args>,
  ...args: NoInfer<Args>
): void {
  const { slots, queue } = coreState(world)
  const callbacks = (slots[reaction.slot] as Callbacks<Args> | undefined)?.list
  if (callbacks === undefined) return
  queue.begin()
  for (let i = 0; i < callbacks.length; i++) {
    try {
      callbacks[i](...args)
    } catch (error) {
      queue.fail(error)
    }
  }
  queue.end()
}
