import { createResource, deadline, oneOf, text, u32, writeResource, type Resource } from '@bitplay/gameplay'
import type { Level } from '@bitplay/levels'
import { startMatch } from '@bitplay/match'
import type { World } from 'bitecs'
import { MODES, type Mode } from './modes.ts'

const MATCH = {
  seed: text(),
  mode: oneOf(MODES),
  /** A checksum of the walls. */
  ground: u32(),
  /** When the next match begins, once this one is over. */
  rematchAt: deadline((world) => void startMatch(world)),
}

/** What identifies a match in a save. */
export type MatchResource = Resource<typeof MATCH>

export function recordMatch(world: World, level: Level, seed: string, mode: Mode): MatchResource {
  const Match = createResource(world, 'arena.match', MATCH)
  const corners = level.walls.flatMap(({ outline }) => outline.flat())
  const ground = corners.reduce((sum, value) => (Math.imul(sum, 31) + Math.round(value)) >>> 0, corners.length)
  writeResource(world, Match, { seed, mode, ground })
  return Match
}
