// Brings TMX, TSX and TX files to the shape of Tiled's JSON, so that one parser gives both forms their meaning.

import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import { checkLimit, fail, type Where } from '../reading/faults.ts'
import { typed } from './properties.ts'

type Fields = Record<string, unknown>

const MAX_DEPTH = 100
const NESTING = 'XML elements inside each other'
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
])

/** Throws a `SyntaxError` for text that is not XML, as `JSON.parse` does for its own format. */
export function fromXml(text: string, where: Where): Fields {
  const root = parseRoot(text, where)
  checkDepth(root, 1, where)
  if (root.name === 'map')
    return { ...common(root), tilesets: all(root, 'tileset').map(tileset), layers: layersOf(root) }
  if (root.name === 'tileset') return { ...tileset(root), type: 'tileset' }
  if (root.name === 'template')
    return { type: 'template', tileset: first(root, 'tileset', tileset), object: first(root, 'object', object) }
  return {}
}

function parseRoot(text: string, where: Where): XmlElement {
  try {
    return parseXml(text).root!
  } catch (error) {
    if (error instanceof XmlError) throw new SyntaxError(error.message.split('\n')[0], { cause: error })
    // The parser recurses, so its only other failure is a full stack.
    fail('levels.too-large', where, `more than ${MAX_DEPTH} ${NESTING}`)
  }
}

function checkDepth(element: XmlElement, depth: number, where: Where): void {
  checkLimit(where, NESTING, depth, MAX_DEPTH)
  for (const child of element.children) if (child instanceof XmlElement) checkDepth(child, depth + 1, where)
}

function all(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name)
}

function first<Value>(parent: XmlElement, name: string, convert: (element: XmlElement) => Value): Value | undefined {
  const element = all(parent, name).at(0)
  return element && convert(element)
}

function common(element: XmlElement): Fields {
  return { ...element.attributes, properties: propertiesOf(element) }
}

function propertiesOf(element: XmlElement): Fields[] {
  return all(element, 'properties')
    .flatMap((list) => all(list, 'property'))
    .map((property) => ({ ...property.attributes, value: valueOf(property) }))
}

function valueOf(property: XmlElement): unknown {
  // Text of several lines is the element's content.
  const { type, value = property.text } = property.attributes as Partial<Record<string, string>>
  if (type !== 'class') return value
  return Object.fromEntries(propertiesOf(property).map((member) => [member.name, typed(member.type, member.value)]))
}

function tileset(element: XmlElement): Fields {
  return {
    ...element.attributes,
    tileoffset: first(element, 'tileoffset', common),
    tiles: all(element, 'tile').map((tile) => ({
      ...common(tile),
      ...first(tile, 'image', ({ attributes }) => ({ imagewidth: attributes.width, imageheight: attributes.height })),
      objectgroup: first(tile, 'objectgroup', layer),
    })),
  }
}

function layersOf(parent: XmlElement): Fields[] {
  return parent.children.flatMap((child) =>
    child instanceof XmlElement && LAYER_TYPES.has(child.name) ? [layer(child)] : [],
  )
}

function layer(element: XmlElement): Fields {
  return {
    ...common(element),
    ...first(element, 'data', tileData),
    type: LAYER_TYPES.get(element.name),
    objects: all(element, 'object').map(object),
    layers: layersOf(element),
  }
}

function tileData(data: XmlElement): Fields {
  const { encoding, compression } = data.attributes as Partial<Record<string, string>>
  const cellsOf = (holder: XmlElement): unknown =>
    encoding ? holder.text : all(holder, 'tile').map(({ attributes }) => ('gid' in attributes ? attributes.gid : 0))
  const chunks = all(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }))
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) }
}

function object(element: XmlElement): Fields {
  const fields: Fields = { x: 0, y: 0, ...common(element) }
  for (const child of element.children) {
    if (!(child instanceof XmlElement)) continue
    const { name } = child
    if (name === 'polygon' || name === 'polyline') fields[name] = cornersOf(child)
    else if (name === 'point' || name === 'ellipse' || name === 'capsule' || name === 'text') fields[name] = true
  }
  return fields
}

function cornersOf({ attributes }: XmlElement): Fields[] {
  const { points = '' } = attributes as Partial<Record<string, string>>
  return points
    .trim()
    .split(/\s+/)
    .map((pair) => {
      const [x, ...rest] = pair.split(',')
      return { x, y: rest.join(',') }
    })
}
