import { bool, defineEvent, entity, text } from '@bitplay/core'
import { defineReaction, reason } from '@bitplay/core/plugin'

/** `spawn` or `spawnSystem` has put a character on a start. Heard on the authority. `player` is 0 for an AI. */
export const Spawned = defineEvent('spawning.spawned', {
  character: entity(),
  player: entity(),
  start: entity(),
  blocked: bool(),
})

/** `spawnSystem` could not place a queued character, and has let it go from the queue. Heard on the authority. */
export const SpawnFailed = defineEvent('spawning.failed', { character: entity(), reason: reason(), message: text() })

/** Runs inside `spawn` and `spawnSystem`, after the character has been moved and before any listener. Not for a respawn. */
export const onSpawn = defineReaction<[character: number]>('onSpawn')
