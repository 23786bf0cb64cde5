import type { SavedWorld } from '@bitplay/core/plugin'
import type { EconomyState } from '../state.ts'

/** A craft is found by its id, so the second of two with one id would never leave the queue, nor let it advance. */
export function auditCrafts({ Crafts }: EconomyState, saved: SavedWorld): string | undefined {
  const rows = saved.rows(Crafts)
  const seen = new Set<string>()
  for (let row = 0; row < rows.count; row++) {
    const [crafter, id] = [rows.owners[row], rows.get(row, 'id')]
    if (seen.has(`${crafter} ${id}`)) return `${saved.describe(crafter)} has two crafts with the id ${id}`
    seen.add(`${crafter} ${id}`)
  }
  return undefined
}
