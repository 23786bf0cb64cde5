import { Hooks } from '../collections/hooks.ts'
import type { SaveHooks } from '../plugin/saves.ts'

/** What core remembers for saves and loads. */
export class SaveState {
  /** Whether set-up is over: the world has been stepped, saved or loaded. */
  started = false
  /** The players and the entities with stable ids that set-up made. They stay when a save does not know them. */
  readonly fixtures = new Set<number>()
  /** The stable ids of entities that were removed, so that building the level again does not bring those back. */
  retired = new Set<string>()
  /** The plugins' parts in saving and loading. */
  readonly hooks = new Hooks<SaveHooks>()
}
