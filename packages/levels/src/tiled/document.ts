import { is, mustBe } from '@bitplay/core/plugin'
import { getEncoding } from 'encoding-sniffer/sniffer'
import { isGlb } from '../gltf/container.ts'
import type { LevelSource } from '../level.ts'
import { decodeText } from '../reading/decode.ts'
import { fail, type Where } from '../reading/faults.ts'
import { JsonNode } from '../reading/json-node.ts'
import type { Budget } from './budget.ts'
import { fromXml } from './from-xml.ts'

export type DocumentKind = 'map' | 'tileset' | 'template'

/** One of Tiled's files, in the shape of its JSON format. */
export interface Document {
  readonly kind: DocumentKind
  readonly root: JsonNode
  /** The file's length. */
  readonly characters: number
}

/** Tells XML from JSON by the content, as files' endings vary. */
export function parseDocument(source: unknown, kind: DocumentKind, where: Where, budget: Budget): Document {
  const reject: (cause: string) => never = (cause) =>
    fail(kind === 'map' ? 'levels.not-a-map' : 'levels.malformed', where, cause)
  if (!isSource(source)) reject(mustBe(`the ${kind}`, "its file's text, as a string, or its bytes", source))
  const characters = typeof source === 'string' ? source.length : source.byteLength
  budget.spend('characters', characters, where)
  if (isGlb(source)) refuseGltf(where)
  const text = toText(source) ?? reject(`this is not UTF-8 text; save the ${kind} as UTF-8`)
  // This also takes off a byte-order mark.
  const content = text.trim()
  if (content === '') reject('the file is empty')
  const isXml = content.startsWith('<')
  let root: unknown
  try {
    root = isXml ? fromXml(content, where) : JSON.parse(content)
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    const detail = error.message.replace(/[\s\p{C}]+/gu, ' ').slice(0, 200)
    reject(`this is not a Tiled ${kind}: it is not valid ${isXml ? 'XML' : 'JSON'} (${detail})`)
  }
  const fields = is.object.test(root) ? root : {}
  const found = kindOf(fields)
  if (!found && is.object.test(fields.asset)) refuseGltf(where)
  if (!found) reject(`this is not a Tiled ${kind}: it has no ${REQUIRED_FIELD[kind]}`)
  if (found !== kind) reject(`this is a Tiled ${found}, not a ${kind}`)
  return { kind, root: new JsonNode(fields, where), characters }
}

const REQUIRED_FIELD = { map: 'layers', tileset: 'tilewidth', template: 'object' }

/** Early versions of Tiled write no `type`. */
function kindOf(root: Readonly<Record<string, unknown>>): DocumentKind | undefined {
  if (root.layers !== undefined) return 'map'
  if (root.type === 'template' || root.object !== undefined) return 'template'
  const isTileset = root.type === 'tileset' || (root.type === undefined && root.tilewidth !== undefined)
  return isTileset ? 'tileset' : undefined
}

function isSource(source: unknown): source is LevelSource {
  return typeof source === 'string' || source instanceof Uint8Array || source instanceof ArrayBuffer
}

function refuseGltf(where: Where): never {
  fail('levels.unsupported', where, 'this is glTF, which readGltf reads')
}

function toText(source: LevelSource): string | undefined {
  if (typeof source === 'string') return source
  const bytes = new Uint8Array(source)
  // Enough for a byte-order mark or an XML declaration. Further on, HTML in a property could pass for one.
  return decodeText(bytes, getEncoding(bytes, { defaultEncoding: 'utf-8', maxBytes: 100 }))
}
