import { detach, getRows, write, type Values } from '@bitplay/core'
import { is, joinSaves, refuseOptions, type Loaded, type SavedWorld } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import { LATEST_READY, type INTERACTABLE } from './components.ts'
import type { InteractionState } from './state.ts'

const DATA_CHECKS = { conditions: is.parts, costs: is.parts, rewards: is.parts, text: is.string }

export function validateInteractable(row: Values<typeof INTERACTABLE>): string | undefined {
  const { text, conditions, costs, rewards } = row
  return refuseOptions({ text, conditions, costs, rewards }, DATA_CHECKS)?.message
}

export function addSaveHooks(state: InteractionState): void {
  joinSaves(state.world, {
    audit: (saved) => auditHolds(state, saved),
    afterLoad(loaded) {
      moveStamps(state, loaded)
      if (loaded.saved.isExport) forgetOccupants(state, loaded)
    },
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

/** Ends the holds from another clock. A cooldown that arrives runs on; one that a save never knew is over. */
function moveStamps({ world, installed: { Interactable, Hold } }: InteractionState, loaded: Loaded): void {
  const { saved, kept, clockShift } = loaded
  for (const eid of kept(Interactable)) {
    const isCooling = saved.isExport && Interactable.readyAt[eid] > saved.time
    const readyAt = isCooling ? Math.min(LATEST_READY, roundTime(Interactable.readyAt[eid] + clockShift)) : 0
    write(world, eid, Interactable, { readyAt })
  }
  for (const eid of kept(Hold)) detach(world, eid, Hold)
}

/** A zone that arrives has left its occupants behind, unless they came along. */
function forgetOccupants({ world, zones: { Occupants, occupants } }: InteractionState, { kept }: Loaded): void {
  for (const row of kept(Occupants).flatMap((zone) => getRows(world, zone, Occupants)))
    if (Occupants.who[row] === 0) occupants.remove(row)
}
