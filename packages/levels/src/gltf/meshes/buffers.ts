import { show } from '@bitplay/core/plugin'
import { decodeBase64 } from '../../reading/decode.ts'
import { checkLimit, fail } from '../../reading/faults.ts'
import type { JsonNode } from '../../reading/json-node.ts'
import { as } from '../../reading/values.ts'
import { MAX_BYTES, toBytes } from '../container.ts'
import { decodeOrReject, MissingDecoder, type MeshoptDecoder } from './decoders.ts'
import { follow, type Entry } from '../tables.ts'

const MESHOPT = ['KHR_meshopt_compression', 'EXT_meshopt_compression']
const MESHOPT_MODE = as.oneOf('attributes', 'triangles', 'indices')
const MESHOPT_FILTER = as.oneOf('none', 'octahedral', 'quaternion', 'exponential')

/** Fetches each buffer once, at its first need, so one that holds only textures or animation is never asked for. */
export class Buffers {
  private readonly loaded = new Map<number, Uint8Array>()
  private readonly decoded = new Map<number, Uint8Array>()
  private total = 0

  constructor(
    private readonly binary: Uint8Array | undefined,
    private readonly resolve: ((path: string) => unknown) | undefined,
    private readonly meshopt: MeshoptDecoder | undefined,
  ) {}

  /** A buffer view's bytes. Without its decoder, a compressed one is read from its plain copy, if the file has that. */
  async bytesOf(view: Entry): Promise<Uint8Array> {
    const extensions = view.child('extensions')
    const name = MESHOPT.find((key) => extensions.has(key))
    if (!name) return this.slice(view)
    if (this.meshopt) {
      const bytes = this.decoded.get(view.index) ?? (await this.decode(this.meshopt, extensions.child(name)))
      this.decoded.set(view.index, bytes)
      return bytes
    }
    const plain = follow(view, 'buffer', 'buffers')
    if (plain.has('uri') || (plain.index === 0 && this.binary)) return this.slice(view)
    throw new MissingDecoder('meshopt')
  }

  private async decode(meshopt: MeshoptDecoder, source: JsonNode): Promise<Uint8Array> {
    const [count, stride] = source.pair('count', 'byteStride', as.count)
    const mode = source.get('mode', MESHOPT_MODE)
    const filter = source.get('filter', MESHOPT_FILTER, 'none')
    // The decoder does not check these itself.
    const fits = mode === 'attributes' ? stride % 4 === 0 && stride <= 256 : stride === 2 || stride === 4
    if (!fits || (mode === 'triangles' && count % 3 !== 0))
      source.reject(`meshopt has no ${mode} with a count of ${count} and a byteStride of ${stride}`)
    this.spend(source, count * stride)
    const [packed, bytes] = [await this.slice(source), new Uint8Array(count * stride)]
    await meshopt.ready
    decodeOrReject(source, 'meshopt', () =>
      meshopt.decodeGltfBuffer(bytes, count, stride, packed, mode.toUpperCase(), filter.toUpperCase()),
    )
    return bytes
  }

  private spend({ where }: JsonNode, bytes: number): void {
    checkLimit(where, 'bytes in buffers', (this.total += bytes), MAX_BYTES)
  }

  private async slice(view: JsonNode): Promise<Uint8Array> {
    const buffer = follow(view, 'buffer', 'buffers')
    const bytes = this.loaded.get(buffer.index) ?? (await this.load(buffer))
    const start = view.get('byteOffset', as.whole, 0)
    const end = start + view.get('byteLength', as.whole)
    if (end > bytes.length) view.reject(`it ends at byte ${end}, and its buffer has ${bytes.length}`)
    return bytes.subarray(start, end)
  }

  private async load(buffer: Entry): Promise<Uint8Array> {
    const length = buffer.get('byteLength', as.whole)
    this.spend(buffer, length)
    const bytes = await this.find(buffer)
    if (bytes.length < length) buffer.reject(`it should have ${length} bytes, and has ${bytes.length}`)
    this.loaded.set(buffer.index, bytes)
    return bytes
  }

  private async find(buffer: Entry): Promise<Uint8Array> {
    const { uri } = buffer.fields
    if (typeof uri === 'string') return /^\s*data:/i.test(uri) ? decodeDataUri(buffer, uri) : this.ask(buffer, uri)
    if (buffer.index === 0 && this.binary) return this.binary
    fail('levels.missing', buffer.where, 'it has no uri, and is not the binary chunk of a .glb')
  }

  private async ask({ where }: JsonNode, uri: string): Promise<Uint8Array> {
    const path = unescapePath(uri)
    const missing = (cause: string): never => fail('levels.missing', where, `${show(path)} is needed, and ${cause}`)
    const { resolve } = this
    if (!resolve) return missing('there is no resolve option; give one, or export a .glb')
    let answer: unknown
    try {
      answer = await resolve(path)
    } catch (error) {
      missing(`resolve failed: ${error instanceof Error ? error.message : show(error)}`)
    }
    return toBytes(answer) ?? missing(`resolve gave ${typeof answer === 'string' ? 'text' : show(answer)}, not bytes`)
  }
}

/** Some exporters leave a percent sign in a file's name as it is. */
function unescapePath(uri: string): string {
  try {
    return decodeURIComponent(uri)
  } catch {
    return uri
  }
}

function decodeDataUri(buffer: JsonNode, uri: string): Uint8Array {
  const comma = uri.indexOf(',')
  if (comma < 0 || !/;base64$/i.test(uri.slice(0, comma)))
    fail('levels.unsupported', buffer.where, 'its data URI is not in base64')
  return decodeBase64(uri.slice(comma + 1)) ?? buffer.reject('its data URI is not valid base64')
}
