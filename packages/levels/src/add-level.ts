import { addObstacles, batch, coreOf, destroy, findByStableId, has, setStableId, transact } from '@bitplay/core'
import { checkOptions, createEntity, markSetUp, show } from '@bitplay/core/plugin'
import { addZone } from '@bitplay/interaction'
import { addPickup } from '@bitplay/inventory'
import { addDoor, getOpenAlpha, locksOf } from '@bitplay/locks'
import { addRespawnPoint, getRespawnPoints } from '@bitplay/respawn'
import { isDoorInTheWay } from '@bitplay/rules'
import { addStart } from '@bitplay/spawning'
import type { World } from 'bitecs'
import { forgetLevel, rememberLevel, type Hook } from './added-levels.ts'
import { checkIsLevel, checkLevel, stableIdOf, stableIdsOf } from './check-level.ts'
import { addChest, openChests } from './chests.ts'
import { EXTRAS_CHECKS, type LevelExtras } from './extras.ts'
import type { Level, Placed } from './level.ts'
import { LevelObstacles } from './obstacles/level-obstacles.ts'
import { makeSolidObstacles, SOLIDS_OPTION } from './obstacles/make-solid-obstacles.ts'
import type { SolidOptions } from './obstacles/solid-obstacles.ts'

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
  /** One for each of `level.zones`. */
  readonly zones: number[]
  /** One for each of `level.chests`. */
  readonly chests: number[]
  /** One for each of `level.capturePoints`. */
  readonly capturePoints: number[]
  /** One for each of `level.flags`. */
  readonly flags: number[]
}

/** The options of `addLevel`. */
export interface AddLevelOptions extends LevelExtras {
  /** Makes `level.solids` answer sight, rays, room to stand and ground, for a game without physics. Default false. */
  solids?: boolean | SolidOptions
}

/**
 * Builds a level in a world: its entities, with the stable ids `<level name>/<id>`, and its walls and closed doors as
 * obstacles. It is set-up, so clients call it too. When it throws, the world is as it was.
 */
export function addLevel(world: World, level: Level, options: AddLevelOptions = {}): LevelEntities {
  checkOptions('addLevel', options, { ...EXTRAS_CHECKS, solids: SOLIDS_OPTION })
  checkLevel(world, level, options)
  const { addCapturePoint, addFlag } = options
  return transact(world, () => {
    const entities = {
      starts: addEach(world, level, level.starts, (eid, start) => addStart(world, eid, optionsOf(start))),
      points: addPoints(world, level),
      doors: addEach(world, level, level.doors, (eid, { node: _node, ...door }) =>
        addDoor(world, eid, optionsOf(door)),
      ),
      pickups: addEach(world, level, level.pickups, (eid, pickup) => addPickup(world, eid, optionsOf(pickup))),
      zones: addEach(world, level, level.zones, (eid, zone) => addZone(world, eid, optionsOf(zone))),
      chests: addEach(world, level, level.chests, (eid, chest) => addChest(world, eid, chest, options)),
      capturePoints: addEach(world, level, level.capturePoints, (eid, point) =>
        addCapturePoint!(world, eid, optionsOf(point)),
      ),
      flags: addEach(world, level, level.flags, (eid, flag) => addFlag!(world, eid, optionsOf(flag))),
    }
    rememberLevel(world, level.name, stableIdsOf(level), hooksOf(world, level, options))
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

function hooksOf(world: World, level: Level, options: AddLevelOptions): Hook[] {
  const hooks: Hook[] = []
  if (level.walls.length + level.doors.length > 0) {
    const obstacles = new LevelObstacles(level, watchDoors(world, level))
    hooks.push(() => addObstacles(world, obstacles))
  }
  const solids = makeSolidObstacles(level, options.solids)
  if (solids) hooks.push(() => addObstacles(world, solids))
  const chests = (level.chests ?? []).map((chest) => stableIdOf(level, chest))
  if (chests.length > 0) hooks.push(() => openChests(world, chests))
  return hooks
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

function optionsOf<Thing extends Placed & { properties?: unknown }>(object: Thing): Omit<Thing, 'id' | 'properties'> {
  const { id: _id, properties: _properties, ...options } = object
  return options
}

function addEach<Thing extends Placed>(
  world: World,
  level: Level,
  objects: readonly Thing[] | undefined,
  add: (eid: number, object: Thing) => void,
): number[] {
  return (objects ?? []).map((object) => {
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
