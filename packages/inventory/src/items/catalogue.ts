import { tagId, tagName, type Json, type StatModifiers, type StatTerm } from '@bitplay/core'
import { freezeJson, toStatTerm, withRoom } from '@bitplay/core/plugin'
import { weightUnits, type PlannedItem } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { GridOptions, InventoryOptions } from '../containers/options.ts'

/** The most items that a text names for one tag. */
const MAX_EXAMPLES = 3

/**
 * The `data` that your game gives its items, so that it is typed wherever it is read and written:
 * `declare module 'bitplay' { interface ItemData { calories: number } }`.
 */
export interface ItemData {}

/** The options of `defineItem`. */
export interface ItemOptions {
  /** What pickups' prompts and refusals call it. Default: its id. */
  name?: string
  /** How many share a slot. Default 1. */
  maxStack?: number
  /** Of one, in any unit, counted in exact millionths. Default 0. */
  weight?: number
  /** More tags that it answers to, beside its id. Default none. */
  tags?: readonly string[]
  /** What it does to `getStat` while it is equipped, such as `{ armour: 5, speed: { multiply: 0.9 } }`. Default none. */
  stats?: StatModifiers
  /** Its width and height in a grid, in cells. Default `[1, 1]`. */
  size?: readonly [number, number]
  /** Gives each of these items an inventory of its own, which is its stack's `contents`. They do not stack. Default none. */
  holds?: InventoryOptions | GridOptions
  /** Your own JSON about this kind of item. Default none. */
  data?: Readonly<Partial<ItemData>> & { readonly [name: string]: Json | undefined }
  /** The ids that it had in earlier versions of the game. A load renames those. Default none. */
  formerly?: readonly string[]
}

/** A kind of item: the options of `defineItem` but `formerly`, with their defaults filled in. */
export interface ItemDefinition extends Readonly<
  Required<Omit<ItemOptions, 'formerly' | 'holds' | 'stats'>> & Pick<ItemOptions, 'holds'>
> {
  /** What it adds to each stat that it was given. */
  readonly stats: Readonly<Record<string, number>>
  /** What it multiplies stats by, if it does. */
  readonly statFactors?: Readonly<Record<string, number>>
}

/** A kind of item, as the actions use it. */
export interface Item extends PlannedItem {
  readonly definition: ItemDefinition
  /** The id that `defineItem` was given. */
  readonly name: string
  /** What the `item` columns hold for it. */
  readonly id: number
  readonly weight: number
  readonly size: readonly [number, number]
  readonly holds: ItemOptions['holds']
  /** Its id, its tags, and every tag above those. */
  readonly answersTo: ReadonlySet<string>
  /** By stat: its one term, as the list that a stat source answers. */
  readonly stats: ReadonlyMap<string, readonly StatTerm[]>
  readonly formerly: readonly string[]
  /** False while no stack of it has ever had traits. Planning then skips that column, and a cache miss. */
  mayHaveTraits: boolean
}

/** The items that a world knows. */
export class Catalogue {
  /** By id: each item's weight in `weightUnits`. One past its end is not defined, and weighs nothing. */
  units = new Float64Array(0)
  private readonly defined = new Map<string, Item>()
  /** Every tag that a defined item answers to. */
  private readonly answered = new Set<string>()
  /** By former id: the item's id today. */
  /** By tag, the names of the first few items that answer to it and have one. */
  private readonly examples = new Map<string, string[]>()
  private readonly renamed = new Map<string, string>()
  /** Items that the last load brought although the game does not define them. */
  private leftovers = new Map<string, Item>()
  private readonly byId: (Item | undefined)[] = []

  constructor(private readonly world: World) {}

  define(name: string, options: ItemOptions): void {
    const item = this.describe(name, options)
    this.defined.set(name, item)
    for (const tag of item.answersTo) this.answered.add(tag)
    if (item.definition.name !== name) this.noteExample(item)
    for (const former of item.formerly) this.renamed.set(former, name)
  }

  /** The id of the item that once had this one, if any. */
  successorOf(name: string): string | undefined {
    return this.renamed.get(name)
  }

