import { show } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { defineReaction } from '../events/reactions.ts'

/**
 * Runs as any entity is removed, while it is still whole. That is inside a bitECS observer: a callback may write and
 * emit, but not add or remove components. A rollback takes back what it did, though not the removal.
 */
export const onRemoving = defineReaction<[eid: number]>('onRemoving')

/** Whether an entity is in this world. False from the moment that its removal begins, and for anything but a number. */
export function exists(core: CoreState, eid: number): boolean {
  return typeof eid === 'number' && (core.epochs[eid] & 1) === 1
}

/** Throws, for a set-up call, unless the entity exists. */
export function checkEntity(core: CoreState, call: string, eid: number): void {
  core.checkNotReset()
  if (!exists(core, eid)) throw new Error(`${call}: entity ${show(eid)} does not exist`)
}
