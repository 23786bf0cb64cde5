import { addCharacter, getEyePosition, installGameplay, isVisible } from '@bitplay/gameplay'
import { addLevel, type Level } from '@bitplay/levels'
import { addEntity, createWorld, type World } from 'bitecs'

/** Pairs grow with the square of this, and a picture of more lines shows nothing. */
export const MAX_STARTS = 500

/** The pairs of starts that see each other, as indices. `undefined` if there are too many starts to try. */
export type SightLines = readonly (readonly [number, number])[] | undefined

/** Asks a world that has the level, from eye to eye of a default character, so that the answer is the game's. */
export function findSightLines(level: Level): SightLines {
  if (level.starts.length > MAX_STARTS) return undefined
  if (level.starts.length < 2) return []
  const world = buildObstacles(level)
  const eyes = level.starts.map(({ position }) =>
    getEyePosition(world, addCharacter(world, addEntity(world), { position }))!,
  )
  return eyes.flatMap((from, a) =>
    eyes.flatMap((to, b) => (a < b && isVisible(world, from, to) ? [[a, b] as const] : [])),
  )
}

/** Leaves out all that would need the game's own items. */
function buildObstacles({ name, up, bounds, tileSize, walls, solids, doors }: Level): World {
  const world = createWorld()
  installGameplay(world, { core: { up, unitsPerMetre: tileSize } })
  const bareDoors = doors.map(({ keyConditions: _conditions, keyCosts: _costs, ...door }) => door)
  const nothing = { starts: [], points: [], pickups: [], objects: [] }
  addLevel(world, { name, up, bounds, tileSize, walls, solids, doors: bareDoors, ...nothing }, { solids: true })
  return world
}
