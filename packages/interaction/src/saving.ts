import { detach, write, type Values } from '@bitplay/core'
import { is, joinSaves, refuseOptions, type Loaded, type SavedWorld } from '@bitplay/core/plugin'
import type { INTERACTABLE } from './components.ts'
import type { InteractionState } from './state.ts'

const DATA_CHECKS = { conditions: is.parts, costs: is.parts, rewards: is.parts, text: is.string }

export function validateInteractable(row: Values<typeof INTERACTABLE>): string | undefined {
  const { text, conditions, costs, rewards } = row
  return refuseOptions({ text, conditions, costs, rewards }, DATA_CHECKS)?.message
}

export function addSaveHooks(state: InteractionState): void {
  joinSaves(state.world, {
    audit: (saved) => auditHolds(state, saved),
    afterLoad: (loaded) => forgetStamps(state, loaded),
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

/** The stamps that did not come from the save are from the clock before the load. */
function forgetStamps({ world, installed: { Interactable, Hold } }: InteractionState, { kept }: Loaded): void {
  for (const eid of kept(Interactable)) write(world, eid, Interactable, { readyAt: 0 })
  for (const eid of kept(Hold)) detach(world, eid, Hold)
}
