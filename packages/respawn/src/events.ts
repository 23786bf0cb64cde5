import { bool, data, defineEvent, entity, oneOf, text, u32, type Vec3 } from '@bitplay/core'
import { defineReaction, reason } from '@bitplay/core/plugin'

/** A player or an AI died or came back to life, by whatever means. Raised on the authority, and on that player's client. */
export const RespawnStateChanged = defineEvent('respawn.state-changed', {
  /** The player, or the AI controller. */
  player: entity(),
  phase: oneOf(['alive', 'dead']),
  /** How often it has died, this death included. */
  deaths: u32(),
})

/** A player or an AI came back at a point or a start. A revival on the spot is no respawn. Raised on the authority. */
export const Respawned = defineEvent('respawn.respawned', {
  /** The player, or the AI controller. */
  player: entity(),
  /** `''` for an AI. */
  playerId: text(),
  /** In restart mode, the new one. */
  character: entity(),
  /** The id of the point, or `''` at a start. */
  point: text(),
  /** The start, or 0 at a point. */
  start: entity(),
  position: data<Readonly<Vec3>>([0, 0, 0]),
  /** Whether the point was named, and not picked by the rule. */
  chosen: bool(),
})

/** A player or an AI has no life left, and stays dead until it is given one or revived. Raised on the authority. */
export const OutOfLives = defineEvent('respawn.out-of-lives', {
  /** The player, or the AI controller. */
  player: entity(),
  /** `''` for an AI. */
  playerId: text(),
})

/**
 * A queued or an automatic respawn was refused. The automatic one keeps trying, and is reported again only when the
 * reason changes. Raised on the authority.
 */
export const RespawnFailed = defineEvent('respawn.failed', {
  /** The player, or the AI controller. */
  player: entity(),
  reason: reason(),
  message: text(),
})

/** Runs inside the action that killed, once the controller's state says dead. */
export const onWaitBegun = defineReaction<[controller: number]>('onWaitBegun')
