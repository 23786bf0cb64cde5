import { is } from '@bitplay/core/plugin'
import type { Budget } from '../reading/budget.ts'
import { fail, type Where } from '../reading/faults.ts'
import { JsonNode } from '../reading/json-node.ts'
import { holdJson } from '../reading/json-size.ts'
import { formatOf, parseText, refuseFormat, textOf } from '../reading/source.ts'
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
  const opening = { kind, where, budget, reject }
  const text = textOf(source, opening)
  const isXml = text.startsWith('<')
  const root = parseText(`a Tiled ${kind}`, isXml ? 'XML' : 'JSON', opening, () =>
    isXml ? fromXml(text, where, budget) : fromJson(text, where, budget),
  )
  const fields = is.object.test(root) ? root : {}
  const found = kindOf(fields)
  const format = formatOf(fields)
  if (!found && format) refuseFormat(format, where)
  if (!found) reject(`this is not a Tiled ${kind}: it has no ${REQUIRED_FIELD[kind]}`)
  if (found !== kind) reject(`this is a Tiled ${found}, not a ${kind}`)
  return { kind, root: new JsonNode(fields, where), characters: text.length }
}

function fromJson(text: string, where: Where, budget: Budget): unknown {
  budget.hold('entries of the map', holdJson(text, where, budget), where)
  return JSON.parse(text)
}

const REQUIRED_FIELD = { map: 'layers', tileset: 'tilewidth', template: 'object' }

/** Early versions of Tiled write no `type`. */
function kindOf(root: Readonly<Record<string, unknown>>): DocumentKind | undefined {
  if (root.layers !== undefined) return 'map'
  if (root.type === 'template' || root.object !== undefined) return 'template'
  const isTileset = root.type === 'tileset' || (root.type === undefined && root.tilewidth !== undefined)
  return isTileset ? 'tileset' : undefined
}
