// The parts of the makers' decoders that are used, by their shape. The user passes them in, so no bundle gets one unasked.

import { show } from '@bitplay/core/plugin'
import type { JsonNode } from '../../reading/json-node.ts'

/** What is used of the `MeshoptDecoder` of the package `meshoptimizer`. */
export interface MeshoptDecoder {
  /** Resolves when its WebAssembly has loaded. */
  readonly ready: Promise<unknown>
  /** Decodes one buffer view into `target`. */
  decodeGltfBuffer(
    target: Uint8Array,
    count: number,
    size: number,
    source: Uint8Array,
    mode: string,
    filter?: string,
  ): void
}

/** What `createDecoderModule()` of the package `draco3dgltf` or `draco3d` resolves to. */
export interface DracoModule {
  /** The class of its decoders. */
  readonly Decoder: new () => object
}

/** Thrown for compressed data whose decoder was not given. The reader goes on without that data. */
export class MissingDecoder extends Error {
  constructor(readonly option: 'draco' | 'meshopt') {
    super(`the ${option} option is missing`)
  }
}

/** WebAssembly throws what it likes for damaged data. */
export function decodeOrReject<Value>(source: JsonNode, format: string, decode: () => Value): Value {
  try {
    return decode()
  } catch (error) {
    source.reject(`its ${format} data cannot be decoded: ${error instanceof Error ? error.message : show(error)}`)
  }
}
