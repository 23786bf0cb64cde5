import { emit, getRows, write, type Payload } from '@bitplay/core'
import { deleteRow } from '@bitplay/core/internal'
import { roundTime } from '@bitplay/rules'
import { EffectEnded } from '../events.ts'
import type { CombatState } from '../state.ts'

type Cause = Payload<typeof EffectEnded>['cause']

/** When an effect ticks next, whether or not it lasts that long. */
export function tickTime({ installed: { Effect } }: CombatState, row: number): number {
  return roundTime(Effect.startedAt[row] + Effect.nextTick[row] * Effect.interval[row])
}

export function isDue(combat: CombatState, row: number): boolean {
  return combat.effectStore.has[row] === 1 && wakeTime(combat, row) <= combat.core.clock.time
}

/** The bearer of a row that changes damage dealt or taken, or 0. */
export function modifiedBy({ installed: { Effect }, effectStore }: CombatState, row: number): number {
  const modifies = effectStore.has[row] === 1 && (Effect.dealt[row] !== 1 || Effect.taken[row] !== 1)
  return modifies ? effectStore.ownerOf(row) : 0
}

/** Makes the clock stop at an effect's next tick, or at its end. */
export function armEffect(combat: CombatState, row: number): void {
  write(combat.core.world, row, combat.installed.Effect, { wakeAt: wakeTime(combat, row) })
}

export function endEffect(combat: CombatState, row: number, cause: Cause): void {
  const { core, effectStore, installed } = combat
  const effect = core.tags.names[installed.Effect.effect[row]]
  emit(core.world, EffectEnded, { target: effectStore.ownerOf(row), effect, cause })
  deleteRow(effectStore, row)
}

/** Ends those of a body's effects that `chosen` accepts, and returns how many. */
export function endEffects(combat: CombatState, body: number, cause: Cause, chosen: (row: number) => boolean): number {
  if (combat.effectLists.firstOf(body) === 0) return 0
  const rows = getRows(combat.core.world, body, combat.installed.Effect).filter(chosen)
  for (const row of rows) endEffect(combat, row, cause)
  return rows.length
}

function wakeTime(combat: CombatState, row: number): number {
  return Math.min(tickTime(combat, row), combat.installed.Effect.endsAt[row])
}
