// Each application of an effect is a dose. Doses that do not merge have a row each.

import { getRows, read, tagName, write } from '@bitplay/core'
import { toStatTerm } from '@bitplay/core/plugin'
import { effectStrength } from '@bitplay/rules'
import { STACKINGS } from '../components.ts'
import { creditOf } from '../credit/sources.ts'
import type { CombatState } from '../state.ts'
import type { EffectOptions } from './actions.ts'

const STRONGEST = STACKINGS.indexOf('strongest')

type Amounts = Pick<EffectOptions, 'damage' | 'healing' | 'interval' | 'dealt' | 'taken'> & {
  readonly stats?: EffectOptions['stats'] | null
}

/** The rows of one effect on a body, oldest first. */
export function dosesOf({ world, installed: { Effect } }: CombatState, body: number, effect: string): number[] {
  return getRows(world, body, Effect).filter((row) => tagName(world, Effect.effect[row]) === effect)
}

/** The row that a new dose merges with, or 0. */
export function findDose(combat: CombatState, body: number, options: EffectOptions): number {
  const { effect, stacking = 'replace', source = 0 } = options
  const doses = dosesOf(combat, body, effect)
  if (stacking === 'replace') return doses[0] ?? 0
  if (stacking === 'strongest') return doses.find((row) => strengthAt(combat, row) === strengthOf(options)) ?? 0
  // By whoever stands behind it, so that two darts of one player count as one source.
  const { attacker, playerId } = creditOf(combat, source)
  const { Effect } = combat.installed
  const isOwn = (row: number): boolean =>
    Effect.playerId[row] === playerId && (playerId !== 0 || Effect.attacker[row] === attacker)
  return doses.find(isOwn) ?? 0
}

/** Removes the doses that stack in another way than this one, and those that it outlasts at a greater strength. */
export function dropRivals(combat: CombatState, row: number): void {
  const { world, effects } = combat
  const { Effect } = combat.installed
  const stacking = Effect.stacking[row]
  const isOutdone = (other: number): boolean =>
    Effect.endsAt[other] <= Effect.endsAt[row] && strengthAt(combat, other) < strengthAt(combat, row)
  for (const other of dosesOf(combat, effects.ownerOf(row), tagName(world, Effect.effect[row]))) {
    if (Effect.stacking[other] !== stacking || (stacking === STRONGEST && isOutdone(other))) effects.remove(other)
  }
}

/** Holds back all doses but the strongest, if that is how they stack. */
export function rankDoses(combat: CombatState, doses: readonly number[]): void {
  const { Effect } = combat.installed
  const strengths = doses.map((row) => (Effect.stacking[row] === STRONGEST ? strengthAt(combat, row) : 0))
  const greatest = strengths.reduce((a, b) => Math.max(a, b), 0)
  doses.forEach((row, i) => {
    const dormant = strengths[i] < greatest
    if (Effect.dormant[row] !== +dormant) write(combat.world, row, Effect, { dormant })
  })
}

function strengthAt({ world, installed }: CombatState, row: number): number {
  return strengthOf(read(world, row, installed.Effect))
}

function strengthOf({ damage = 0, healing = 0, interval = 1, dealt = 1, taken = 1, stats }: Amounts): number {
  const changes = [{ multiply: dealt }, { multiply: taken }, ...Object.values(stats ?? {})]
  return effectStrength({ damage, healing, interval, changes: changes.map((change) => toStatTerm('', change)) })
}
