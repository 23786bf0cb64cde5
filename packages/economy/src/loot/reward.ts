import { defineReward, OK, type Part } from '@bitplay/core'
import { checkValue, is, joinSaves } from '@bitplay/core/plugin'
import { afterAction } from '../after-action.ts'
import type { EconomyState } from '../state.ts'
import { deliverLoot, planRoll } from './roll.ts'

/**
 * A reward: one roll of a table, as by `rollLoot`. It is rolled once the outermost action has gone through, before its
 * listeners, so no check, prompt or refusal depends on what comes up.
 */
export function lootReward(id: string): Part {
  checkValue('lootReward', 'the table', id, is.tag)
  return { type: 'lootReward', table: id }
}

export function defineLootReward(state: EconomyState): void {
  const owed = new Set<() => void>()
  // A save or an export that is made before the roll holds the price, so it must hold the loot too.
  joinSaves(state.world, { beforeSave: () => owed.forEach((roll) => roll()) })
  defineReward<{ table: string }>(state.world, 'lootReward', (who, { table }, target) => {
    const loot = planRoll(state, table, who, {}, target)
    if (!loot.ok) return loot
    afterAction(state.world, who, () => deliverLoot(state, loot, who), owed)
    return OK
  })
}
