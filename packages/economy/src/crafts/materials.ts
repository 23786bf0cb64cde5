import { runExchange, type Part, type Result } from '@bitplay/core'
import { giveItem, itemMatchesTag } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { createEscrow } from '../escrow.ts'
import { stacksWithin, sumAmounts, type HeldStack, type ItemAmount } from '../holdings.ts'
import type { EconomyState } from '../state.ts'

/**
 * Takes costs in turn, and keeps what each `itemCost` took in a new escrow. Other costs are not watched: one that wears
 * a tool down or moves items elsewhere would look like a spending, and a cancel would then double them.
 */
export function takeCosts(
  state: EconomyState,
  who: number,
  crafter: number,
  costs: readonly Part[],
  station: number,
): Result<{ materials: number }> {
  const { world } = state
  let materials = 0
  for (const cost of costs) {
    const before = cost.type === 'itemCost' ? stacksWithin(world, who) : undefined
    const paid = runExchange(world, who, { costs: [cost] }, station)
    if (!paid.ok) return paid
    if (!before) continue
    for (const { item, count, traits } of findSpent(world, cost, before, stacksWithin(world, who))) {
      materials ||= createEscrow(state, crafter)
      const kept = giveItem(world, materials, item, count, { traits })
      if (!kept.ok) return kept
    }
  }
  return { ok: true, materials }
}

/** What an `itemCost` took. A reaction may have changed or moved other items meanwhile, which a cancel must not double. */
function findSpent(world: World, cost: Part, before: HeldStack[], after: HeldStack[]): ItemAmount[] {
  const { tag, count: price = 1 } = cost as Part & { tag: string; count?: number }
  const oldTraits = new Map(before.map(({ id, traits }) => [id, traits]))
  const still = after.map(({ id, item, count, traits }) => ({
    item,
    count: -count,
    traits: oldTraits.get(id) ?? traits,
  }))
  // Not a filter, since the tag may be an item's former id.
  const rank = ({ item }: ItemAmount): number => (itemMatchesTag(world, item, tag) ? 0 : 1)
  let left = price
  return sumAmounts([...before, ...still])
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((gone) => {
      const count = Math.min(gone.count, left)
      left -= count
      return count > 0 ? { ...gone, count } : []
    })
}
