import { attach, getLeftPlayPosition, type Vec3 } from '@bitplay/core'
import { characterOf, controllerOf, resolveWho, storeOf } from '@bitplay/core/internal'
import { distanceBetween, roundTime, type StartDescription } from '@bitplay/rules'
import { getTeamId } from '@bitplay/teams'
import { spawnTagsOf } from '../starts/spawn-tags.ts'
import type { SpawningState } from '../state.ts'
import type { Surroundings } from './spot.ts'
import type { Profile } from './team-view.ts'

/** Metres. A controller without a character is taken to get one of `addCharacter`'s default size. */
const USUAL_RADIUS = 0.4
const USUAL_EYE_HEIGHT = 1.6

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
  /** Whether it has neither used a start nor left play. */
  readonly isFirstSpawn: boolean
  readonly tags: readonly string[]
}

export function describeCandidate(spawning: SpawningState, who: number): SpawnCandidate {
  const { core, LastStart } = spawning
  const { Character } = core.players
  const { unitsPerMetre } = core.settings
  const character = characterOf(core, who)
  const holder = resolveWho(storeOf(LastStart), controllerOf(core, who) || who)
  const lastDeath = getLeftPlayPosition(core.world, who)
  return {
    character,
    subject: character || who,
    team: getTeamId(core.world, character || who),
    radius: character === 0 ? USUAL_RADIUS * unitsPerMetre : Character.radius[character],
    eyeHeight: character === 0 ? USUAL_EYE_HEIGHT * unitsPerMetre : Character.eyeHeight[character],
    lastDeath,
    lastStart: holder === 0 ? 0 : LastStart.start[holder],
    isFirstSpawn: holder === 0 && lastDeath === undefined,
    tags: spawnTagsOf(spawning, who),
  }
}

/** Records that `who` has just used a start. */
export function recordUse({ core, StartUse, LastStart }: SpawningState, who: number, start: number): void {
  attach(core.world, start, StartUse, { time: core.clock.time })
  attach(core.world, controllerOf(core, who) || who, LastStart, { start })
}

/** A place as it would be if no enemy saw it. `start` is 0 for a place that is no start, and so has no history. */
export function describeUnseen(
  { core, installed, StartUse }: SpawningState,
  { lastDeath, lastStart }: History,
  { position, blocked, enemyDistance, teammates }: Surroundings,
  start: number,
  extraPoints: number,
): StartDescription {
  const { scoring } = installed.settings
  return {
    blocked: blocked,
    enemyDistance,
    seenBy: 0,
    teammates,
    nearLastDeath:
      lastDeath !== undefined &&
      position !== undefined &&
      distanceBetween(lastDeath, position) <= scoring.lastDeathRadius,
    sinceUse: storeOf(StartUse).has[start] === 1 ? roundTime(core.clock.time - StartUse.time[start]) : Infinity,
    ownLastStart: start !== 0 && start === lastStart,
    extraPoints,
  }
}
