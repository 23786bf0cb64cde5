import { getEquipment, getHolder, getStacks, type Traits } from '@bitplay/inventory'
import type { World } from 'bitecs'

/** So many items of one kind. */
export interface ItemAmount {
  /** The item's id. */
  readonly item: string
  /** At least 1. */
  readonly count: number
  /** `{}` for none. */
  readonly traits: Traits
}

/** A stack, wherever it is held. */
export interface HeldStack extends ItemAmount {
  readonly id: number
  readonly contents?: number
}

/** What `who` carries and wears, without looking inside containers. */
export function stacksOn(world: World, who: number): HeldStack[] {
  return [...getStacks(world, who), ...getEquipment(world, who).map((worn) => ({ ...worn, count: 1 }))]
}

/** `stacksOn`, and the stacks inside each container that `opens`. */
export function stacksWithin(
  world: World,
  who: number,
  opens: (container: HeldStack) => boolean = () => true,
): HeldStack[] {
  return stacksOn(world, who).flatMap((stack) =>
    stack.contents && opens(stack) ? [stack, ...stacksWithin(world, stack.contents, opens)] : stack,
  )
}

/** Whoever has the container that this is the contents of, through any others. Anything else is its own. */
export function outermostHolder(world: World, eid: number): number {
  const holder = getHolder(world, eid)
  return holder === 0 ? eid : outermostHolder(world, holder)
}

/** Sums the counts of equal items and traits, and leaves out sums below 1. */
export function sumAmounts(amounts: Iterable<ItemAmount>): ItemAmount[] {
  const sums = new Map<string, ItemAmount>()
  for (const { item, count, traits } of amounts) {
    // Stored traits have sorted keys, so equal ones have equal text.
    const key = item + JSON.stringify(traits)
    sums.set(key, { item, count: count + (sums.get(key)?.count ?? 0), traits })
  }
  return [...sums.values()].filter(({ count }) => count > 0)
}
