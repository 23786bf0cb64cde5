import type { Part } from '@bitplay/core'
import { checkOptions, checkValue, is, type Check, type Checks } from '@bitplay/core/plugin'
import { getItemDefinition, type Traits } from '@bitplay/inventory'
import type { World } from 'bitecs'

/** A loot table, or a part of one. It has exactly one of `item`, `table`, `allOf`, `oneOf` and `nothing`. */
export interface LootEntry {
  /** A defined item's id. */
  readonly item?: string
  /** With `item`: how many, or the least and the most. Default 1. */
  readonly count?: number | readonly number[]
  /** With `item`: their traits. Default none. */
  readonly traits?: Traits
  /** Another table's id. It may be defined later. */
  readonly table?: string
  /** Each of these. */
  readonly allOf?: readonly LootEntry[]
  /** One of these, by `weight`, among those whose conditions hold. */
  readonly oneOf?: readonly LootEntry[]
  /** `true`: no loot. */
  readonly nothing?: boolean
  /** In a `oneOf`: its share. Default 1. */
  readonly weight?: number
  /** All must hold, or the entry is left out. Default none. */
  readonly conditions?: readonly Part[]
  /** From 0 to 1: whether it is rolled at all. It is drawn once, before `rolls`. Default 1. */
  readonly chance?: number
  /** How often it is rolled, or the least and the most. Default 1. */
  readonly rolls?: number | readonly number[]
}

/** Both ends count. */
export type Range = readonly [least: number, most: number]

/** A `LootEntry` that has been checked, with its defaults. */
export interface Entry {
  readonly weight: number
  readonly conditions: readonly Part[]
  readonly chance: number
  readonly rolls: Range
  readonly drop?: { readonly item: string; readonly count: Range; readonly traits: Traits }
  readonly table?: string
  readonly children: readonly Entry[]
  readonly picksOne: boolean
}

function rangeUpTo(most: number): Check {
  const whole = is.integer(0, most)
  const isPair = (value: unknown): boolean =>
    Array.isArray(value) && value.length === 2 && value.every(whole.test) && value[0] <= value[1]
  return is.either(whole, { expected: '[least, most] of those', test: isPair })
}

const ENTRIES: Check = { expected: 'a list of entries', test: Array.isArray }
const KINDS = ['item', 'table', 'allOf', 'oneOf', 'nothing'] as const
const NO_TRAITS: Traits = Object.freeze({})

const CHECKS: Checks<LootEntry> = {
  item: is.tag,
  count: rangeUpTo(1e9),
  traits: is.object,
  table: is.tag,
  allOf: ENTRIES,
  oneOf: ENTRIES,
  nothing: is.oneOf(true),
  weight: is.between(0, 1e12),
  conditions: is.parts,
  chance: is.between(0, 1),
  rolls: rangeUpTo(10_000),
}

/** Throws for a bad entry, with its `path`. `given` is frozen JSON. */
export function parseEntry(world: World, path: string, given: LootEntry, isChoice = false): Entry {
  checkEntry(world, `defineLoot: ${path}`, given, isChoice)
  const { item, traits = NO_TRAITS, table, weight = 1, conditions = [], chance = 1 } = given
  const picksOne = given.oneOf !== undefined
  const children = (given.oneOf ?? given.allOf ?? []).map((child, index) =>
    parseEntry(world, `${path}.${picksOne ? 'oneOf' : 'allOf'}[${index}]`, child, picksOne),
  )
  const drop = item === undefined ? undefined : { item, count: toRange(given.count), traits }
  return { weight, conditions, chance, rolls: toRange(given.rolls), drop, table, children, picksOne }
}

function checkEntry(world: World, call: string, entry: LootEntry, isChoice: boolean): void {
  checkValue(call, 'the entry', entry, is.object)
  checkOptions(call, entry, CHECKS)
  const kinds = KINDS.filter((kind) => entry[kind] !== undefined)
  if (kinds.length !== 1)
    throw new Error(`${call}: an entry must have one of ${KINDS.join(', ')}, got ${kinds.join(' and ') || 'none'}`)
  if (entry.weight !== undefined && !isChoice) throw new Error(`${call}: weight is only for the entries of a oneOf`)
  const { item, count, traits } = entry
  if (item === undefined && (count ?? traits) !== undefined)
    throw new Error(`${call}: count and traits are only for an item; rolls repeats any entry`)
  if (item !== undefined && !getItemDefinition(world, item))
    throw new Error(`${call}: no item "${item}" is defined: call defineItem first`)
}

function toRange(given: number | readonly number[] = 1): Range {
  return typeof given === 'number' ? [given, given] : [given[0], given[1]]
}

export function totalWeight(entries: readonly Entry[]): number {
  return entries.reduce((sum, { weight }) => sum + weight, 0)
}
