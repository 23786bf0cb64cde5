import { addSystem } from '@bitplay/core'
import { beforeListeners } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { dequal } from 'dequal'
import { useMemo, useSyncExternalStore } from 'react'

/** Starts following whatever may change a value, and returns the functions that stop that. */
export type Follow = (wake: () => void) => readonly (() => void)[]

/** A value that is read again whenever `follow` wakes it, and renders only if it then differs. */
export function useFollowed<T>(world: World, read: () => T, follow: Follow, dependencies: readonly unknown[]): T {
  const { subscribe, getSnapshot } = useMemo(() => createStore(world, read, follow), [world, ...dependencies])
  return useSyncExternalStore(subscribe, getSnapshot, getSnapshot)
}

interface Store<T> {
  readonly subscribe: (onChange: () => void) => () => void
  readonly getSnapshot: () => T
}

function createStore<T>(world: World, read: () => T, follow: Follow): Store<T> {
  let shown: { value: T } | undefined
  return {
    getSnapshot() {
      const value = read()
      if (!shown || !dequal(shown.value, value)) shown = { value }
      return shown.value
    },
    subscribe(onChange) {
      let [isWaiting, isStopped] = [false, false]
      const notify = (): void => {
        isWaiting = false
        if (!isStopped) onChange()
      }
      // React reads at once, so it must not be told until the change is whole, and can no longer be rolled back.
      const stops = follow(() => {
        if (!isWaiting) beforeListeners(world, notify)
        isWaiting = true
      })
      return () => {
        isStopped = true
        for (const stop of stops) stop()
      }
    },
  }
}

/** For what the clock or a move may change. */
export function eachStep(world: World, wake: () => void): () => void {
  return addSystem(world, function reactHooks() {
    wake()
  })
}

/**
 * Whatever `read` works out from the world, as plain data. It is asked in each `step`, and renders only when its answer
 * differs. `dependencies` are as for `useMemo`.
 */
export function useWorldState<T>(world: World, read: (world: World) => T, dependencies: readonly unknown[]): T {
  return useFollowed(
    world,
    () => read(world),
    (wake) => [eachStep(world, wake)],
    dependencies,
  )
}
