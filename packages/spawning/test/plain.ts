import {
  coreOf,
  getLeftPlayPosition,
  getPosition,
  getSerial,
  getTime,
  isFree,
  isInPlay,
  isVisible,
  read,
} from '@bitplay/core'
import { distanceBetween, roundTime, selectBestStarts, type StartDescription, type Vec3 } from '@bitplay/rules'
import { getRelation, getTeam } from '@bitplay/teams'
import { query, type World } from 'bitecs'
import { getStarts, spawningOf, type SpawnTerm, type SpawnVeto } from '../src/index.ts'

/** What the plain version must be told, since it reads none of spawning's own records. */
export interface History {
  usedAt: Map<number, number>
  lastStart: Map<number, number>
  tags?: Map<number, string[]>
  term?: SpawnTerm
  veto?: SpawnVeto
}

type Described = StartDescription & { start: number; seers: number[] }

/** The plain version of `findBestStarts`: every open start is described from every character. */
export function findBestPlainly(world: World, character: number, history: History): Described[] {
  const { settings } = spawningOf(world)
  const described = getStarts(world)
    .filter((start) => whyClosed(world, start, character, history) === undefined)
    .map((start) => describeStart(world, start, character, history))
  return selectBestStarts(described, settings.scoring, settings.preferHidden)
}

export function whyClosed(world: World, start: number, character: number, history: History): string | undefined {
  const { enabled, team, requiredTags, firstSpawnOnly } = read(world, start, spawningOf(world).Start)
  const tags = history.tags?.get(character) ?? []
  if (!enabled) return 'disabled'
  if (team !== '' && team !== getTeam(world, character)) return 'other-team'
  if (requiredTags.some((required) => !tags.some((tag) => `${tag}.`.startsWith(`${required}.`)))) return 'missing-tags'
  if (firstSpawnOnly && (history.lastStart.has(character) || getLeftPlayPosition(world, character)))
    return 'not-first-spawn'
  return history.veto?.(start, character) ? 'vetoed' : undefined
}

export function describeStart(world: World, start: number, character: number, history: History): Described {
  const { Character, settings } = coreOf(world)
  const { scoring, sightRange } = spawningOf(world).settings
  const feet = getPosition(world, start)!
  const above = ([x, y, z]: Vec3, by: number): Vec3 => (settings.up === 'y' ? [x, y + by, z] : [x, y, z + by])
  const others = Array.from(query(world, [Character]))
    .filter((other) => other !== character && isInPlay(world, other) && getPosition(world, other))
    .map((other) => ({
      other,
      eyes: above(getPosition(world, other)!, Character.eyeHeight[other]),
      distance: distanceBetween(getPosition(world, other)!, feet),
      relation: getRelation(world, other, character),
    }))
  const enemies = others.filter(({ relation }) => relation === 'hostile')
  const targets = [1, 0.5].map((share) => above(feet, Character.eyeHeight[character] * share))
  const death = getLeftPlayPosition(world, character)
  const seers = enemies
    .filter(({ eyes, distance }) => distance <= sightRange && targets.some((to) => isVisible(world, eyes, to)))
    .map(({ other }) => other)
    .sort((a, b) => getSerial(world, a) - getSerial(world, b))
  return {
    start,
    seers,
    blocked: !isFree(world, feet, Character.radius[character], character),
    enemyDistance: Math.min(...enemies.map(({ distance }) => distance)),
    seenBy: seers.length,
    teammates: others.filter(({ relation, distance }) => relation === 'friendly' && distance <= scoring.teammateRadius)
      .length,
    nearLastDeath: death !== undefined && distanceBetween(death, feet) <= scoring.lastDeathRadius,
    sinceUse: roundTime(getTime(world) - (history.usedAt.get(start) ?? -Infinity)),
    ownLastStart: history.lastStart.get(character) === start,
    extraPoints: history.term?.(start, character) ?? 0,
  }
}
