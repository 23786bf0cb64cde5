import { detach, write, type Values } from '@bitplay/core'
import { EXCHANGE_CHECKS, findFault, is, type SavedWorld } from '@bitplay/core/internal'
import { joinSaves } from '@bitplay/core/plugin'
import type { INTERACTABLE } from './components.ts'
import type { InteractionState } from './state.ts'

const DATA_CHECKS = { ...EXCHANGE_CHECKS, text: is.string }

export function validateInteractable(row: Values<typeof INTERACTABLE>): string | undefined {
  const { text, conditions, costs, rewards } = row
  return findFault({ text, conditions, costs, rewards }, DATA_CHECKS)
}

export function takePartInSaves(state: InteractionState): void {
  joinSaves(state.core.world, {
    audit: (saved) => auditHolds(state, saved),
    afterLoad: ({ kept }) => kept.forEach((eid) => forgetStamps(state, eid)),
  })
}

function auditHolds({ installed }: InteractionState, saved: SavedWorld): string | undefined {
  const holds = saved.rows(installed.Hold)
  for (let row = 0; row < holds.count; row++) {
    const endsAt = holds.get(row, 'endsAt')
    if (endsAt === Infinity || endsAt < holds.get(row, 'startedAt'))
      return `the hold of ${saved.describe(holds.owners[row])} must end after it began`
  }
  return undefined
}

/** The stamps of an entity that the save did not know were read from a clock that is gone. */
function forgetStamps({ core, store, holdStore, installed }: InteractionState, eid: number): void {
  if (store.has[eid] === 1) write(core.world, eid, installed.Interactable, { readyAt: 0 })
  if (holdStore.has[eid] === 1) detach(core.world, eid, installed.Hold)
}
