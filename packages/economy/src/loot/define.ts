import { checkValue, freezeJson, is } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { economyState } from '../state.ts'
import { parseEntry, type Entry, type LootEntry } from './entries.ts'
import { checkSizes } from './size.ts'

/** A world's loot tables, by id. */
export interface LootTables {
  readonly entries: Map<string, Entry>
  /** The tables that name this one, which need not be defined yet. */
  readonly includers: Map<string, Set<string>>
}

/**
 * Defines a loot table, once for a world and alike on every machine. Its id is a tag. It throws if this or an earlier
 * table would then include itself, or be too large to roll.
 */
export function defineLoot(world: World, id: string, table: LootEntry): void {
  const { entries, includers } = economyState(world).loot
  checkValue('defineLoot', 'the id', id, is.tag)
  if (entries.has(id)) throw new Error(`defineLoot: this world has the table "${id}" already`)
  const entry = parseEntry(world, id, freezeJson(table, `defineLoot: ${id}`))
  const affected = new Set([id])
  // Iterating a set also visits what is added meanwhile.
  for (const each of affected) includers.get(each)?.forEach((includer) => affected.add(includer))
  checkSizes(affected, (name) => (name === id ? entry : entries.get(name)))
  entries.set(id, entry)
  for (const name of tablesIn(entry)) includers.set(name, (includers.get(name) ?? new Set<string>()).add(id))
}

function tablesIn({ table, children }: Entry): string[] {
  return table === undefined ? children.flatMap(tablesIn) : [table]
}
