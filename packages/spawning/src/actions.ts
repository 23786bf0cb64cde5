import {
  batch,
  detach,
  dryRun,
  getCharacter,
  getPlayer,
  getPosition,
  getYaw,
  isInPlay,
  refuse,
  type CoreReason,
  type Result,
} from '@bitplay/core'
import {
  exists,
  isAuthority,
  noCharacter,
  noEntity,
  NOT_AUTHORITY,
  runReactions,
  writePosition,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { onSpawn } from './events.ts'
import { openCrowd, type ChoiceReason, type Crowd, type StartChoice } from './selection/crowd.ts'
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
  const crowd = openCrowd(world)
  return dryRun(world, () => {
    const found = findSpawnable(world, who)
    return found.ok ? crowd.chooseStart(found.character) : found
  })
}

/**
 * The starts that `spawn` would pick among, oldest first. It changes nothing. `who` may also be dead, or a controller
 * that has no character yet.
 */
export function findBestStarts(world: World, who: number): number[] {
  return openCrowd(world).listBestStarts(who)
}

/** The character that a spawn of `who` would move. */
export function findSpawnable(world: World, who: number): Result<{ character: number }, CharacterReason> {
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, who)) return noEntity(who)
  const character = getCharacter(world, who)
  if (character === 0) return noCharacter(who)
  if (!isInPlay(world, character))
    return refuse('core.out-of-play', `Character ${character} is out of play: respawn or revive it.`)
  return { ok: true, character }
}

/** One spawn, inside an action. */
export function spawnInCrowd(spawning: SpawningState, crowd: Crowd, who: number): Result<StartChoice, SpawnReason> {
  const { world, spawned } = spawning
  const found = findSpawnable(world, who)
  if (!found.ok) return found
  const { character } = found
  const choice = crowd.chooseStart(character)
  if (!choice.ok) return choice
  const { start, blocked } = choice
  const position = getPosition(world, start)
  if (!position || !exists(world, character))
    return refuse('core.bad-answer', 'A term or veto removed the start or the character; they must change nothing.')
  writePosition(world, character, position, getYaw(world, start))
  crowd.notePlaced(character, start)
  if (spawning.queued.has(character)) detach(world, character, spawning.Queued)
  if (spawned.heard) spawned.publish({ character, player: getPlayer(world, character), start, blocked })
  runReactions(world, onSpawn, character)
  return choice
}
