import { checkValue, is } from '@bitplay/core/plugin'
import { addSystem } from '@bitplay/gameplay'
import type { World } from 'bitecs'

/**
 * Calls `onChange` with what `read` gives: now, and whenever that differs in a step or at the `update` that `listen`
 * gets. `listen` returns the functions that stop its listeners. Returns the function that stops it all.
 */
export function watchData<Data>(
  world: World,
  caller: string,
  read: () => Data,
  onChange: (data: Data) => void,
  listen: (update: () => void) => (() => void)[] = () => [],
): () => void {
  checkValue(caller, 'onChange', onChange, is.function)
  let shown: string | undefined
  let isStopped = false
  const update = (): void => {
    // A system that is removed during a step still runs in that step.
    if (isStopped) return
    const data = read()
    const json = JSON.stringify([data])
    if (json === shown) return
    shown = json
    onChange(data)
  }
  update()
  const stops = [addSystem(world, update), ...listen(update)]
  return () => {
    isStopped = true
    for (const stop of stops) stop()
  }
}
