import { createResource, text, u32, writeResource, type Resource } from '@bitplay/gameplay'
import type { Level } from '@bitplay/levels'
import type { World } from 'bitecs'

const MATCH = {
  seed: text(),
  /** A checksum of the walls. */
  ground: u32(),
}

/** What identifies a match in a save. */
export type MatchResource = Resource<typeof MATCH>

export function recordMatch(world: World, level: Level, seed: string): MatchResource {
  const Match = createResource(world, 'arena.match', MATCH)
  const corners = level.walls.flatMap(({ outline }) => outline.flat())
  const ground = corners.reduce((sum, value) => (Math.imul(sum, 31) + Math.round(value)) >>> 0, corners.length)
  writeResource(world, Match, { seed, ground })
  return Match
}
