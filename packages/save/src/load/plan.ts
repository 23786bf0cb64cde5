import type { Engine, StoredTable } from '@bitplay/core/engine'
import type { AuditedSave } from './audit.ts'
import { fitsSetUp, keepsSetUp } from './match.ts'
import type { Rows } from './rows.ts'
import { findGifts, findUpdates, type Update } from './set-up.ts'

/** How an audited save fits this world. Nothing has been set yet. */
export interface Plan extends AuditedSave {
  /** Seconds to add to each deadline. 0 for a save, which brings its clock along. */
  readonly deadlineShift: number
  readonly updates: readonly Update[]
  /** By table: the entities that load in place, and keep there what an update has given them. */
  readonly gifts: ReadonlyMap<StoredTable, ReadonlySet<number>>
  /** By table: the entities whose `setup` fields are loaded too, since `validate` refuses today's beside their state. */
  readonly misfits: ReadonlyMap<StoredTable, ReadonlySet<number>>
}

export function planLoad(engine: Engine, audited: AuditedSave): Plan {
  const { saved, tables, targets, report } = audited
  const updates = findUpdates(engine, saved, targets)
  const gifts = findGifts(tables.keys(), saved, updates)
  const misfits = new Map([...tables].map(([store, rows]) => [store, findMisfits(store, rows, targets)]))
  for (const [{ kind, name }, { size }] of gifts)
    if (kind === 'component') report.addAdapted('component', name, `Set-up now gives ${name}, which stays.`, size)
  for (const [{ name }, { size }] of misfits)
    if (size > 0)
      report.addAdapted('set-up', name, `Today's set-up of ${name} does not fit its state, so the save's stays.`, size)
  return { ...audited, deadlineShift: 0, updates, gifts, misfits }
}

function findMisfits(store: StoredTable, rows: Rows, targets: Uint32Array): Set<number> {
  const misfits = new Set<number>()
  if (!store.options.validate || !store.columns.some(({ field }) => field.setup)) return misfits
  rows.owners.forEach((entity, row) => {
    const target = targets[entity]
    if (keepsSetUp(store, target) && !fitsSetUp(store, rows.read(row), target)) misfits.add(target)
  })
  return misfits
}
