import { addStatSource, type StatTerm } from '@bitplay/core'
import { checkOptions, checkValue, is, show, STAT_MODIFIERS, type Checks } from '@bitplay/core/plugin'
import { isTag, matchesTag } from '@bitplay/rules'
import type { World } from 'bitecs'
import { COUNT, SIZE, TAGS, TRAITS, WEIGHT } from '../checks.ts'
import { toLayout } from '../containers/options.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import type { Catalogue, ItemDefinition, ItemOptions } from './catalogue.ts'

const ITEM_CHECKS: Checks<ItemOptions> = {
  name: is.name,
  maxStack: COUNT,
  weight: WEIGHT,
  tags: TAGS,
  stats: STAT_MODIFIERS,
  size: SIZE,
  holds: is.object,
  data: TRAITS,
  formerly: TAGS,
}

/** Defines a kind of item, once for a world and alike on every machine. Its id is a tag, such as `key.cellar`. */
export function defineItem(world: World, item: string, options: ItemOptions = {}): void {
  const state = inventoryState(world)
  const { items } = state
  checkValue('defineItem', 'the item', item, is.tag)
  checkOptions('defineItem', options, ITEM_CHECKS)
  if (items.find(item)) throw new Error(`defineItem: this world has the item ${show(item)} already`)
  checkFormerIds(items, item, options.formerly ?? [])
  if (options.holds) toLayout('defineItem: holds', options.holds)
  if (options.holds && (options.maxStack ?? 1) > 1)
    throw new Error(`defineItem: an item that holds others does not stack, but maxStack is ${options.maxStack}`)
  items.define(item, options)
  state.nesting.forgetTotals()
  if (items.named(item).stats.size > 0) provideStats(state)
}

/** A save names items by id alone, so each id must mean one item. */
function checkFormerIds(items: Catalogue, item: string, formerly: readonly string[]): void {
  const taken = [item, ...formerly].find((id) => items.successorOf(id) !== undefined)
  if (taken !== undefined)
    throw new Error(`defineItem: ${show(taken)} is a former id of ${show(items.successorOf(taken))} already`)
  const inUse = formerly.find((id) => id === item || items.find(id))
  if (inUse !== undefined) throw new Error(`defineItem: formerly names ${show(inUse)}, which is an item's id today`)
}

/** Combat asks the source on every hit on a wearer, so a world whose items have no stats adds none. */
function provideStats(state: InventoryState): void {
  if (state.givesStats) return
  state.givesStats = true
  const { world, items, wearers, equipped, Equipped } = state
  const listWorn = (eid: number, stat: string): readonly StatTerm[] | 0 => {
    let terms: readonly StatTerm[] | undefined
    for (let row = equipped.first(wearers.holderOf(eid)); row !== 0; row = equipped.next(row)) {
      const own = items.at(Equipped.item[row]).stats.get(stat)
      if (own) terms = terms ? [...terms, ...own] : own
    }
    return terms ?? 0
  }
  addStatSource(world, listWorn, { only: Equipped })
}

/** What `defineItem` was given for an item, frozen, or `undefined` if the item is not defined. */
export function getItemDefinition(world: World, item: string): ItemDefinition | undefined {
  return inventoryState(world).items.find(item)?.definition
}

/** The ids of the defined items, in the order they were defined, as a new array. */
export function getItemIds(world: World): string[] {
  return inventoryState(world).items.names()
}

/** Whether an item's id or one of its `tags` is this tag, or lies below it. An item that is not defined has only its id. */
export function itemMatchesTag(world: World, item: string, tag: string): boolean {
  const defined = inventoryState(world).items.find(item)
  return defined ? defined.answersTo.has(tag) : isTag(item) && isTag(tag) && matchesTag(item, tag)
}
