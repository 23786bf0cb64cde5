import { is, mustBe, show } from '@bitplay/core/plugin'
import type { LevelSource } from '../level.ts'
import type { Budget } from '../reading/budget.ts'
import { decodeText } from '../reading/decode.ts'
import { checkLimit, fail, type Where } from '../reading/faults.ts'
import { JsonNode } from '../reading/json-node.ts'
import { holdJson } from '../reading/json-size.ts'
import { as } from '../reading/values.ts'

export const MAX_BYTES = 512_000_000
const MAX_JSON_BYTES = 64_000_000

const JSON_CHUNK = 0x4e4f534a
const BINARY_CHUNK = 0x004e4942

/** Those that are understood, then those that change only how a level looks, sounds, is animated or is described. */
const READABLE_EXTENSIONS = [
  /^OMI_(spawn_point|collider|physics_(shape|body))$/,
  /^(KHR_mesh_quantization|KHR_draco_mesh_compression|(KHR|EXT)_meshopt_compression|EXT_mesh_gpu_instancing)$/,
  /^[A-Z]+_(materials?|texture|lights|techniques?|audio|animation|xmp)(_\w+)?$/,
  /^(KHR_node_(visibility|selectability|hoverability)|KHR_interactivity|GODOT_single_root|MSFT_lod)$/,
  /^EXT_(structural_metadata|(mesh|instance)_features)$/,
]

/** A file's JSON, with the binary chunk if it is a .glb that has one. */
interface Container {
  readonly root: JsonNode
  readonly binary: Uint8Array | undefined
}

export function toBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
  return value instanceof ArrayBuffer ? new Uint8Array(value) : undefined
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}

/** Whether a file begins with the magic number of a .glb. */
export function isGlb(source: LevelSource): boolean {
  const magic = source.slice(0, 4)
  return (typeof magic === 'string' ? magic : String.fromCharCode(...new Uint8Array(magic))) === 'glTF'
}

/** Tells .gltf from .glb by the content, and refuses a version or an extension that would be misread. */
export function openContainer(content: unknown, where: Where, budget: Budget): Container {
  if (typeof content === 'string') return { root: parseRoot(content, where, budget), binary: undefined }
  const bytes = toBytes(content) ?? fail('levels.not-a-map', where, mustBe('the file', 'bytes or text', content))
  checkLimit(where, 'bytes', bytes.length, MAX_BYTES)
  const [json, binary] = isGlb(bytes) ? splitGlb(bytes, where) : [bytes]
  checkLimit(where, 'bytes of JSON', json.length, MAX_JSON_BYTES)
  const text =
    decodeText(json) ?? fail('levels.not-a-map', where, 'this is neither a .glb nor UTF-8 text; export it as glTF 2.0')
  return { root: parseRoot(text, where, budget), binary }
}

function splitGlb(bytes: Uint8Array, where: Where): [json: Uint8Array, binary?: Uint8Array] {
  const view = viewOf(bytes)
  const cutShort = (): never => fail('levels.malformed', where, `this .glb is cut short, at ${bytes.length} bytes`)
  const word = (at: number): number => (at + 4 <= bytes.length ? view.getUint32(at, true) : cutShort())
  const chunk = (at: number): Uint8Array =>
    at + 8 + word(at) <= bytes.length ? bytes.subarray(at + 8, at + 8 + word(at)) : cutShort()
  if (word(4) !== 2) fail('levels.unsupported', where, `this .glb has version ${word(4)}; export it as glTF 2.0`)
  if (word(16) !== JSON_CHUNK) fail('levels.malformed', where, 'this .glb does not begin with its JSON')
  const next = 20 + word(12)
  return [chunk(12), next < word(8) && word(next + 4) === BINARY_CHUNK ? chunk(next) : undefined]
}

function parseRoot(text: string, where: Where, budget: Budget): JsonNode {
  checkLimit(where, 'characters of JSON', text.length, MAX_JSON_BYTES)
  // This also takes off a byte-order mark.
  const json = parseJson(text.trim(), where, budget)
  if (!is.object.test(json) || !is.object.test(json.asset))
    fail('levels.not-a-map', where, 'this JSON is not glTF: it has no asset')
  const root = new JsonNode(json, where, { root: json, nullIsMissing: true })
  const asset = root.child('asset')
  const version = asset.get('version', as.text)
  if (!/^2(\.\d+)?$/.test(version) || Number(asset.get('minVersion', as.text, '2')) !== 2)
    fail('levels.unsupported', where, `this file needs another glTF than 2.0 (its version is ${show(version)})`)
  for (const name of root.list('extensionsRequired')) {
    if (typeof name === 'string' && READABLE_EXTENSIONS.some((pattern) => pattern.test(name))) continue
    fail(
      'levels.unsupported',
      where,
      `the file requires the extension ${show(name)}, which is not supported; export it without that`,
    )
  }
  return root
}

function parseJson(text: string, where: Where, budget: Budget): unknown {
  if (text === '') fail('levels.not-a-map', where, 'the file is empty')
  if (isGlb(text)) fail('levels.not-a-map', where, 'this is a .glb that was read as text; pass its bytes')
  holdJson(text, where, budget)
  try {
    return JSON.parse(text)
  } catch (error) {
    fail('levels.not-a-map', where, `this is neither a .glb nor JSON: ${(error as Error).message}`)
  }
}
