// A world remembers the latest export of each player. A save has these numbers as a table, and only if there are any.

import { data, type Fields } from '@bitplay/core'
import type { Engine } from '@bitplay/core/engine'
import { checked, is, type SavedRows } from '@bitplay/core/plugin'
import type { Dictionary } from '../capture/dictionary.ts'
import { columnOf, type ImageTable } from '../image.ts'

type Entry = [playerId: string, number: number]

export const EXPORT_NUMBER = is.integer(1, 0x10_0000_0000_0000)

/** The table's name. */
export const EXPORT_NUMBERS = 'core.export-numbers'

const ENTRIES = is.listOf({
  expected: "a player's id with a number",
  test: (entry) => Array.isArray(entry) && entry.length === 2 && is.name.test(entry[0]) && EXPORT_NUMBER.test(entry[1]),
})

export const EXPORT_NUMBERS_FIELDS: Fields = { latest: checked(data<readonly Entry[]>([]), ENTRIES) }

export function takeExportNumbers({ exportNumbers }: Engine, dictionary: Dictionary): ImageTable[] {
  if (exportNumbers.size === 0) return []
  const entries = [...exportNumbers].sort(([a], [b]) => (a < b ? -1 : 1))
  const columns = [columnOf('latest', 'data', Float64Array.of(dictionary.indexOfJson(entries)))]
  return [{ name: EXPORT_NUMBERS, kind: 'resource', version: 1, owners: Uint32Array.of(0), columns }]
}

/** The numbers go back with the rest of the world, which may then take again a player that it has just lost. */
export function restoreExportNumbers({ exportNumbers }: Engine, saved: SavedRows): void {
  exportNumbers.clear()
  if (saved.count > 0) for (const [id, number] of saved.get(0, 'latest') as Entry[]) exportNumbers.set(id, number)
}
