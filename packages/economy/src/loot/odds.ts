import { checkEntity, checkOptions } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { economyState } from '../state.ts'
import { totalWeight, type Entry, type Range } from './entries.ts'
import { resolveLoot } from './resolve.ts'
import { LOOT_CHECKS, type LootOptions } from './roll.ts'

/** What one roll of a table gives of an item, whatever its traits. */
export interface LootOdds {
  /** The item's id. */
  readonly item: string
  /** The probability of at least one. */
  readonly chance: number
  /** How many on average, over all rolls. */
  readonly mean: number
}

type Known = Map<Entry, LootOdds[]>

/**
 * The exact odds of each item that a table can give, in the order in which it names them. Without `who`, all conditions
 * count as met. It draws no random number, and throws where `rollLoot` would refuse the table.
 */
export function getLootOdds(world: World, id: string, options: LootOptions = {}): LootOdds[] {
  const state = economyState(world)
  checkOptions('getLootOdds', options, LOOT_CHECKS)
  if (options.who) checkEntity(world, 'getLootOdds', options.who)
  const loot = resolveLoot(state, id, options.who, 0)
  if (!loot.ok) throw new Error(`getLootOdds: ${loot.message}`)
  return loot.entries.flatMap((entry) => oddsOf(entry, new Map())).filter(({ chance }) => chance > 0)
}

/** `known` keeps a table that many entries name from being worked out for each. */
function oddsOf(entry: Entry, known: Known): LootOdds[] {
  const odds =
    known.get(entry) ??
    oddsOfOneRoll(entry, known).map(({ item, chance, mean }) => ({
      item,
      chance: entry.chance * chanceInRolls(chance, entry.rolls),
      mean: entry.chance * mean * middleOf(entry.rolls),
    }))
  known.set(entry, odds)
  return odds
}

function oddsOfOneRoll({ drop, children, picksOne }: Entry, known: Known): LootOdds[] {
  if (drop) {
    const [least, most] = drop.count
    return [{ item: drop.item, chance: least > 0 ? 1 : most / (most + 1), mean: middleOf(drop.count) }]
  }
  const sums = new Map<string, LootOdds>()
  const total = totalWeight(children)
  for (const child of children) {
    const share = picksOne ? child.weight / total : 1
    for (const { item, chance, mean } of oddsOf(child, known)) {
      const sum = sums.get(item) ?? { chance: 0, mean: 0 }
      const joined = picksOne ? sum.chance + share * chance : either(sum.chance, chance)
      sums.set(item, { item, chance: Math.min(joined, 1), mean: sum.mean + share * mean })
    }
  }
  return [...sums.values()]
}

/** The chance of at least one success, averaged over each number of rolls. */
function chanceInRolls(chance: number, [least, most]: Range): number {
  let sum = 0
  for (let rolls = 1, any = chance; rolls <= most; rolls++, any = either(any, chance)) if (rolls >= least) sum += any
  return sum / (most - least + 1)
}

/** Of two independent events. Unlike `1 - (1 - a) * (1 - b)`, it keeps the digits of a small chance. */
function either(a: number, b: number): number {
  return a + b * (1 - a)
}

function middleOf([least, most]: Range): number {
  return (least + most) / 2
}
