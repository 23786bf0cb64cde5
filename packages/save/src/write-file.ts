import type { Engine } from '@bitplay/core/engine'
import { SaveFault } from './faults.ts'
import { decodeSave } from './format/decode.ts'
import { encodeSave } from './format/encode.ts'
import type { Image } from './image.ts'
import { auditSave, checkValues } from './load/audit.ts'

/** An image of this world as bytes. It throws for what would be refused: with `verify`, by reading the bytes back. */
export function writeFile(call: string, engine: Engine, image: Image, verify: boolean): Uint8Array<ArrayBuffer> {
  try {
    checkValues(engine, image)
    const bytes = encodeSave(image)
    if (verify) auditSave(engine, decodeSave(bytes, image.exportNumber === undefined ? 'save' : 'export'), false)
    return bytes
  } catch (cause) {
    throw cause instanceof SaveFault ? new Error(`${call}: this would not load again. ${cause.message}`) : cause
  }
}
