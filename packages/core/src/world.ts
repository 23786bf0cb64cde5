import type { World } from 'bitecs'
import type { CoreState } from './core-state.ts'

const $core = Symbol('bitplay.core')

type Host = { [$core]?: CoreState }

let slotCount = 0

/**
 * Numbers a plugin or a reaction when it is defined. A world keeps its state for each in an array, since reading that
 * costs one load, where a map or a symbol that varies would cost a hash look-up on every call.
 */
export function takeSlot(): number {
  return slotCount++
}

export function findCoreState(world: World): CoreState | undefined {
  return (world as Host)[$core]
}

/** Core's private state in a world. */
export function coreState(world: World): CoreState {
  return (world as Host)[$core] ?? notInstalled('core')
}

/** Not enumerable, so that spreading or logging the host's world does not drag our state along. */
export function setCoreState(world: World, core: CoreState): void {
  Object.defineProperty(world, $core, { value: core, writable: true, configurable: true })
}

/** `installCombat` for `combat`. */
export function installerOf(name: string): string {
  return `install${name[0].toUpperCase()}${name.slice(1)}`
}

export function notInstalled(name: string): never {
  throw new Error(`This world lacks a package that is needed here: call ${installerOf(name)}(world) first`)
}

export function installedTwice(name: string): never {
  throw new Error(`${installerOf(name)}: already installed in this world; use ${name}Of(world)`)
}
