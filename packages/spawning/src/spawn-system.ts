import { attach, batch, detach, emit, getSerial, OK, writeResource, type Result } from '@bitplay/core'
import { guard, isAuthority } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { findSpawnable, spawnInCrowd, type CharacterReason } from './actions.ts'
import { openCrowd, type Crowd } from './selection/crowd.ts'
import { SpawnFailed } from './events.ts'
import { spawningState, type SpawningState } from './state.ts'

/**
 * Has the next `spawnSystem` place `who`'s character, which for many at once is far cheaper than `spawn`.
 * `Spawned` or `SpawnFailed` tells the outcome. A character that waits already keeps its turn.
 */
export function queueSpawn(world: World, who: number): Result<object, CharacterReason> {
  const { queued, Queued, Tickets } = spawningState(world)
  const found = findSpawnable(world, who)
  if (!found.ok) return found
  if (queued.has(found.character)) return OK
  const ticket = Tickets.issued[0] + 1
  batch(world, () => {
    writeResource(world, Tickets, { issued: ticket })
    attach(world, found.character, Queued, { ticket })
  })
  return OK
}

/** Places all queued characters against one index, just as calls of `spawn` in the order of the queue would. */
export function spawnSystem(world: World): void {
  const spawning = spawningState(world)
  const { queued, Queued } = spawning
  if (queued.size === 0 || !isAuthority(world)) return
  const characters = queued
    .toArray()
    .sort((a, b) => Queued.ticket[a] - Queued.ticket[b] || getSerial(world, a) - getSerial(world, b))
  const crowd = openCrowd(world)
  batch(world, () => {
    // Guarded, so that a callback which throws for one character does not strand those behind it.
    for (const character of characters) guard(world, () => placeQueued(spawning, crowd, character))
  })
}

function placeQueued(spawning: SpawningState, crowd: Crowd, character: number): void {
  const { world } = spawning
  if (!spawning.queued.has(character)) return
  detach(world, character, spawning.Queued)
  const result = spawnInCrowd(spawning, crowd, character)
  if (!result.ok) emit(world, SpawnFailed, { character, reason: result.reason, message: result.message })
}
