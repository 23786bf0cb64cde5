import { emit, getRows, getTime, tagName, write, type Payload } from '@bitplay/core'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { EffectPool } from '../components.ts'
import { EffectEnded } from '../events.ts'
import type { CombatState } from '../state.ts'
import { dosesOf, rankDoses } from './stacking.ts'

type Cause = Payload<typeof EffectEnded>['cause']

/** When an effect ticks next, whether or not it lasts that long. Never, if `edit` has left a number that is not finite. */
export function tickTime(Effect: EffectPool, row: number): number {
  const time = roundTime(Effect.startedAt[row] + Effect.nextTick[row] * Effect.interval[row])
  return Number.isFinite(time) ? time : Infinity
}

/** Whether an effect's tick or end has come. */
export function isDue(world: World, Effect: EffectPool, row: number): boolean {
  return wakeTime(Effect, row) <= getTime(world)
}

/** Makes the clock stop at an effect's next tick, or at its end. */
export function armEffect({ world, installed: { Effect } }: CombatState, row: number): void {
  write(world, row, Effect, { wakeAt: wakeTime(Effect, row) })
}

/** Ends a dose. If the effect has others, it goes on with those. */
export function endEffect(combat: CombatState, row: number, cause: Cause): void {
  const { world, effects } = combat
  const ended = { target: effects.ownerOf(row), effect: tagName(world, combat.installed.Effect.effect[row]), cause }
  const others = dosesOf(combat, ended.target, ended.effect).filter((other) => other !== row)
  if (others.length === 0) emit(world, EffectEnded, ended)
  effects.remove(row)
  rankDoses(combat, others)
}

/** Ends those of a body's effects that `chosen` accepts, and returns how many of them were acting. */
export function endEffects(combat: CombatState, body: number, cause: Cause, chosen: (row: number) => boolean): number {
  if (combat.effects.first(body) === 0) return 0
  const rows = getRows(combat.world, body, combat.installed.Effect).filter(chosen)
  const count = rows.filter((row) => combat.installed.Effect.dormant[row] === 0).length
  for (const row of rows) endEffect(combat, row, cause)
  return count
}

function wakeTime(Effect: EffectPool, row: number): number {
  return Math.min(tickTime(Effect, row), Effect.endsAt[row])
}
