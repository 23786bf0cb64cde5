import { addStatSource, getRows, tagName, type StatTerm } from '@bitplay/core'
import { follow, toStatTerm } from '@bitplay/core/plugin'
import { damageAfterEffect } from '@bitplay/rules'
import type { CombatState } from '../state.ts'

type TermsByStat = ReadonlyMap<string, readonly StatTerm[]>

const NO_TERMS: TermsByStat = new Map()

/** Makes effects a source of stats. */
export function provideEffectStats(combat: CombatState): void {
  const { world, effects, health } = combat
  const { Effect } = combat.installed
  // By a bearer's first row, since rows are dense and entities with effects are not.
  const known: (TermsByStat | undefined)[] = []
  follow(
    world,
    Effect,
    (row) => {
      while (known.length <= row) known.push(undefined)
      known[row] = known[effects.first(effects.ownerOf(row))] = undefined
    },
    { edits: true },
  )
  const listBorne = (eid: number, stat: string): readonly StatTerm[] | 0 => {
    const first = effects.first(eid) || effects.first(health.holderOf(eid))
    return (first !== 0 && (known[first] ??= collectTerms(combat, effects.ownerOf(first))).get(stat)) || 0
  }
  addStatSource(world, listBorne, { only: Effect })
}

function collectTerms({ world, installed: { Effect } }: CombatState, body: number): TermsByStat {
  const rows = getRows(world, body, Effect).filter((row) => Effect.stats[row] !== null && Effect.dormant[row] === 0)
  if (rows.length === 0) return NO_TERMS
  const terms = new Map<string, StatTerm[]>()
  for (const row of rows) {
    const stacks = Effect.stacks[row]
    for (const [stat, given] of Object.entries(Effect.stats[row]!)) {
      const { name, add, multiply } = toStatTerm(tagName(world, Effect.effect[row]), given)
      const term = { name, add: add * stacks, multiply: damageAfterEffect(1, multiply, stacks) }
      terms.set(stat, [...(terms.get(stat) ?? []), term])
    }
  }
  return terms
}
