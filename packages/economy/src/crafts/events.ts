import { defineEvent, emit, entity, getPlayer, replicateEvent, tag, text, u32 } from '@bitplay/core'
import { onReplaced, reason } from '@bitplay/core/plugin'
import type { EconomyState } from '../state.ts'

const CRAFT = {
  /** The player or AI, or else the entity that crafts by itself. */
  crafter: entity(),
  /** The craft's id among that crafter's. */
  id: u32(),
  recipe: tag(),
}

/** A craft was paid for, and joined the queue. The crafter's client hears it too. */
export const CraftQueued = defineEvent('economy.craft-queued', CRAFT)

/**
 * A craft's rewards were handed over. On the authority, listeners can still read the spent `materials` with
 * `getStacks`. The crafter's client hears it too.
 */
export const CraftFinished = defineEvent('economy.craft-finished', { ...CRAFT, materials: entity() })

/** A craft ended or was cancelled, and holds what it could not hand over, for `reason`. The crafter's client hears it too. */
export const CraftHeld = defineEvent('economy.craft-held', { ...CRAFT, reason: reason(), message: text() })

/** A craft was called off. The crafter's client hears it too. */
export const CraftCancelled = defineEvent('economy.craft-cancelled', CRAFT)

/** `getCrafts` may have another answer. A load raises it too, and so does a client for what it is sent. */
export const CraftsChanged = defineEvent('economy.crafts-changed', { crafter: entity() })

export function shareCraftEvents({ world, Crafts }: EconomyState): void {
  const to = ({ crafter }: { crafter: number }, viewer: number): boolean => getPlayer(world, crafter) === viewer
  for (const event of [CraftQueued, CraftFinished, CraftHeld, CraftCancelled]) replicateEvent(world, event, { to })
  onReplaced(world, Crafts, (crafter) => emit(world, CraftsChanged, { crafter }))
}
