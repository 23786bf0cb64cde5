import { on, type Fields, type GameEvent, type ListenOptions, type Values } from '@bitplay/core'
import type { World } from 'bitecs'
import { useEffect, useInsertionEffect, useRef } from 'react'

/** Listens to an event while the component is mounted, always with the listener of the latest render. It renders nothing by itself. */
export function useEvent<F extends Fields>(
  world: World,
  event: GameEvent<F>,
  listener: (payload: Readonly<Values<F>>) => void,
  { predicted }: ListenOptions = {},
): void {
  const latest = useRef(listener)
  useInsertionEffect(() => void (latest.current = listener))
  useEffect(() => on(world, event, (payload) => latest.current(payload), { predicted }), [world, event, predicted])
}
