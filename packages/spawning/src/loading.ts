import { detach } from '@bitplay/core'
import { scanEntities, storeOf } from '@bitplay/core/internal'
import { joinSaves } from '@bitplay/core/plugin'
import type { SpawningState } from './state.ts'

/** Keeps every use of a start in the past, which the scores rely on. */
export function joinLoading(spawning: SpawningState): void {
  const { core, StartUse } = spawning
  joinSaves(core.world, {
    audit(saved) {
      const uses = saved.rows(StartUse)
      for (let row = 0; row < uses.count; row++) {
        if (uses.get(row, 'time') > saved.time)
          return `${saved.describe(uses.owners[row])} was used as a start later than the save was made`
      }
      return undefined
    },
    afterLoad() {
      // Starts that load in place have taken the save's serials, and so its order.
      spawning.orderedStarts = undefined
      // One that the save did not know may have been used in what is now the future.
      for (const start of scanEntities(storeOf(StartUse)))
        if (StartUse.time[start] > core.clock.time) detach(core.world, start, StartUse)
    },
  })
}
