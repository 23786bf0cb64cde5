import type { World } from 'bitecs'
import { checkOptions, is } from '../checks/checks.ts'
import { isLeavingPrediction } from '../entities/destroy.ts'
import { scanEntities } from './components.ts'
import type { Component } from './declaration.ts'
import { storeIn } from './store.ts'

/** What `watch` calls. `View` is whatever you keep for an entity, such as its mesh. */
export interface Watcher<View = void> {
  /** An entity has the component. It runs when the action that added it has ended, before that action's listeners. */
  enter?: (eid: number) => View
  /**
   * An entity that entered has lost the component, or is gone; `view` is what `enter` returned. After bitECS's own
   * `removeEntity` or `removeComponent` it runs with the next action or step, when the id may be another entity's.
   */
  exit?: (eid: number, view: View) => void
}

/** Follows which entities have a component, beginning with those that have it now. Returns the function that stops it. */
export function watch<View = void>(world: World, component: Component, watcher: Watcher<View>): () => void {
  const store = storeIn(world, 'watch', component, 'component')
  checkOptions('watch', watcher, { enter: is.function, exit: is.function })
  const { core } = store
  const entered = new Map<number, { epoch: number; view: View }>()
  let stopped = false

  const isUpToDate = (eid: number): boolean =>
    store.has[eid] === 1 ? entered.get(eid)?.epoch === core.epochs[eid] : !entered.has(eid)

  // Comparing states, not replaying changes, means that what was rolled back or came and went is never shown.
  const catchUp = (eid: number): void => {
    if (stopped || isUpToDate(eid)) return
    const old = entered.get(eid)
    if (!old) {
      if (isLeavingPrediction(core, eid)) return
      entered.set(eid, { epoch: core.epochs[eid], view: watcher.enter?.(eid) as View })
      return
    }
    entered.delete(eid)
    core.queue.guard(() => watcher.exit?.(eid, old.view))
    catchUp(eid)
  }

  const notice = (eid: number): void => core.queue.beforeEvents(() => catchUp(eid))
  // While `enter` runs for an entity it is not yet in `entered`, so losing the component must always be noticed.
  const reindex = (eid: number): void => {
    if (store.has[eid] !== 1 || !isUpToDate(eid)) notice(eid)
  }

  const unfollow = store.followers.add(reindex)
  const stop = (): void => {
    unfollow()
    stopped = true
    entered.clear()
  }

  try {
    core.queue.batch(() => scanEntities(store).forEach(notice))
  } catch (error) {
    // The caller never gets `stop`.
    stop()
    throw error
  }
  return stop
}
