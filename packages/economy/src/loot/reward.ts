import { defineReward, OK, type Part } from '@bitplay/core'
import { checkValue, is } from '@bitplay/core/plugin'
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
  defineReward<{ table: string }>(state.world, 'lootReward', (who, { table }, target) => {
    const loot = planRoll(state, table, who, {}, target)
    if (!loot.ok) return loot
    afterAction(state.world, who, () => deliverLoot(state, loot, who))
    return OK
  })
}
