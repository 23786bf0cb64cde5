import { bool, data, defineEvent, entity, text } from '@bitplay/core'
import { defineReaction, reason } from '@bitplay/core/plugin'
import type { StartExplanation } from './selection/explain.ts'

/** `spawn` or `spawnSystem` has put a character on a start. Heard on the authority. `player` is 0 for an AI. */
export const Spawned = defineEvent('spawning.spawned', {
  character: entity(),
  player: entity(),
  start: entity(),
  blocked: bool(),
})

/** `spawnSystem` could not place a queued character, and has let it go from the queue. Heard on the authority. */
export const SpawnFailed = defineEvent('spawning.failed', { character: entity(), reason: reason(), message: text() })

/**
 * For debugging: a start was chosen for a spawn or a respawn, and `starts` is what `explainSpawn` said of all at that moment.
 * Spawns are slower while anyone listens. Heard on the authority.
 */
export const SpawnExplained = defineEvent('debug.spawn-explained', {
  who: entity(),
  start: entity(),
  starts: data<readonly StartExplanation[]>([]),
})

/** Runs inside `spawn` and `spawnSystem`, after the character has been moved and before any listener. Not for a respawn. */
export const onSpawn = defineReaction<[character: number]>('onSpawn')
