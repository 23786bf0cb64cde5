import { defineCondition, defineCost, defineReward, OK, type Part, type Refusal } from '@bitplay/core'
import { badArgument, checkOptions, checkValue, is, resolveWho } from '@bitplay/core/internal'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { COUNT, isCount, storedTraits, TRAITS } from '../checks.ts'
import { giveItem } from './give.ts'
import { countTagged } from '../containers/reading.ts'
import { badCount, missingTagged } from '../refusals.ts'
import { inventoryState } from '../state.ts'
import { holds, surveyTagged } from '../survey.ts'
import { removeFirst } from '../containers/writing.ts'

/** A condition: `who` carries at least `count` items that match the tag. */
export function hasItem(tag: string, count = 1): Part {
  checkAmount('hasItem', tag, count)
  return { type: 'hasItem', tag, count }
}

/** A cost: `count` items that match the tag. The first in slot order are spent. */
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

function findAmountFault(tag: string, count: number): Refusal | undefined {
  if (!is.tag.test(tag)) return badArgument('tag', is.tag.expected, tag)
  return isCount(count) ? undefined : badCount(count)
}

export function defineItemParts(world: World): void {
  const state = inventoryState(world)
  defineCondition<Amount>(world, 'hasItem', (who, { tag, count = 1 }) => {
    const fault = findAmountFault(tag, count)
    return fault ?? (countTagged(state, resolveWho(state.store, who), tag) >= count || missingTagged(state, tag, count))
  })
  defineCost<Amount>(world, 'itemCost', (who, { tag, count = 1 }) => {
    const fault = findAmountFault(tag, count)
    if (fault) return fault
    const holder = resolveWho(state.store, who)
    const source = surveyTagged(state, holder, tag)
    if (!holds(state, source, count)) return missingTagged(state, tag, count)
    removeFirst(state, source, count)
    return OK
  })
  defineReward<{ item: string; count?: number; traits?: Traits }>(world, 'itemReward', (who, { item, count, traits }) =>
    giveItem(world, who, item, count, { traits }),
  )
}
