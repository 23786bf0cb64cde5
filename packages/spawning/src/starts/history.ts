import { batch, detach, getController, getTime } from '@bitplay/core'
import { joinSaves } from '@bitplay/core/plugin'
import type { SpawningState } from '../state.ts'

/** Records that `who` has just used a start. */
export function recordUse({ world, handles }: SpawningState, who: number, start: number): void {
  batch(world, () => {
    handles.startUse.add(start, [getTime(world)])
    handles.lastStart.add(getController(world, who) || who, [start])
  })
}

/** Keeps every use of a start in the past, which the scores rely on. */
export function joinLoading(spawning: SpawningState): void {
  const { world, StartUse, handles } = spawning
  joinSaves(world, {
    audit(saved) {
      const uses = saved.rows(StartUse)
      for (let row = 0; row < uses.count; row++) {
        if (uses.get(row, 'time') > saved.time)
          return `${saved.describe(uses.owners[row])} was used as a start later than the save was made`
      }
      return undefined
    },
    afterLoad({ saved, kept }) {
      // Starts that load in place have taken the save's serials, and so its order.
      spawning.orderedStarts = undefined
      // The uses of a start that arrives were in another world.
      if (saved.isExport) for (const start of kept(StartUse)) detach(world, start, StartUse)
      // A start that is not in the save may have been used after the save's time.
      for (const start of handles.startUse.list())
        if (StartUse.time[start] > getTime(world)) detach(world, start, StartUse)
    },
  })
}
