import { engineOf } from '@bitplay/core/engine'

/** All declared state and the random generator, as plain data that two moments of one world can be compared by. */
export function snapshot(world) {
  const engine = engineOf(world)
  const state = { random: engine.takeTimeline().random }
  for (const store of engine.tables) {
    store.has.forEach((used, row) => {
      if (used) state[`${store.name} ${store.ownerOf(row)} ${row}`] = store.read(row)
    })
  }
  return JSON.stringify(state)
}
