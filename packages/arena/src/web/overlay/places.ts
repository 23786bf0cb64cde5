// What the spawn overlay says, as plain data.

import {
  explainSafest,
  explainSpawn,
  findNear,
  getCharacter,
  getLocalPlayer,
  getPlayerId,
  getPosition,
  getSelectableRespawnPoints,
  isInPlay,
  type StartExplanation,
  type StartPoints,
  type Vec3,
} from '@bitplay/gameplay'
import type { Arena } from '../../game/arena.ts'
import { shortName } from '../dom.ts'

const TERMS: Readonly<Record<keyof StartPoints, string>> = {
  enemyDistanceWeight: 'distance',
  enemySightPenalty: 'seen',
  nearbyTeammateBonus: 'friends',
  lastDeathPenalty: 'death',
  recentSpawnPenalty: 'recent',
  repeatPenalty: 'repeat',
  ownLastStartPenalty: 'own last',
}

/** A respawn point or a start that is open to the local player. */
export interface Place {
  /** A letter for a respawn point, and a number for a start. */
  readonly mark: string
  readonly name: string
  readonly position: Readonly<Vec3>
  readonly score: number
  /** What the score is the sum of. */
  readonly terms: string
  readonly standing: 'best' | 'free' | 'unsafe'
  /** Why it stands so. */
  readonly verdict: string
  /** Where the enemies stand who see it. */
  readonly seenFrom: readonly Vec3[]
}

/** The arena's respawn rule takes the first of these that is the best. */
export function listPoints(arena: Arena): Place[] {
  const player = getLocalPlayer(arena.world)
  const points = getSelectableRespawnPoints(arena.world, player)
  const explained = explainSafest(
    arena.world,
    player,
    points.map(({ position }) => position),
  )
  if (!explained.ok) return []
  return points.map(({ name, position }, index) => ({
    mark: String.fromCharCode('A'.charCodeAt(0) + index),
    name,
    ...describe(arena, explained.places[index], position),
  }))
}

export function listStarts(arena: Arena): Place[] {
  const explained = explainSpawn(arena.world, getLocalPlayer(arena.world))
  return (explained.ok ? explained.starts : []).filter(isOpen).map((start, index) => ({
    mark: `${index + 1}`,
    name: 'Start',
    ...describe(arena, start, getPosition(arena.world, start.start)!),
  }))
}

function isOpen({ ruledOut }: StartExplanation): boolean {
  return ruledOut === undefined || ['blocked', 'in-danger', 'in-view', 'low-score'].includes(ruledOut)
}

function describe(arena: Arena, explanation: StartExplanation, position: Readonly<Vec3>): Omit<Place, 'mark' | 'name'> {
  const { score, ruledOut, seenBy } = explanation
  return {
    position,
    score: Math.round(score),
    terms: wordTerms(explanation),
    standing: ruledOut === undefined ? 'best' : ruledOut === 'low-score' ? 'free' : 'unsafe',
    verdict: wordVerdict(arena, explanation, position),
    seenFrom: seenBy.map((enemy) => getPosition(arena.world, enemy)!),
  }
}

function wordTerms({ points, terms }: StartExplanation): string {
  const builtIn = Object.entries(TERMS).map(([weight, name]) => ({ name, points: points[weight as keyof StartPoints] }))
  return [...builtIn, ...terms]
    .filter((term) => Math.round(term.points) !== 0)
    .map((term) => `${term.points > 0 ? '+' : ''}${Math.round(term.points)} ${term.name}`)
    .join(', ')
}

function wordVerdict(
  arena: Arena,
  { ruledOut, seenBy, endangeredBy }: StartExplanation,
  position: Readonly<Vec3>,
): string {
  if (ruledOut === 'blocked') return `blocked by ${nameAll(arena, findBlockers(arena, position)) || 'a wall or a door'}`
  if (ruledOut === 'in-danger') return `in danger: ${endangeredBy}`
  if (ruledOut === 'in-view') return `seen by ${nameAll(arena, seenBy)}`
  return ruledOut === undefined ? 'best' : 'scores less'
}

function findBlockers({ world, play, metre }: Arena, position: Readonly<Vec3>): number[] {
  const own = getCharacter(world, getLocalPlayer(world))
  return findNear(world, position, metre, { with: play.core.Character }).filter(
    (eid) => eid !== own && isInPlay(world, eid),
  )
}

function nameAll({ world }: Arena, [first, ...others]: readonly number[]): string {
  if (first === undefined) return ''
  return shortName(getPlayerId(world, first)) + (others.length > 0 ? ` and ${others.length} more` : '')
}
