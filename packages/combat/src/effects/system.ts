import { touch } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { armEffect, endEffect, isDue, tickTime } from './rows.ts'
import { restoreHealth } from '../health/health.ts'
import { dealHit } from '../damage/pipeline.ts'
import { combatState, type CombatState } from '../state.ts'

/**
 * Ticks and ends the effects that are due, oldest bearer first. The clock also runs it at the very time of each tick,
 * so one long step gives what many short ones do. Its place in the step serves the `immediate` ticks.
 */
export function effectSystem(world: World): void {
  const combat = combatState(world)
  if (combat.dueEffects.size > 0 && combat.core.authority) advanceDue(combat)
}

function advanceDue(combat: CombatState): void {
  const { core, dueEffects, effectLists: lists } = combat
  const rows = dueEffects.toArray().sort((a, b) => {
    const byBearer = core.serials[lists.ownerOf(a)] - core.serials[lists.ownerOf(b)]
    return byBearer || (lists.precedes(a, b) ? -1 : 1)
  })
  core.queue.batch(() => {
    // An earlier tick may have killed the bearer, and so ended the row.
    for (const row of rows) if (isDue(combat, row)) advance(combat, row)
  })
}

function advance(combat: CombatState, row: number): void {
  const { Effect } = combat.installed
  if (tickTime(combat, row) <= Effect.endsAt[row]) {
    touch(combat.effectStore, row)
    Effect.nextTick[row]++
    // Ahead of the tick, which may end the row.
    if (Effect.endsAt[row] > combat.core.clock.time) armEffect(combat, row)
    tick(combat, row)
  }
  const hasRunOut = isDue(combat, row) && tickTime(combat, row) > Effect.endsAt[row]
  if (hasRunOut) endEffect(combat, row, 'expired')
}

function tick(combat: CombatState, row: number): void {
  const { hit, installed } = combat
  const { Effect } = installed
  const bearer = combat.effectLists.ownerOf(row)
  if (combat.Health.dead[bearer] === 1) return
  restoreHealth(combat, bearer, Effect.healing[row] * Effect.stacks[row])
  if (Effect.damage[row] === 0) return
  hit.target = bearer
  hit.amount = Math.min(Effect.damage[row] * Effect.stacks[row], Number.MAX_VALUE)
  hit.type = Effect.type[row]
  hit.source = Effect.source[row]
  hit.attacker = Effect.attacker[row]
  hit.team = Effect.team[row]
  hit.playerId = Effect.playerId[row]
  hit.direction = undefined
  dealHit(combat, hit)
}
