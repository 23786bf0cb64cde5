import { Hooks } from '../collections/hooks.ts'
import type { SaveHooks } from '../plugin/saves.ts'

/** Among set-up's notes on an entity: the key of the names of its components. */
export const COMPONENTS = 'core.components'

/** What core remembers for saves and loads. */
export class SaveState {
  /** The stable ids of entities that were removed, so that building the level again does not bring those back. */
  retired = new Set<string>()
  /** By player id: the number of the latest export that this world made or took. */
  readonly exportNumbers = new Map<string, number>()
  /** The plugins' parts in saving and loading. */
  readonly hooks = new Hooks<SaveHooks>()
}
