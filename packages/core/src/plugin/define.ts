import type { World } from 'bitecs'
import { checkOptions, checkValue, is, withDefaults, type Check, type Checks } from '../checks/checks.ts'
import { defineReaction, runReactions } from '../events/reactions.ts'
import { coreState, findCoreState, installedTwice, installerOf, notInstalled, takeSlot } from '../world.ts'

/** What `definePlugin` takes. */
export interface PluginDefinition<Settings extends object> {
  /** In camel case. For `weapons`, errors speak of `installWeapons` and `weaponsOf`. */
  readonly name: string
  /** The names of the plugins that must be installed first. Core always must. Default: none. */
  readonly needs?: readonly string[]
  /** Every setting with its default, or a function that gives those for a world. Default: no settings. */
  readonly defaults?: Settings | ((world: World) => Settings)
  /** A check for each setting. */
  readonly checks?: Checks<Settings>
}

/** A feature that can be installed once in each world. It is a plain value, shared by all worlds. */
export interface Plugin<State, Settings extends object = object> {
  /** As it was defined. */
  readonly name: string
  /**
   * Checks the options and the needs, and keeps what `create` returns as the plugin's state in this world. Then it runs
   * `connect`, the place to add systems and hooks, and only then whoever waits in `whenInstalled`.
   */
  readonly install: (
    world: World,
    options: Partial<Settings> | undefined,
    create: (settings: Readonly<Settings>) => State,
    connect?: (world: World, state: State) => void,
  ) => State
  /** The plugin's state in a world. Throws if it is not installed there, as it still is not while `create` runs. */
  readonly stateOf: (world: World) => State
  /** `stateOf`, or `undefined` in a world without the plugin. */
  readonly findState: (world: World) => State | undefined
}

const NAME: Check = {
  expected: 'a word in camel case, such as "deathBags"',
  test: (value) => typeof value === 'string' && /^[a-z][a-zA-Z\d]*$/.test(value),
}

const CHECKS: Checks<PluginDefinition<object>> = {
  name: is.required(NAME),
  needs: is.listOf(NAME),
  defaults: is.either(is.object, is.function),
  checks: is.object,
}

const onInstalled = defineReaction<[name: string]>('whenInstalled')

/** Defines a plugin: its name, what it needs and its settings. `State` is what it keeps in each world. */
export function definePlugin<State extends object, Settings extends object = object>(
  definition: PluginDefinition<Settings>,
): Plugin<State, Settings> {
  checkOptions<PluginDefinition<object>>('definePlugin', definition, CHECKS)
  const { name } = definition
  const slot = takeSlot()
  const findState = (world: World): State | undefined => findCoreState(world)?.slots[slot] as State | undefined

  const install: Plugin<State, Settings>['install'] = (world, options, create, connect) => {
    const settings = admit(world, definition, options)
    const core = coreState(world)
    const state = (core.slots[slot] = create(settings))
    core.installed.add(name)
    connect?.(world, state)
    runReactions(world, onInstalled, name)
    return state
  }
  const stateOf = (world: World): State => (findCoreState(world)?.slots[slot] as State) ?? notInstalled(name)
  return Object.freeze({ name, install, findState, stateOf })
}

/** Throws unless a plugin can be installed with these options, and returns its settings. */
function admit<Settings extends object>(
  world: World,
  { name, needs = [], defaults = {} as Settings, checks = {} as Checks<Settings> }: PluginDefinition<Settings>,
  options: Partial<Settings> | undefined,
): Readonly<Settings> {
  checkOptions(installerOf(name), options as Settings, checks)
  coreState(world).checkNotReset()
  for (const needed of needs) if (!isInstalled(world, needed)) notInstalled(needed)
  if (isInstalled(world, name)) installedTwice(name)
  return withDefaults(typeof defaults === 'function' ? (defaults(world) as Settings) : defaults, options)
}

/** Whether a world has the plugin of this name, such as `combat`. */
export function isInstalled(world: World, name: string): boolean {
  return findCoreState(world)?.installed.has(name) ?? false
}

/** Runs `join` now if the plugin of this name is installed, or else when it is. It is how to use an optional one. */
export function whenInstalled(world: World, name: string, join: () => void): void {
  checkValue('whenInstalled', 'the name', name, NAME)
  checkValue('whenInstalled', 'the callback', join, is.function)
  if (isInstalled(world, name)) join()
  else onInstalled(world, (installed) => installed === name && join())
}
