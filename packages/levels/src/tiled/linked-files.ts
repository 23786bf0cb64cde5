import { show } from '@bitplay/core/plugin'
import { checkLimit, fail } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import type { Budget } from '../reading/budget.ts'
import { askFor, type Resolve } from '../reading/source.ts'
import { parseDocument, type Document } from './document.ts'
import { layerNode, objectNode, tileNodes } from './locations.ts'

const MAX_CHAIN = 8
const ABSOLUTE = /^([a-z][a-z\d+.-]*:\/*|\/+)/i

/** A tileset or a template in a file of its own. */
export interface LinkedFile extends Document {
  /** From the map's folder. */
  readonly path: string
}

interface Link {
  readonly kind: 'tileset' | 'template'
  readonly node: JsonNode
}

/** The files that a map names, and those that they name. */
export class LinkedFiles {
  private readonly files = new Map<string, LinkedFile>()

  constructor(
    private readonly map: Document,
    private readonly resolve: Resolve | undefined,
    private readonly budget: Budget,
  ) {}

  /** Asks for one file after another, so that the first fault is always the same one. */
  async load(document = this.map, chain: readonly string[] = []): Promise<void> {
    for (const link of linksOf(document)) {
      const { kind, node } = link
      const path = pathOf(link, chain.at(-1) ?? '')
      if (chain.includes(path))
        fail('levels.malformed', node.where, `these files name each other in a circle: ${[...chain, path].join(', ')}`)
      if (!this.files.has(path)) {
        checkLimit(node.where, 'files that name each other in a row', chain.length + 1, MAX_CHAIN)
        this.budget.spend('linked files', 1, node.where)
        const where = [...this.map.root.where, `${kind} ${show(path)}`]
        const source = await askFor(this.resolve, path, { reader: 'readTiled', kind, where: node.where })
        const file = { ...parseDocument(source, kind, where, this.budget), path }
        this.files.set(path, file)
        await this.load(file, [...chain, path])
      }
      const found = this.files.get(path)!.kind
      if (found !== kind) fail('levels.malformed', node.where, `${show(path)} is a ${found}, not a ${kind}`)
    }
  }

  /** The loaded file that a node in the file `from` names. */
  get(kind: Link['kind'], node: JsonNode, from: string): LinkedFile {
    return this.files.get(pathOf({ kind, node }, from))!
  }
}

/** Joins a link to the folder of the file that holds it. An absolute path or an address keeps its beginning. */
function pathOf({ kind, node }: Link, from: string): string {
  const key = kind === 'tileset' ? 'source' : 'template'
  const written = node.fields[key]
  // Not `node.text`, which normalizes Unicode: a file system may tell the two forms of an accent apart.
  if (typeof written !== 'string' || written === '') return node.rejectField(key, "a file's path")
  const path = written.replaceAll('\\', '/')
  const whole = ABSOLUTE.test(path) ? path : from.slice(0, from.lastIndexOf('/') + 1) + path
  const root = ABSOLUTE.exec(whole)?.[0] ?? ''
  const steps: string[] = []
  for (const step of whole.slice(root.length).split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop()
    else if (step !== '.' && step !== '') steps.push(step)
  }
  return root + steps.join('/')
}

function* linksOf({ kind, root }: Document): Generator<Link> {
  if (kind === 'tileset') yield* tilesetLinks(root)
  else if (kind === 'template') {
    yield* tilesetLinks(root.child('tileset'))
    yield* objectLinks([root.child('object')])
  } else {
    for (const tileset of root.children('tilesets')) yield* tilesetLinks(tileset)
    yield* layerLinks(root, 0)
  }
}

function* tilesetLinks(node: JsonNode): Generator<Link> {
  if (node.has('source')) yield { kind: 'tileset', node }
  else for (const tile of tileNodes(node)) yield* objectLinks(tile.child('objectgroup').children('objects'))
}

function* layerLinks(parent: JsonNode, depth: number): Generator<Link> {
  for (const unnamed of parent.children('layers')) {
    const layer = layerNode(unnamed, depth)
    yield* objectLinks(layer.children('objects'))
    yield* layerLinks(layer, depth + 1)
  }
}

function* objectLinks(objects: readonly JsonNode[]): Generator<Link> {
  for (const [index, object] of objects.entries())
    if (object.has('template')) yield { kind: 'template', node: objectNode(object, index) }
}
