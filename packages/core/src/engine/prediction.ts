// Apart from `Engine`, so that `save` does not bundle these.

import type { World } from 'bitecs'
import { History, type HistorySettings } from '../prediction/history.ts'
import type { Declared } from '../storage/declaration.ts'
import { storeOf } from '../storage/store.ts'
import { coreState } from '../world.ts'
import { Layers } from './layers.ts'

/** A world's past positions, kept from the first call on. A change in `table`, if given, counts as a move. */
export function startHistory(world: World, settings: HistorySettings, table?: Declared): History {
  const core = coreState(world)
  if (core.prediction.history) return core.prediction.history
  const history = (core.prediction.history = new History(core, settings))
  if (table) history.follow(storeOf(table))
  return history
}

/** The predictions of one link. `onError` gets what a predicted handler throws, which abandons it. */
export function createLayers(world: World, onError: (error: unknown) => void): Layers {
  return new Layers(coreState(world), onError)
}
