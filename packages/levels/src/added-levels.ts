import { onRollback } from '@bitplay/core'
import { definePlugin, show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/** Puts something up that is no entity, such as obstacles, and returns what takes it down. */
export type Hook = () => () => void

interface AddedLevel {
  readonly stableIds: readonly string[]
  readonly hooks: readonly Hook[]
  readonly removers: readonly (() => void)[]
}

/** By name. This is set-up, which each machine has for itself: it is neither saved nor sent. */
type AddedLevels = Map<string, AddedLevel>

const levelsPlugin = definePlugin<AddedLevels>({ name: 'levels' })

/** There is no `installLevels`: the first use installs the plugin. */
function levelsIn(world: World): AddedLevels {
  return levelsPlugin.findState(world) ?? levelsPlugin.install(world, undefined, () => new Map())
}

function register(world: World, name: string, stableIds: readonly string[], hooks: readonly Hook[]): void {
  levelsIn(world).set(name, { stableIds, hooks, removers: hooks.map((hook) => hook()) })
}

function unregister(world: World, name: string): void {
  for (const remove of levelsIn(world).get(name)?.removers ?? []) remove()
  levelsIn(world).delete(name)
}

/** Notes a level as added and puts up its hooks. Throws if its name is taken. */
export function rememberLevel(world: World, name: string, stableIds: string[], hooks: readonly Hook[]): void {
  if (levelsIn(world).has(name))
    throw new Error(
      `addLevel: ${show(name)} is in this world already; call removeLevel, or give each level its own name`,
    )
  register(world, name, stableIds, hooks)
  onRollback(world, () => unregister(world, name))
}

/** Takes down a level's hooks. Returns the stable ids that it was added with, or `undefined` if it is not there. */
export function forgetLevel(world: World, name: string): readonly string[] | undefined {
  const added = levelsIn(world).get(name)
  if (!added) return undefined
  unregister(world, name)
  onRollback(world, () => register(world, name, added.stableIds, added.hooks))
  return added.stableIds
}