  /** A tag from a condition or a cost, which a save may have brought, in today's words. */
  currentTag(tag: string): string {
    return this.answered.has(tag) ? tag : (this.renamed.get(tag) ?? tag)
  }

  /** Whether any defined item answers to a tag. */
  answers(tag: string): boolean {
    return this.answered.has(tag)
  }

  /** What to call an item or a tag in a text for players. */
  labelOf(tag: string): string {
    const own = this.defined.get(tag)?.definition.name
    const names = this.examples.get(tag)
    if (own !== undefined || !names) return own ?? tag
    const last = names.length > MAX_EXAMPLES ? 'the like' : names[names.length - 1]
    return names.length === 1 ? last : `${names.slice(0, -1).join(', ')} or ${last}`
  }

  private noteExample({ answersTo, definition }: Item): void {
    for (const tag of answersTo) {
      const names = this.examples.get(tag) ?? []
      if (names.length <= MAX_EXAMPLES && !names.includes(definition.name))
        this.examples.set(tag, [...names, definition.name])
    }
  }

  names(): string[] {
    return [...this.defined.keys()]
  }

  find(name: string): Item | undefined {
    return this.defined.get(name)
  }

  /** `find`, or else a leftover. */
  findHeld(name: string): Item | undefined {
    return this.defined.get(name) ?? this.leftovers.get(name)
  }

  /** Takes each one's largest stack for its limit: all stacks then move whole, and none outgrows the real limit. */
  setLeftovers(largest: ReadonlyMap<string, number>): void {
    this.leftovers = new Map([...largest].map(([name, maxStack]) => [name, this.describe(name, { maxStack })]))
  }

  /** The item in a column. One that a save holds but the game no longer defines weighs nothing. */
  at(id: number): Item {
    return this.byId[id] ?? this.describe(tagName(this.world, id), {})
  }

  /** `at`, for the item of a `Stack`. It is also the rules' `ItemLookup`. */
  readonly named = (name: string): Item => this.defined.get(name) ?? this.at(tagId(this.world, name))

  private describe(name: string, options: ItemOptions): Item {
    const { name: label = name, maxStack = 1, weight = 0, tags = [], stats = {}, formerly = [] } = options
    const { size = [1, 1], data = {}, holds } = options
    const id = tagId(this.world, name)
    const answersTo = new Set([name, ...tags].flatMap(withParents))
    this.units = withRoom(this.units, id)
    this.units[id] = weightUnits(weight)
    const terms = Object.entries(stats).map(([stat, given]) => [stat, toStatTerm(name, given)] as const)
    const definition = freezeJson(
      { name: label, maxStack, weight, tags, ...listStats(terms), size, data, ...(holds && { holds: asJson(holds) }) },
      'the item',
    )
    return (this.byId[id] = {
      definition,
      holds: definition.holds,
      name,
      id,
      maxStack,
      weight,
      units: weightUnits(weight),
      size: [size[0], size[1]],
      answersTo,
      stats: new Map(terms.map(([stat, term]) => [stat, [term]])),
      formerly: [...formerly],
      mayHaveTraits: this.byId[id]?.mayHaveTraits ?? false,
    })
  }
}

/** Whether an item answers to any of a slot's tags. A slot from a save may name it by a former id. */
export function fitsTags({ answersTo, formerly }: Item, tags: readonly string[]): boolean {
  return tags.some((tag) => answersTo.has(tag) || formerly.includes(tag))
}

function listStats(terms: (readonly [string, StatTerm])[]): Pick<ItemDefinition, 'stats' | 'statFactors'> {
  const stats = Object.fromEntries(terms.map(([stat, { add }]) => [stat, add]))
  const factors = terms.map(([stat, { multiply }]) => [stat, multiply] as const).filter(([, factor]) => factor !== 1)
  return factors.length === 0 ? { stats } : { stats, statFactors: Object.fromEntries(factors) }
}

/** JSON has no `Infinity`, which is the default anyway. */
function asJson(holds: InventoryOptions | GridOptions): InventoryOptions | GridOptions {
  return holds.maxWeight === Infinity ? { ...holds, maxWeight: undefined } : holds
}

function withParents(tag: string): string[] {
  return tag.split('.').map((_, depth, words) => words.slice(0, depth + 1).join('.'))
}
