import { coreOf, findByStableId, type Vec3 } from '@bitplay/core'
import {
  checkOptions,
  checkValue,
  is,
  isDestroyed,
  isInstalled,
  show,
  type Check,
  type Checks,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { checkExtras, type LevelExtras } from './extras.ts'
import { isConvex, toGround } from './geometry.ts'
import type { Level, Placed } from './level.ts'

const LIST = is.required(is.listOf(is.object))

const CHECKS: Checks<Level> = {
  name: is.required(is.name),
  up: is.required(is.oneOf('y', 'z')),
  bounds: is.object,
  tileSize: is.required(is.positive),
  properties: is.object,
  starts: LIST,
  points: LIST,
  doors: LIST,
  pickups: LIST,
  zones: is.listOf(is.object),
  chests: is.listOf(is.object),
  capturePoints: is.listOf(is.object),
  flags: is.listOf(is.object),
  objects: is.listOf(is.object),
  walls: LIST,
  solids: is.listOf(is.object),
}

const CORNER: Check = {
  expected: '[x, y, z] with no number beyond 1e30',
  test: (corner) => Array.isArray(corner) && corner.length === 3 && corner.every(is.between(-1e30, 1e30).test),
}
const OUTLINE = is.listOf(CORNER)

const PACKAGES = [
  { list: 'starts', install: 'installSpawning', plugin: 'spawning' },
  { list: 'points', install: 'installRespawn', plugin: 'respawn' },
  { list: 'pickups', install: 'installInventory', plugin: 'inventory' },
  { list: 'doors', install: 'installLocks', plugin: 'locks' },
  { list: 'zones', install: 'installInteraction', plugin: 'interaction' },
  { list: 'chests', install: 'installInventory', plugin: 'inventory' },
  { list: 'capturePoints', install: 'installMatch', plugin: 'match' },
  { list: 'flags', install: 'installMatch', plugin: 'match' },
] as const

export function stableIdOf(level: Level, { id }: Placed): string {
  return `${level.name}/${id}`
}

export function stableIdsOf(level: Level): string[] {
  return placedIn(level).map((object) => stableIdOf(level, object))
}

function placedIn(level: Level): Placed[] {
  return PACKAGES.flatMap(({ list }): readonly Placed[] => level[list] ?? [])
}

export function checkIsLevel(call: string, level: Level): void {
  if (is.object.test(level) && ('ok' in level || 'then' in level))
    throw new Error(
      `${call}: this is what readTiled returned, or readLdtk or readGltf; await it, check its ok, and pass its level`,
    )
  checkOptions(call, level, CHECKS)
}

/** Throws unless this is a level that fits this world. Each object's own options are left to the call that adds it. */
export function checkLevel(world: World, level: Level, extras: LevelExtras): void {
  const { settings } = coreOf(world)
  checkIsLevel('addLevel', level)
  if (level.up !== settings.up) {
    throw new Error(
      `addLevel: the level has up "${level.up}" and the world has up "${settings.up}", ` +
        'so eyes would be raised along the ground and into walls. ' +
        `Either give installCore { up: '${level.up}' } (installGameplay: { core: { up: '${level.up}' } }), ` +
        `or give readTiled or readGltf { up: '${settings.up}' }`,
    )
  }
  checkExtras(world, level, extras)
  checkPackages(world, level)
  checkIds(world, level)
  checkShapes(level)
}

function checkPackages(world: World, level: Level): void {
  const missing = PACKAGES.filter(({ list, plugin }) => level[list]?.length && !isInstalled(world, plugin))
  if (missing.length === 0) return
  const needs = missing.map(({ list, install }) => `${install}(world) for its ${list}`).join(', ')
  throw new Error(`addLevel: the level ${show(level.name)} needs packages that this world lacks; first call ${needs}`)
}

function checkIds(world: World, level: Level): void {
  const seen = new Set<string>()
  for (const object of placedIn(level)) {
    checkValue('addLevel', 'each id', object.id, is.name)
    const id = stableIdOf(level, object)
    if (seen.has(id)) throw new Error(`addLevel: two objects have the id ${show(object.id)}`)
    const holder = findByStableId(world, id)
    if (isDestroyed(world, holder))
      throw new Error(`addLevel: ${show(id)} is still being removed; add it again outside the listener or transaction`)
    if (holder !== 0)
      throw new Error(
        `addLevel: ${show(id)} is in this world already; add a level once, and give each level its own name`,
      )
    seen.add(id)
  }
}

function checkShapes({ walls, doors, up }: Level): void {
  const convex: Check = {
    expected: 'the corners of a convex shape on the ground',
    test: (outline) => OUTLINE.test(outline) && isConvex((outline as Vec3[]).map((corner) => toGround(corner, up))),
  }
  walls.forEach(({ outline, blocksSight }, i) => {
    checkValue('addLevel', `walls[${i}].outline`, outline, convex)
    checkValue('addLevel', `walls[${i}].blocksSight`, blocksSight, is.boolean)
  })
  doors.forEach(({ position, facing, size }, i) => {
    checkValue('addLevel', `doors[${i}].position`, position, CORNER)
    checkValue('addLevel', `doors[${i}].facing`, facing, CORNER)
    for (const side of ['width', 'thickness'] as const)
      checkValue('addLevel', `doors[${i}].size.${side}`, size?.[side], is.between(1e-30, 1e30))
  })
}
