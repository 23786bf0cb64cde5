import { engineOf } from '@bitplay/core/engine'
import { checkOptions, inTransaction, is, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { capture } from './capture/capture.ts'
import { savedStores } from './capture/entities.ts'
import { writeFile } from './write-file.ts'

/** The options of `saveWorld`. */
export interface SaveOptions {
  /** Keeps doors in mid-move, so that a match goes on as if never stopped. Default false: they are saved at rest. */
  exact?: boolean
  /** False checks only each value on its own, which is faster and may give bytes that do not load. Default true. */
  verify?: boolean
}

const CHECKS: Checks<SaveOptions> = { exact: is.boolean, verify: is.boolean }

/**
 * All declared state of a world, with its clock and its random state, as bytes. It throws for whatever `loadWorld` would
 * refuse, such as a NaN written through `edit`, so that a save which cannot be loaded replaces no good one.
 */
export function saveWorld(world: World, options: SaveOptions = {}): Uint8Array<ArrayBuffer> {
  const engine = engineOf(world)
  checkOptions('saveWorld', options, CHECKS)
  if (inTransaction(world)) throw new Error('saveWorld: a transaction is running, and might yet be taken back')
  const { exact = false, verify = true } = options
  engine.checkNotReset()
  engine.endSetUp()
  const { image } = capture(engine, savedStores(engine), exact)
  return writeFile('saveWorld', engine, image, verify)
}
