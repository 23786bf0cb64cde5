import { addObstacles, onRollback, type Obstacles } from '@bitplay/core'
import { definePlugin, show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

interface AddedLevel {
  readonly stableIds: readonly string[]
  readonly obstacles: Obstacles | undefined
  readonly removeObstacles: (() => void) | undefined
}

/** By name. This is set-up, which each machine has for itself: it is neither saved nor sent. */
type AddedLevels = Map<string, AddedLevel>

const levelsPlugin = definePlugin<AddedLevels>({ name: 'levels' })

/** There is no `installLevels`: the first use installs the plugin. */
function levelsIn(world: World): AddedLevels {
  return levelsPlugin.findState(world) ?? levelsPlugin.install(world, undefined, () => new Map())
}

function register(world: World, name: string, stableIds: readonly string[], obstacles: Obstacles | undefined): void {
  levelsIn(world).set(name, { stableIds, obstacles, removeObstacles: obstacles && addObstacles(world, obstacles) })
}

function unregister(world: World, name: string): void {
  levelsIn(world).get(name)?.removeObstacles?.()
  levelsIn(world).delete(name)
}

/** Notes a level as added and puts up its obstacles. Throws if its name is taken. */
export function rememberLevel(world: World, name: string, stableIds: string[], obstacles?: Obstacles): void {
  if (levelsIn(world).has(name))
    throw new Error(
      `addLevel: ${show(name)} is in this world already; call removeLevel, or give each level its own name`,
    )
  register(world, name, stableIds, obstacles)
  onRollback(world, () => unregister(world, name))
}

/** Takes down a level's obstacles. Returns the stable ids that it was added with, or `undefined` if it is not there. */
export function forgetLevel(world: World, name: string): readonly string[] | undefined {
  const added = levelsIn(world).get(name)
  if (!added) return undefined
  unregister(world, name)
  onRollback(world, () => register(world, name, added.stableIds, added.obstacles))
  return added.stableIds
}
