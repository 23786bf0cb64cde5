import { isPredicting, onRollback } from '@bitplay/core'
import { beforeListeners, getEpoch } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/**
 * Runs a task for an entity once the outermost action has gone through, ahead of its listeners. It never runs for a
 * check, a prediction, an action that is rolled back, or for an entity that has gone by then. It waits in `pending`, if given.
 */
export function afterAction(world: World, eid: number, task: () => void, pending?: Set<() => void>): void {
  if (isPredicting(world)) return
  const epoch = getEpoch(world, eid)
  let isWanted = true
  onRollback(world, () => (isWanted = false))
  const run = (): void => {
    if (isWanted && getEpoch(world, eid) === epoch) task()
  }
  pending?.add(run)
  beforeListeners(world, () => {
    pending?.delete(run)
    run()
  })
}
