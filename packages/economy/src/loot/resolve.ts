import { checkExchange, refuse, type Refusal, type Result } from '@bitplay/core'
import { is, refuseValue } from '@bitplay/core/plugin'
import { isBrokenCondition } from '@bitplay/rules'
import type { EconomyState } from '../state.ts'
import type { Entry } from './entries.ts'

/** A table for one looter: only the entries whose conditions hold, with the tables that they name as their children. */
export interface ResolvedLoot {
  readonly table: string
  readonly who: number
  /** The table's own entry, or none if its conditions fail. */
  readonly entries: readonly Entry[]
}

/**
 * Settles all that is not chance, so that no refusal depends on the roll. Conditions are asked about `who`, with
 * `target`. If `who` is 0 none holds, and if it is `undefined` all do.
 */
export function resolveLoot(
  { world, loot }: EconomyState,
  table: string,
  who: number | undefined,
  target: number,
): Result<ResolvedLoot> {
  const resolved = new Map<string, Entry[]>()
  let refusal: Refusal | undefined = refuseValue('the table', table, is.tag)
  if (refusal) return refusal

  function holds({ conditions }: Entry): boolean {
    if (conditions.length === 0 || who === undefined) return true
    const answer = checkExchange(world, who, { conditions }, target)
    if (!answer.ok && isBrokenCondition(answer)) refusal ??= answer
    return answer.ok
  }
  function resolve(entry: Entry): Entry[] {
    if (entry.weight === 0 || !holds(entry)) return []
    const children = entry.table === undefined ? entry.children.flatMap(resolve) : resolveTable(entry.table)
    return [{ ...entry, children }]
  }
  function resolveTable(id: string): Entry[] {
    const entry = loot.entries.get(id)
    if (!entry) refusal ??= refuse('economy.unknown-loot', `No loot table "${id}" is defined: call defineLoot first.`)
    else if (!resolved.has(id)) resolved.set(id, resolve(entry))
    return resolved.get(id) ?? []
  }

  const entries = resolveTable(table)
  return refusal ?? { ok: true, table, who: who ?? 0, entries }
}
