import { is, isInstalled, show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { Described, Level, LevelCapturePoint, LevelFlag } from './level.ts'

type Add<Options> = (world: World, eid: number, options: Options) => unknown
type OptionsOf<Thing extends Described> = Omit<Thing, 'id' | 'properties'>

/** The calls that a level may need from other entries. They are handed in, so that only a game which uses them bundles them. */
export interface LevelExtras {
  /** From `bitplay/economy`, for chests with loot tables. Default: none. */
  addLoot?: Add<{ table: string; on: 'interact' }>
  /** From `bitplay/match`, for capture points. Default: none. */
  addCapturePoint?: Add<OptionsOf<LevelCapturePoint>>
  /** From `bitplay/match`, for flags. Default: none. */
  addFlag?: Add<OptionsOf<LevelFlag>>
}

export const EXTRAS_CHECKS = { addLoot: is.function, addCapturePoint: is.function, addFlag: is.function }

/** Throws unless the world and the options have what the level's loot tables, capture points and flags need. */
export function checkExtras(world: World, level: Level, extras: LevelExtras): void {
  const needs = [
    ['addLoot', 'loot tables', 'economy', 'installEconomy', level.chests?.find(({ loot }) => loot !== undefined)],
    ['addCapturePoint', 'capture points', 'match', 'installMatch', level.capturePoints?.[0]],
    ['addFlag', 'flags', 'match', 'installMatch', level.flags?.[0]],
  ] as const
  const advice = needs.flatMap(([call, what, entry, install, first]) => {
    if (!first) return []
    const steps = isInstalled(world, entry) ? [] : [`first call ${install}(world)`]
    if (!extras[call]) steps.push(`give addLevel the option { ${call} }`)
    if (steps.length === 0) return []
    return `for its ${what} (see ${show(first.id)}), ${steps.join(' and ')}, from bitplay/${entry}`
  })
  if (advice.length > 0) throw new Error(`addLevel: the level ${show(level.name)} needs more: ${advice.join('; ')}`)
}
