// Brings TMX, TSX and TX files to the shape of Tiled's JSON, so that one parser gives both forms their meaning.

import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import { bytesOf, type Budget } from '../reading/budget.ts'
import { checkLimit, fail, type Where } from '../reading/faults.ts'
import { countSigns } from '../reading/source.ts'

type Fields = Record<string, unknown>

const MAX_DEPTH = 100
const MAX_UNPACKED_ELEMENTS = 250_000
const NESTING = 'XML elements inside each other'
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
])

/** Throws a `SyntaxError` for text that is not XML, as `JSON.parse` does for its own format. */
export function fromXml(text: string, where: Where, budget: Budget): Fields {
  const packed = countElements(text) > MAX_UNPACKED_ELEMENTS ? packTiles(text) : text
  // The parser may copy all of it.
  budget.hold('text', bytesOf(text) + bytesOf(packed), where)
  budget.hold('XML elements', countElements(packed), where)
  budget.hold('XML attributes and entities', countSigns(packed, '=', '&'), where)
  const root = parseRoot(packed, where)
  checkTree(root, 1, where, budget)
  if (root.name === 'map')
    return { ...common(root), tilesets: all(root, 'tileset').map(tileset), layers: layersOf(root) }
  if (root.name === 'tileset') return { ...tileset(root), type: 'tileset' }
  if (root.name === 'template')
    return { type: 'template', tileset: first(root, 'tileset', tileset), object: first(root, 'object', object) }
  return {}
}

function countElements(text: string): number {
  return countSigns(text, '<') - countSigns(text, '</')
}

/** The oldest form of a layer has an element for each cell. This makes one of each run, which spoils the line numbers in messages. */
function packTiles(text: string): string {
  return text.replace(/(?:<tile(?: gid="\d+")? ?\/>\s*){2,1000}/g, (run) => {
    const gids = run.match(/<[^>]*>/g)!.map((cell) => /\d+/.exec(cell)?.[0] ?? 0)
    return `<tile gids="${gids.join()}"/>`
  })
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

function checkTree(element: XmlElement, depth: number, where: Where, budget: Budget): void {
  checkLimit(where, NESTING, depth, MAX_DEPTH)
  if ('points' in element.attributes) budget.hold('corners', countSigns(element.attributes.points, ' '), where)
  for (const child of element.children) if (child instanceof XmlElement) checkTree(child, depth + 1, where, budget)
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
    .map((property) => ({ ...property.attributes, ...valueOf(property) }))
}

/** JSON gives the members of a class by name and without their types. XML has the types, so they stay a list here. */
function valueOf(property: XmlElement): Fields {
  // Text of several lines is the element's content.
  const { type, value = property.text } = property.attributes as Partial<Record<string, string>>
  if (type === 'list') return { type, value: all(property, 'item').map(valueOf) }
  return type === 'class' ? { type: 'members', value: propertiesOf(property) } : { type, value }
}

function tileset(element: XmlElement): Fields {
  return {
    ...element.attributes,
    grid: first(element, 'grid', common),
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
  const gidsOf = ({ attributes }: XmlElement): string =>
    (attributes as Partial<Record<string, string>>).gids ?? ('gid' in attributes ? attributes.gid : '0')
  const cellsOf = (holder: XmlElement): string => (encoding ? holder.text : all(holder, 'tile').map(gidsOf).join())
  const chunks = all(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }))
  return { encoding: encoding || 'csv', compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) }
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
