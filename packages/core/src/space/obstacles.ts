import type { Position, Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkValue, is, type Check } from '../checks/checks.ts'
import { isList, isPosition, mustBe } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { noteFinding } from '../storage/debug.ts'
import { coreState } from '../world.ts'
import { toVec3 } from './positions.ts'

/** The host's walls and floors. The vectors are reused between calls: copy one to keep it, and change nothing here. */
export interface Obstacles {
  /** Whether the straight line between two points is clear. */
  isVisible?(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean
  /** Whether a character of this radius can stand with its feet here. Leave characters out: core checks those. */
  isFree?(position: Readonly<Vec3>, radius: number): boolean
  /** Returns the ground at or below `position`, or writes it into `out` and returns true. False or nothing for none. */
  findGround?(position: Readonly<Vec3>, out: Vec3): Position | boolean | undefined
  /** The distance from `from` to the first obstacle before `to`, or `undefined`. Default: `isVisible` is bisected. */
  castRay?(from: Readonly<Vec3>, to: Readonly<Vec3>): number | undefined
}

const METHODS = ['isVisible', 'isFree', 'findGround', 'castRay'] as const

/** Adds a source of obstacles. Sources stack: any one can block. Returns the function that removes it. */
export function addObstacles(world: World, obstacles: Obstacles): () => void {
  const { space } = coreState(world)
  checkValue('addObstacles', 'the obstacles', obstacles, is.object)
  const given = METHODS.filter((name) => obstacles[name] !== undefined)
  for (const name of given) checkValue('addObstacles', name, Reflect.get(obstacles, name), is.function)
  // An instance of the host's class may have other members; in a literal, another key is a misspelling.
  const keys = Object.getPrototypeOf(obstacles) === Object.prototype ? Object.keys(obstacles) : []
  for (const key of keys) checkValue('addObstacles', 'each key', key, KEY)
  return space.obstacles.add(obstacles)
}

const KEY: Check = is.oneOf(...METHODS)

/** Obstacles only read their arguments, so a position that is a `Vec3` already needs no copy. */
function asVec3(position: Position): Readonly<Vec3> {
  return Array.isArray(position) && position.length === 3 ? (position as Vec3) : toVec3(position)
}

/** Whether any obstacles can block a line of sight. If none can, a search for hidden places can be skipped. */
export function hasSightBlockers(world: World): boolean {
  return coreState(world).space.obstacles.list.some((source) => source.isVisible !== undefined)
}

/** Whether no obstacle lies on the straight line between two points. */
export function isVisible(world: World, from: Position, to: Position): boolean {
  const { list } = coreState(world).space.obstacles
  if (!isPosition(from) || !isPosition(to)) return false
  for (let i = 0; i < list.length; i++)
    if (list[i].isVisible && !list[i].isVisible!(asVec3(from), asVec3(to))) return false
  return true
}

/** Whether the obstacles leave room for a character of this radius, whoever stands there: the question for movement. */
export function hasRoom(world: World, position: Position, radius: number): boolean {
  const { list } = coreState(world).space.obstacles
  if (!isPosition(position) || !is.nonNegative.test(radius)) return false
  return list.every((source) => !source.isFree || source.isFree(asVec3(position), radius))
}

/** The highest ground that any source finds under a position, or `undefined`. Without a source, the position itself. */
export function findGround(world: World, position: Position): Vec3 | undefined {
  const core = coreState(world)
  const { obstacles, up } = core.space
  if (!isPosition(position)) return undefined
  const from = toVec3(position)
  const sources = obstacles.list.filter((source) => source.findGround !== undefined)
  if (sources.length === 0) return from
  let highest: Vec3 | undefined
  for (const source of sources) {
    const ground = askForGround(core, source, from)
    if (ground && (!highest || ground[up] > highest[up])) highest = ground
  }
  return highest
}

function askForGround(core: CoreState, source: Obstacles, from: Readonly<Vec3>): Vec3 | undefined {
  const out = toVec3(from)
  const answer = source.findGround!(from, out)
  if (!answer) return undefined
  // Any other yes, such as the hit of a ray, speaks of `out`.
  const ground = isList(answer) && typeof answer[0] === 'number' ? answer : out
  if (isPosition(ground)) return toVec3(ground)
  noteFinding(core, mustBe("the ground from an obstacle's findGround", is.position.expected, ground))
  return undefined
}
