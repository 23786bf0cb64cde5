import { batch, detach, dryRun, getPosition, getYaw, refuse, type CoreReason, type Result } from '@bitplay/core'
import {
  channelOf,
  characterOf,
  exists,
  isOutOfPlay,
  movePosition,
  noCharacter,
  noEntity,
  NOT_AUTHORITY,
  playerOf,
  type CoreState,
} from '@bitplay/core/internal'
import { runReactions } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { openCrowd, type ChoiceReason, type Crowd, type StartChoice } from './selection/crowd.ts'
import { onSpawn, Spawned } from './events.ts'
import { spawningState, type SpawningState } from './state.ts'

/** Why a character cannot be spawned, wherever the starts are. */
export type CharacterReason = CoreReason | 'core.no-character' | 'core.out-of-play'

/** Why `spawn` may refuse. */
export type SpawnReason = CharacterReason | ChoiceReason

/**
 * Chooses afresh among the best starts, and puts `who`'s character at that one's position and yaw.
 * It refuses a character that is out of play, since a move must not undo a death: respawn or revive that one.
 */
export function spawn(world: World, who: number): Result<StartChoice, SpawnReason> {
  const spawning = spawningState(world)
  return batch(world, () => spawnInCrowd(spawning, openCrowd(world), who))
}

/** What `spawn` would answer now. It changes nothing. A client knows neither the history nor the draw of its server. */
export function checkSpawn(world: World, who: number): Result<StartChoice, SpawnReason> {
  const spawning = spawningState(world)
  return dryRun(world, () => {
    const found = findSpawnable(spawning.core, who)
    return found.ok ? openCrowd(world).chooseStart(found.character) : found
  })
}

/**
 * The starts that `spawn` would pick among, oldest first. It changes nothing. `who` may also be dead, or a controller
 * that has no character yet.
 */
export function findBestStarts(world: World, who: number): number[] {
  const spawning = spawningState(world)
  return exists(spawning.core, who) ? openCrowd(world).listBestStarts(who) : []
}

/** The character that a spawn of `who` would move. */
export function findSpawnable(core: CoreState, who: number): Result<{ character: number }, CharacterReason> {
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, who)) return noEntity(who)
  const character = characterOf(core, who)
  if (character === 0) return noCharacter(who)
  if (isOutOfPlay(core, character))
    return refuse('core.out-of-play', `Character ${character} is out of play: respawn or revive it.`)
  return { ok: true, character }
}

/** One spawn, inside an action. */
export function spawnInCrowd(spawning: SpawningState, crowd: Crowd, who: number): Result<StartChoice, SpawnReason> {
  const { core } = spawning
  const { world } = core
  const found = findSpawnable(core, who)
  if (!found.ok) return found
  const { character } = found
  const choice = crowd.chooseStart(character)
  if (!choice.ok) return choice
  const { start, blocked } = choice
  const position = getPosition(world, start)
  if (!position || !exists(core, character))
    return refuse('core.bad-answer', 'A term or veto removed the start or the character; they must change nothing.')
  movePosition(core, character, position, getYaw(world, start))
  crowd.noteStart(character, start)
  crowd.notePlaced(character)
  if (spawning.queued.has(character)) detach(world, character, spawning.Queued)
  const channel = channelOf(core, Spawned)
  if (channel.heard) channel.publish({ character, player: playerOf(core, character), start, blocked })
  runReactions(world, onSpawn, character)
  return choice
}
