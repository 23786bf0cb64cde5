import { coreOf } from '@bitplay/core'
import { engineOf, type Engine } from '@bitplay/core/engine'
import { checkOptions, inTransaction, is, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { capture } from './capture/capture.ts'
import { SaveFault } from './faults.ts'
import { encodeSave } from './format/encode.ts'
import type { Image } from './image.ts'
import { checkValues, planLoad } from './load/plan.ts'

/** The options of `saveWorld`. */
export interface SaveOptions {
  /** Keeps doors in mid-move, so that a match goes on as if never stopped. Default false: they are saved at rest. */
  exact?: boolean
  /** Runs every check that loading will, which takes several times as long as saving. Default: in debug mode. */
  verify?: boolean
}

const CHECKS: Checks<SaveOptions> = { exact: is.boolean, verify: is.boolean }

/**
 * All declared state of a world, with its clock and its random state, as bytes. It throws for a value that its field
 * does not allow, such as a NaN written through `edit`, so that a save which cannot be loaded replaces no good one.
 */
export function saveWorld(world: World, options: SaveOptions = {}): Uint8Array<ArrayBuffer> {
  const engine = engineOf(world)
  checkOptions('saveWorld', options, CHECKS)
  if (inTransaction(world)) throw new Error('saveWorld: a transaction is running, and might yet be taken back')
  const { exact = false, verify = Boolean(coreOf(world).settings.debug) } = options
  const { image } = capture(engine, exact)
  engine.endSetUp()
  try {
    check(engine, image, verify)
    return encodeSave(image)
  } catch (cause) {
    throw cause instanceof SaveFault ? new Error(`saveWorld: this would not load again. ${cause.message}`) : cause
  }
}

function check(engine: Engine, image: Image, thoroughly: boolean): void {
  if (thoroughly) planLoad(engine, image)
  else checkValues(engine, image)
}
