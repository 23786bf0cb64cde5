// What `rewind` finds comes from links and from positions that no save holds, so it is recorded as it was found.

import { getPlayerId } from '@bitplay/core'
import type { Engine, Past } from '@bitplay/core/engine'
import { listByAge } from './calls.ts'

/** A player's id, and where it saw each character, which is named by its rank by age. */
export type Rewind = readonly [
  player: string,
  places: readonly (readonly [rank: number, x: number, y: number, z: number])[],
]

/** Collects a world's rewinds, until the function returned gives them. If none moved anything, it gives none. */
export function collectRewinds(engine: Engine): () => Rewind[] {
  const rewinds: Rewind[] = []
  const stop = engine.calls.onRewind.add((player, past) => {
    const byAge = past.length > 0 ? listByAge(engine) : new Uint32Array(0)
    rewinds.push([getPlayerId(engine.world, player), past.map(([eid, [x, y, z]]) => [byAge.indexOf(eid) + 1, x, y, z])])
  })
  return () => {
    stop()
    return rewinds.some(([, places]) => places.length > 0) ? rewinds : []
  }
}

/** Runs something whose rewinds find what those of another world did, each player's in turn. */
export function withRewinds<T>(engine: Engine, rewinds: readonly Rewind[], run: () => T): T {
  const left = [...rewinds]
  engine.calls.pastOf = (player): Past => {
    const index = left.findIndex(([id]) => id === getPlayerId(engine.world, player))
    if (index < 0) return []
    const byAge = listByAge(engine)
    return left.splice(index, 1)[0][1].map(([rank, x, y, z]) => [byAge[rank - 1] ?? 0, [x, y, z]])
  }
  try {
    return run()
  } finally {
    engine.calls.pastOf = undefined
  }
}
