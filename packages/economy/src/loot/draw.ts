import { random, randomInt } from '@bitplay/core'
import type { World } from 'bitecs'
import { sumAmounts, type ItemAmount } from '../holdings.ts'
import { totalWeight, type Entry, type Range } from './entries.ts'

type Counts = Map<NonNullable<Entry['drop']>, number>

/** Rolls resolved entries with the world's random numbers. What is certain draws none. */
export function drawLoot(world: World, entries: readonly Entry[]): ItemAmount[] {
  const counts: Counts = new Map()
  for (const entry of entries) draw(world, entry, counts)
  return sumAmounts(Array.from(counts, ([{ item, traits }, count]) => ({ item, count, traits })))
}

function draw(world: World, { chance, rolls, drop, children, picksOne }: Entry, counts: Counts): void {
  if (chance < 1 && random(world) >= chance) return
  for (let left = drawFrom(world, rolls); left > 0; left--) {
    if (drop) counts.set(drop, (counts.get(drop) ?? 0) + drawFrom(world, drop.count))
    else if (picksOne && children.length > 1) draw(world, pick(world, children), counts)
    else for (const child of children) draw(world, child, counts)
  }
}

function drawFrom(world: World, [least, most]: Range): number {
  return least === most ? least : least + randomInt(world, most - least + 1)
}

function pick(world: World, choices: readonly Entry[]): Entry {
  let left = random(world) * totalWeight(choices)
  // Rounding may leave a little over.
  return choices.find(({ weight }) => (left -= weight) < 0) ?? choices[choices.length - 1]
}
