import { is, show } from '@bitplay/core/plugin'
import type { Point } from '../geometry.ts'
import type { Budget } from '../reading/budget.ts'
import { fail, type Where } from '../reading/faults.ts'
import { JsonNode } from '../reading/json-node.ts'
import { holdJson } from '../reading/json-size.ts'
import { askFor, formatOf, parseText, refuseFormat, textOf, type Resolve } from '../reading/source.ts'
import { as } from '../reading/values.ts'

const MAX_LEVELS = 10_000
const MAX_LEVELS_IN_A_MESSAGE = 20

/** One level of a project. */
export interface LdtkLevel {
  readonly node: JsonNode
  /** Its world's identifier, or `''` in a project with one world. */
  readonly world: string
  /** Of its top left corner in that world, in pixels. */
  readonly origin: Point
}

/** An .ldtk file, or an .ldtkl file as a project that has one level and no definitions. */
export class Project {
  readonly root: JsonNode
  readonly levels: readonly LdtkLevel[]

  constructor(
    source: unknown,
    where: Where,
    private readonly budget: Budget,
  ) {
    const root = (this.root = parseFile(source, where, budget, 'levels.not-a-map'))
    if (root.has('layerInstances')) this.levels = [{ node: named(root), world: '', origin: storedOriginOf(root) }]
    else {
      const worlds = root.list('worlds').length > 0 ? root.children('worlds', MAX_LEVELS) : [root]
      this.levels = worlds.flatMap((world) => levelsOf(world, world === root ? '' : world.text('identifier')))
    }
  }

  /** By its identifier, `World/Level` or iid. Without any, the first. */
  find(wanted: string | undefined): LdtkLevel {
    const { levels, root } = this
    if (levels.length === 0) root.reject('the project has no levels')
    if (wanted === undefined) return levels[0]
    const found = levels.filter((level) =>
      [pathOf(level), level.node.text('identifier'), level.node.text('iid')].includes(wanted),
    )
    if (found.length === 1) return found[0]
    const choices = found.length > 0 ? found : levels
    const shown = choices.slice(0, MAX_LEVELS_IN_A_MESSAGE).map((level) => show(pathOf(level)))
    const more = choices.length > shown.length ? ` and ${choices.length - shown.length} more` : ''
    const cause = found.length > 0 ? 'several levels are' : 'no level is'
    fail('levels.missing', root.where, `${cause} called ${show(wanted)}; choose from ${shown.join(', ')}${more}`)
  }

  /** The level with its layers, from its own file if the project keeps them there. */
  async load({ node }: LdtkLevel, resolve: Resolve | undefined): Promise<JsonNode> {
    if (node.has('layerInstances')) return node
    const written = node.fields.externalRelPath
    if (typeof written !== 'string' || written === '') return node.rejectField('layerInstances', 'a list')
    const path = written.replaceAll('\\', '/')
    const source = await askFor(resolve, path, { reader: 'readLdtk', kind: 'level file', where: node.where })
    const level = parseFile(source, [...this.root.where, `level file ${show(path)}`], this.budget, 'levels.malformed')
    if (!level.has('layerInstances')) level.rejectField('layerInstances', 'a list')
    if (level.text('iid') !== node.text('iid'))
      level.reject(`this is another level than ${show(node.text('identifier'))}`)
    return level
  }
}

function parseFile(
  source: unknown,
  where: Where,
  budget: Budget,
  reason: 'levels.not-a-map' | 'levels.malformed',
): JsonNode {
  const reject: (cause: string) => never = (cause) => fail(reason, where, cause)
  const opening = { kind: 'LDtk file', where, budget, reject }
  const text = textOf(source, opening)
  if (/^(<\?xml[^>]*>\s*)?<map\b/.test(text)) refuseFormat('Tiled', where)
  holdJson(text, where, budget)
  const parsed = parseText('an LDtk file', 'JSON', opening, () => JSON.parse(text))
  const root = is.object.test(parsed) ? parsed : {}
  const format =
    formatOf(root) ??
    reject('this is neither an LDtk project nor a level file: it has no jsonVersion and no layerInstances')
  if (format !== 'LDtk') refuseFormat(format, where)
  return new JsonNode(root, where, { root, nullIsMissing: true })
}

function named(level: JsonNode): JsonNode {
  return level.called(`level ${show(level.called('a level').get('identifier', as.text))}`)
}

function pathOf({ node, world }: LdtkLevel): string {
  return (world && `${world}/`) + node.text('identifier')
}

/** LDtk writes -1 for both where the layout is linear. */
function storedOriginOf(level: JsonNode): Point {
  const [x, y] = level.pair('worldX', 'worldY', as.coordinate, [0, 0])
  return x === -1 && y === -1 ? [0, 0] : [x, y]
}

/** In a linear layout, each level begins where the one before ends. */
function levelsOf(holder: JsonNode, world: string): LdtkLevel[] {
  const layout = holder.text('worldLayout')
  let end = 0
  return holder
    .children('levels', MAX_LEVELS)
    .map(named)
    .map((node) => {
      if (!layout.startsWith('Linear')) return { node, world, origin: storedOriginOf(node) }
      const isRow = layout === 'LinearHorizontal'
      const start = end
      end += node.get(isRow ? 'pxWid' : 'pxHei', as.size)
      return { node, world, origin: isRow ? [start, 0] : [0, start] }
    })
}
