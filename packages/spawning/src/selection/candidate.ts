import { coreOf, getCharacter, getController, getLeftPlayPosition, getTime, tagName, type Vec3 } from '@bitplay/core'
import { distanceBetween, roundTime, type StartDescription } from '@bitplay/rules'
import { hasSquads } from '@bitplay/teams'
import { getSpawnTags } from '../starts/spawn-tags.ts'
import type { SpawningState } from '../state.ts'
import type { Surroundings } from './spot.ts'
import type { Profile } from './team-view.ts'

/** Metres. A controller without a character is assumed to get one of `addCharacter`'s default size. */
const DEFAULT_RADIUS = 0.4
const DEFAULT_EYE_HEIGHT = 1.6

/** What counts against a place for one character alone. */
export interface History {
  readonly lastDeath: Vec3 | undefined
  /** 0 for none. */
  readonly lastStart: number
}

export const NO_HISTORY: History = { lastDeath: undefined, lastStart: 0 }

/** The one that a place is being chosen for. */
export interface SpawnCandidate extends Profile, History {
  /** 0 for a controller that has none. */
  readonly character: number
  /** What the game's terms and vetoes are asked about: the character, or else its controller. */
  readonly subject: number
  readonly team: string
  /** Whether its team's starts are open to a squad. */
  readonly squads: boolean
  /** Whether it has neither used a start nor left play. */
  readonly isFirstSpawn: boolean
  readonly tags: readonly string[]
}

export function describeCandidate({ world, LastStart, handles, teams }: SpawningState, who: number): SpawnCandidate {
  const { Character, settings } = coreOf(world)
  const character = getCharacter(world, who)
  const teamId = teams.idOf(character || who)
  const holder = handles.lastStart.holderOf(getController(world, who) || who)
  const lastDeath = getLeftPlayPosition(world, who)
  return {
    character,
    subject: character || who,
    teamId,
    team: tagName(world, teamId),
    squads: hasSquads(world),
    radius: character === 0 ? DEFAULT_RADIUS * settings.unitsPerMetre : Character.radius[character],
    eyeHeight: character === 0 ? DEFAULT_EYE_HEIGHT * settings.unitsPerMetre : Character.eyeHeight[character],
    lastDeath,
    lastStart: holder === 0 ? 0 : LastStart.start[holder],
    isFirstSpawn: holder === 0 && lastDeath === undefined,
    tags: getSpawnTags(world, who),
  }
}

/** A place as it would be if no enemy saw it. `start` is 0 for a place that is no start, and so has no history. */
export function describeUnseen(
  { world, installed, StartUse, handles }: SpawningState,
  { lastDeath, lastStart }: History,
  { position, blocked, enemyDistance, teammates }: Surroundings,
  start: number,
): StartDescription {
  const { lastDeathRadius } = installed.settings.scoring
  return {
    blocked,
    enemyDistance,
    seenBy: 0,
    teammates,
    nearLastDeath: !!lastDeath && !!position && distanceBetween(lastDeath, position) <= lastDeathRadius,
    sinceUse: handles.startUse.has(start) ? roundTime(getTime(world) - StartUse.time[start]) : Infinity,
    ownLastStart: start !== 0 && start === lastStart,
    extraPoints: 0,
  }
}
