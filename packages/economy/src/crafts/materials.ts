import { runExchange, type Part, type Result } from '@bitplay/core'
import { giveItem } from '@bitplay/inventory'
import { createEscrow } from '../escrow.ts'
import { stacksWithin, sumAmounts } from '../holdings.ts'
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
    const after = stacksWithin(world, who).map((stack) => ({ ...stack, count: -stack.count }))
    for (const { item, count, traits } of sumAmounts([...before, ...after])) {
      materials ||= createEscrow(state, crafter)
      const kept = giveItem(world, materials, item, count, { traits })
      if (!kept.ok) return kept
    }
  }
  return { ok: true, materials }
}
