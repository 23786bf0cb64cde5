import { batch, coreOf, destroy, findByStableId, has, setStableId, transact } from '@bitplay/core'
import { createEntity, markSetUp, show } from '@bitplay/core/plugin'
import { addPickup } from '@bitplay/inventory'
import { addDoor, getOpenAlpha, locksOf } from '@bitplay/locks'
import { addRespawnPoint, getRespawnPoints } from '@bitplay/respawn'
import { isDoorInTheWay } from '@bitplay/rules'
import { addStart } from '@bitplay/spawning'
import type { World } from 'bitecs'
import { forgetLevel, rememberLevel } from './added-levels.ts'
import { checkIsLevel, checkLevel, stableIdOf, stableIdsOf } from './check-level.ts'
import type { Level, Placed } from './level.ts'
import { LevelObstacles } from './obstacles/level-obstacles.ts'

/** The entities that `addLevel` made, each list in the level's order. */
export interface LevelEntities {
  /** One for each of `level.starts`. */
  readonly starts: number[]
  /** One for each of `level.points`, the respawn points. */
  readonly points: number[]
  /** One for each of `level.doors`. */
  readonly doors: number[]
  /** One for each of `level.pickups`. */
  readonly pickups: number[]
}

/**
 * Builds a level in a world: its entities, with the stable ids `<level name>/<id>`, and its walls and closed doors as
 * obstacles. It is set-up, so clients call it too. When it throws, the world is as it was.
 */
export function addLevel(world: World, level: Level): LevelEntities {
  checkLevel(world, level)
  return transact(world, () => {
    const entities = {
      starts: addEach(world, level, level.starts, (eid, options) => addStart(world, eid, withoutId(options))),
      points: addPoints(world, level),
      doors: addEach(world, level, level.doors, (eid, { node: _node, ...options }) =>
        addDoor(world, eid, withoutId(options)),
      ),
      pickups: addEach(world, level, level.pickups, (eid, options) => addPickup(world, eid, withoutId(options))),
    }
    const blocks = level.walls.length + level.doors.length > 0
    const obstacles = blocks ? new LevelObstacles(level, watchDoors(world, level)) : undefined
    rememberLevel(world, level.name, stableIdsOf(level), obstacles)
    return entities
  })
}

/**
 * Takes the level of this name out of a world: its obstacles at once, and its entities as `destroy` does. Saves remember
 * that they have gone, and it can be added again. Clients call it too. Returns false if none of it was there.
 */
export function removeLevel(world: World, level: Level): boolean {
  coreOf(world) // Throws if core is not installed.
  checkIsLevel('removeLevel', level)
  return batch(world, () => {
    const added = forgetLevel(world, level.name)
    // The level's own ids count too, since a save or a server may have brought its entities without `addLevel`.
    const ids = [...(added ?? []), ...stableIdsOf(level)]
    const entities = ids.map((id) => findByStableId(world, id)).filter((eid) => eid !== 0)
    for (const eid of entities) destroy(world, eid)
    return added !== undefined || entities.length > 0
  })
}

/** A point's id is unique in the world, so one whose id is taken goes by its stable id. */
function addPoints(world: World, level: Level): number[] {
  if (level.points.length === 0) return []
  const taken = new Set(getRespawnPoints(world).map(({ id }) => id))
  return addEach(world, level, level.points, (eid, point) => {
    const id = taken.has(point.id) ? stableIdOf(level, point) : point.id
    addRespawnPoint(world, eid, { name: point.id, ...point, id })
  })
}

function withoutId<Thing extends Placed>(object: Thing): Omit<Thing, 'id'> {
  const { id: _id, ...options } = object
  return options
}

function addEach<Thing extends Placed>(
  world: World,
  level: Level,
  objects: readonly Thing[],
  add: (eid: number, object: Thing) => void,
): number[] {
  return objects.map((object) => {
    const eid = createEntity(world)
    const id = stableIdOf(level, object)
    try {
      setStableId(world, eid, id)
      markSetUp(world, eid)
      add(eid, object)
    } catch (cause) {
      throw new Error(`addLevel: ${show(id)}: ${(cause as Error).message}`, { cause })
    }
    return eid
  })
}

/** Answers whether a door is in the way. It goes by stable id, since loading makes a removed door anew. */
function watchDoors(world: World, level: Level): (index: number) => boolean {
  const ids = level.doors.map((door) => stableIdOf(level, door))
  return (index) => {
    const door = findByStableId(world, ids[index])
    return door !== 0 && has(world, door, locksOf(world).Door) && isDoorInTheWay(getOpenAlpha(world, door))
  }
}
