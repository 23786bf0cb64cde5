import { getLocalPlayer, type Result } from '@bitplay/core'
import { definePlugin, is } from '@bitplay/core/plugin'

/** A command of the console. */
export interface Cheat {
  /** One sentence on what it does. */
  readonly help: string
  /** Its arguments as help shows them, such as `<item> [count]`. Default: it takes none. */
  readonly usage?: string
  /** The words that may follow the arguments so far. It also runs on clients. Default: none. */
  readonly complete?: (args: readonly string[]) => readonly string[]
  /** Runs on the authority, all or nothing. The console shows the result's `message`. */
  readonly run: (player: number, args: readonly string[]) => Result<{ message?: string }>
}

/** The settings of `installCheats`. */
export interface CheatsSettings {
  /** Whose requests for a cheat the authority grants. Default: only those of the player at its own machine. */
  readonly mayUse: (player: number) => boolean
  /** The item that `grant` gives. The game must have defined it. Default `key.example`. */
  readonly key: string
  /** The only teams that `team` joins, beside none. Default: any, and it makes a new one of an unknown name. */
  readonly teams?: readonly string[]
}

/** The settings of cheats in one world. */
export interface Cheats {
  /** With the defaults filled in. */
  readonly settings: CheatsSettings
}

export interface CheatsState {
  readonly installed: Cheats
  readonly byName: Map<string, Cheat>
}

export const cheatsPlugin = definePlugin<CheatsState, CheatsSettings>({
  name: 'cheats',
  defaults: (world) => ({ mayUse: (player) => player === getLocalPlayer(world), key: 'key.example', teams: undefined }),
  checks: { mayUse: is.function, key: is.tag, teams: is.listOf(is.tag) },
})

export const { stateOf: cheatsState, findState: findCheats } = cheatsPlugin
