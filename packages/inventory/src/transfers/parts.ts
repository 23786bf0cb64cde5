import { defineCondition, defineCost, defineReward, OK, type Part, type Refusal } from '@bitplay/core'
import { checkOptions, checkValue, is, refuseValue } from '@bitplay/core/plugin'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { COUNT, storedTraits, TRAITS } from '../checks.ts'
import { totalOf } from '../containers/contents.ts'
import { countItems } from '../containers/queries.ts'
import { missingTagged } from '../refusals.ts'
import { inventoryState } from '../state.ts'
import { giveItem } from './give.ts'
import { listSpendable, spend } from './remove.ts'

/** A condition: `who` carries at least `count` items that match the tag. */
export function hasItem(tag: string, count = 1): Part {
  checkAmount('hasItem', tag, count)
  return { type: 'hasItem', tag, count }
}

/** A cost: `count` items that match the tag. They are spent in the order of `removeItem`. */
export function itemCost(tag: string, count = 1): Part {
  checkAmount('itemCost', tag, count)
  return { type: 'itemCost', tag, count }
}

/** A reward: `count` of an item, with `traits` (default none). If they do not all fit, the exchange is refused. */
export function itemReward(item: string, count = 1, options: { traits?: Traits } = {}): Part {
  checkAmount('itemReward', item, count)
  checkOptions('itemReward', options, { traits: TRAITS })
  return { type: 'itemReward', item, count, ...(options.traits && { traits: storedTraits(options.traits) }) }
}

function checkAmount(call: string, tag: string, count: number): void {
  checkValue(call, 'the tag', tag, is.tag)
  checkValue(call, 'the count', count, COUNT)
}

/** What a part should hold. It may come from a level or a save, so the handlers check it. */
interface Amount {
  readonly tag: string
  readonly count?: number
}

function refuseAmount(tag: string, count: number): Refusal | undefined {
  return refuseValue('tag', tag, is.tag) ?? refuseValue('count', count, COUNT)
}

export function defineItemParts(world: World): void {
  const state = inventoryState(world)
  const { items, inventories } = state
  defineCondition<Amount>(world, 'hasItem', (who, { tag: given, count = 1 }) => {
    const tag = items.currentTag(given)
    const refusal = refuseAmount(tag, count)
    return refusal ?? (countItems(world, who, tag) >= count || missingTagged(state, tag, count))
  })
  defineCost<Amount>(world, 'itemCost', (who, { tag: given, count = 1 }) => {
    const tag = items.currentTag(given)
    const refusal = refuseAmount(tag, count)
    if (refusal) return refusal
    const stacks = listSpendable(state, inventories.holderOf(who), ({ answersTo }) => answersTo.has(tag))
    if (totalOf(stacks) < count) return missingTagged(state, tag, count)
    spend(state, stacks, count)
    return OK
  })
  defineReward<{ item: string; count?: number; traits?: Traits }>(world, 'itemReward', (who, { item, count, traits }) =>
    giveItem(world, who, items.successorOf(item) ?? item, count, { traits }),
  )
}
