import { batch, getSerial, getTime } from '@bitplay/core'
import { isAuthority } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { borrowHit } from '../damage/hit.ts'
import { dealHit } from '../damage/pipeline.ts'
import { restoreHealth } from '../health/health.ts'
import { combatState, type CombatState } from '../state.ts'
import { armEffect, endEffect, isDue, tickTime } from './rows.ts'

/**
 * Ticks and ends the effects that are due, oldest bearer first. The clock also runs it at the very time of each tick,
 * so one long step gives what many short ones do. Its place in the step serves the `immediate` ticks.
 */
export function effectSystem(world: World): void {
  const combat = combatState(world)
  if (combat.dueEffects.size > 0 && isAuthority(world)) advanceDue(combat)
}

function advanceDue(combat: CombatState): void {
  const { world, dueEffects, effects } = combat
  const rows = dueEffects.toArray().sort((a, b) => {
    const byBearer = getSerial(world, effects.ownerOf(a)) - getSerial(world, effects.ownerOf(b))
    return byBearer || (effects.precedes(a, b) ? -1 : 1)
  })
  // Taken first, or a dose would also tick at the moment at which a stronger one ticks for the last time.
  const acts = rows.map((row) => combat.installed.Effect.dormant[row] === 0)
  batch(world, () => rows.forEach((row, i) => isStillDue(combat, row) && advance(combat, row, acts[i])))
}

/** A tick may have killed the bearer, and so ended the row. */
function isStillDue({ world, effects, installed }: CombatState, row: number): boolean {
  return effects.has(row) && isDue(world, installed.Effect, row)
}

function advance(combat: CombatState, row: number, acts: boolean): void {
  const { Effect } = combat.installed
  if (tickTime(Effect, row) <= Effect.endsAt[row]) {
    combat.effects.edit(row)
    Effect.nextTick[row]++
    // Ahead of the tick, which may end the row.
    if (Effect.endsAt[row] > getTime(combat.world)) armEffect(combat, row)
    if (acts) tick(combat, row)
  }
  const hasRunOut = isStillDue(combat, row) && tickTime(Effect, row) > Effect.endsAt[row]
  if (hasRunOut) endEffect(combat, row, 'expired')
}

function tick(combat: CombatState, row: number): void {
  const { Effect } = combat.installed
  const bearer = combat.effects.ownerOf(row)
  if (combat.Health.dead[bearer] === 1) return
  restoreHealth(combat, bearer, Effect.healing[row] * Effect.stacks[row])
  if (!(Effect.damage[row] > 0)) return
  const hit = borrowHit(combat)
  hit.target = bearer
  hit.amount = Math.min(Effect.damage[row] * Effect.stacks[row], Number.MAX_VALUE)
  hit.type = Effect.type[row]
  hit.part = 0
  hit.source = Effect.source[row]
  hit.attacker = Effect.attacker[row]
  hit.team = Effect.team[row]
  hit.playerId = Effect.playerId[row]
  hit.direction = undefined
  dealHit(combat, hit)
  combat.spareHit = hit
}
