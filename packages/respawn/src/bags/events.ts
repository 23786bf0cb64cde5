import { bool, data, defineEvent, entity, tag, text, type Vec3 } from '@bitplay/core'
import { reason } from '@bitplay/core/plugin'
import type { Stack } from '@bitplay/inventory'

/** A death left a bag. Raised on the authority. */
export const BagDropped = defineEvent('respawn.bag-dropped', {
  bag: entity(),
  /** The player, or the AI controller. */
  player: entity(),
  /** `''` for an AI. */
  ownerId: text(),
  /** The team that may empty it for now, or `''` if only the owner may. */
  team: tag(),
  /** Whether anyone may empty it from the start, whatever `team` says. */
  isPublic: bool(),
  position: data<Readonly<Vec3>>([0, 0, 0]),
  stacks: data<readonly Stack[]>([]),
})

/** A death left no bag, so the dead keeps its items. Raised on the authority. */
export const BagDropFailed = defineEvent('respawn.bag-drop-failed', {
  /** The player, or the AI controller. */
  player: entity(),
  reason: reason(),
  message: text(),
})

/** The time in which a bag was kept for its owner has passed: anyone may empty it. Raised on the authority. */
export const BagBecamePublic = defineEvent('respawn.bag-became-public', {
  bag: entity(),
  /** `''` for an AI. */
  ownerId: text(),
})

/** A bag's lifetime ended. It is removed once the listeners have run. Raised on the authority. */
export const BagExpired = defineEvent('respawn.bag-expired', {
  bag: entity(),
  /** `''` for an AI. */
  ownerId: text(),
  /** What was lost with it. */
  stacks: data<readonly Stack[]>([]),
})
