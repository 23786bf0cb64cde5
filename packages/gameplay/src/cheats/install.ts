import { refuse, registerRequest } from '@bitplay/core'
import type { World } from 'bitecs'
import { builtInCheats } from './built-in.ts'
import { CheatRequest, runCheat } from './commands.ts'
import { cheatsPlugin, cheatsState, type Cheats, type CheatsSettings, type CheatsState } from './state.ts'

/** Turns cheats on. Call it after `installGameplay`, on the authority and on its clients alike. */
export function installCheats(world: World, options?: Partial<CheatsSettings>): Cheats {
  return cheatsPlugin.install(
    world,
    options,
    (settings) => ({
      installed: Object.freeze({ settings }),
      byName: new Map(Object.entries(builtInCheats(world, settings))),
    }),
    connect,
  ).installed
}

function connect(world: World, { installed }: CheatsState): void {
  registerRequest(world, CheatRequest, (player, { line }) => {
    const isAllowed: unknown = installed.settings.mayUse(player)
    return isAllowed === true
      ? runCheat(world, player, line)
      : refuse('cheats.no-access', 'Cheats are off for you: only whoever hosts this game can allow them.')
  })
}

/** What `installCheats` returned. */
export function cheatsOf(world: World): Cheats {
  return cheatsState(world).installed
}
