import type { World } from 'bitecs'
import { checkOptions, is, withDefaults, type Checks } from './checks/checks.ts'
import { isRecord, show } from './checks/values.ts'
import { contextOf, CoreState } from './core-state.ts'
import { drawSeed } from './determinism/random.ts'
import type { PlayerComponents } from './players/components.ts'
import type { Positions } from './space/host-positions.ts'
import type { SpaceComponents } from './space/space.ts'
import { coreState, findCoreState, installedTwice, setCoreState } from './world.ts'

/** Core's settings, with the defaults filled in. */
export interface CoreSettings {
  /** Whether this world decides what happens: a server or a single-player game. Default true; false for a client. */
  readonly authority: boolean
  /**
   * Where the host keeps the positions of its characters and of its own things. Starts, points, doors, pickups and bags
   * have a `Transform` all the same. Default: everything is in `Transform`.
   */
  readonly positions: Positions | undefined
  /**
   * When searches learn of moves. With `'anytime'`, the default, each reads the positions that it needs afresh. With
   * `'announced'` they trust `setPosition`, `write`, `edit` and `syncPositions`, and cost only what is near.
   */
  readonly moves: 'anytime' | 'announced'
  /**
   * Frees the strings that no `text` field holds any more, such as the ids of players who have left. The number that
   * such a column held then means nothing, unless `tagId` gave it. Default false: all are kept.
   */
  readonly forgetTexts: boolean
  /** The host's units in a metre. It scales only the defaults, never a distance that you pass. Default 1. */
  readonly unitsPerMetre: number
  /** The axis that points up. Default `'y'`; a 2D game, whose ground is x and y, uses `'z'`. */
  readonly up: 'y' | 'z'
  /**
   * Checks all state in every step, for writes that were not announced, values that a field does not allow, and a
   * client's writes to the server's state.
   * `true` makes `step` throw its findings when it has ended; a function receives them. Slow. Default false.
   */
  readonly debug: boolean | ((message: string) => void)
}

/** The options of `installCore`. */
export interface CoreOptions extends Partial<CoreSettings> {
  /** One seed and one sequence of calls give one state. Default: drawn from `crypto`. */
  readonly seed?: string | number
}

/** Core's components and settings in one world. */
export interface Core extends PlayerComponents, SpaceComponents {
  /** The options of `installCore` but for the seed, with the defaults filled in. */
  readonly settings: CoreSettings
}

const DEFAULTS: CoreSettings = {
  authority: true,
  positions: undefined,
  moves: 'anytime',
  forgetTexts: false,
  unitsPerMetre: 1,
  up: 'y',
  debug: false,
}

const CHECKS: Checks<CoreOptions> = {
  seed: is.either(is.string, is.number),
  authority: is.boolean,
  positions: {
    expected: '{ get, set }, or columnPositions(Position)',
    test: (value) => isRecord(value) && typeof value.get === 'function' && typeof value.set === 'function',
  },
  moves: is.oneOf('anytime', 'announced'),
  forgetTexts: is.boolean,
  unitsPerMetre: is.positive,
  up: is.oneOf('y', 'z'),
  debug: is.either(is.boolean, is.function),
}

/**
 * Sets up what every other package stands on. After bitECS's `resetWorld`, which drops the observers that bitplay
 * relies on, call it and the other installs again.
 */
export function installCore(world: World, options: CoreOptions = {}): Core {
  checkWorld(world)
  checkOptions('installCore', options, CHECKS)
  if (findCoreState(world)?.wasReset() === false) installedTwice('core')
  const { seed = drawSeed(), ...given } = options
  const core = new CoreState(world, withDefaults(DEFAULTS, given), String(seed))
  setCoreState(world, core)
  return core.exposed
}

/** What `installCore` returned. */
export function coreOf(world: World): Core {
  return coreState(world).exposed
}

function checkWorld(world: World): void {
  const context = contextOf(world)
  if (!context) throw new Error(`installCore: expected a world from bitECS's createWorld(), got ${show(world)}`)
  if (context.entityIndex.versioning) {
    throw new Error(
      'installCore: this world uses withVersioning, whose ids overshoot typed arrays, where writes vanish. ' +
        "Create it without: bitplay's entity fields already read 0 once their target is removed",
    )
  }
}
