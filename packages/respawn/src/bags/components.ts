import { bool, deadline, entity, f64, setup, tag, text, type Component } from '@bitplay/core'
import { expireBag, makePublic } from './expiry.ts'

/** The fields of `DeathBag`. `makeBag` writes them in this order. */
export const DEATH_BAG = {
  /** The player or AI that dropped it; 0 while that one is away. */
  owner: entity(),
  /** The owner's player id, which outlasts its entity. `''` for an AI. */
  ownerId: text(),
  /** The team that counts while the owner is away. */
  lastTeam: tag(),
  /** The stamp of the drop. */
  droppedAt: f64(0, { min: 0 }),
  /** Whether anyone may take from it. */
  isPublic: bool(),
  /** When it becomes public. `Infinity` for never, and once it has. */
  publicAt: deadline(makePublic),
  /** When it goes. `Infinity` for never. */
  expiresAt: deadline(expireBag),
}

/** What a death left behind. The bag also has an `Inventory`, an `Interactable` and a `Transform`. */
export type DeathBagComponent = Component<typeof DEATH_BAG>

/** On whatever drops a bag though it does not respawn. */
export const DEATH_DROP = { isPublic: setup(bool(true)) }
