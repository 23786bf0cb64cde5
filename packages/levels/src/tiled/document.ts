import { is, mustBe } from '@bitplay/core/plugin'
import type { LevelSource } from '../level.ts'
import { fail, type Where } from '../reading/faults.ts'
import type { Budget } from './budget.ts'
import { fromXml } from './from-xml.ts'
import { JsonNode } from './json-node.ts'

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
  const text = typeof source === 'string' ? source : decode(new Uint8Array(source))
  if (text?.startsWith('glTF')) refuseGltf(where)
  if (text === undefined || text.slice(0, 8).includes('\0')) reject(`this is not UTF-8 text; save the ${kind} as UTF-8`)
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
  if (!found) reject(`this is not a Tiled ${kind}: it has no ${TELLTALE[kind]}`)
  if (found !== kind) reject(`this is a Tiled ${found}, not a ${kind}`)
  return { kind, root: new JsonNode(fields, where), characters }
}

const TELLTALE = { map: 'layers', tileset: 'tilewidth', template: 'object' }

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

/** `undefined` for bytes that are no text in the encoding that they claim. */
function decode(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 100))
  if (head.startsWith('glTF')) return head
  const marked = head.startsWith('\xff\xfe') ? 'utf-16le' : head.startsWith('\xfe\xff') ? 'utf-16be' : undefined
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(head)?.[1]
  try {
    return new TextDecoder(marked ?? declared ?? 'utf-8', { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}
