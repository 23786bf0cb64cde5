import { saveWorld, type SaveOptions } from 'bitplay/save'
import {
  build,
  checkAlike,
  createEmptyWorld,
  digestThings,
  digestWorld,
  drawThings,
  load,
  toLean,
  type LeanThing,
} from '../saved-state.ts'
import type { Scenario, Trial } from '../scenario.ts'

/** Entities. A small world is saved several times in a round, or the compiler would never settle. */
const LEAST_IN_A_ROUND = 20_000

/** The checksum is of what the last save gives back. */
function trialOf<Save extends { length: number }>(size: number, save: () => Save, read: (save: Save) => string): Trial {
  const saves = Math.ceil(LEAST_IN_A_ROUND / size)
  let latest: Save
  let bytes = 0
  return {
    operations: size * saves,
    run() {
      for (let i = 0; i < saves; i++) {
        latest = save()
        bytes += latest.length
      }
    },
    count: () => bytes,
    checksum: () => read(latest),
  }
}

function bitplay(size: number, options?: SaveOptions): Trial {
  const world = build(createEmptyWorld(), drawThings(size))
  return trialOf(
    size,
    () => saveWorld(world, options),
    (bytes) => digestWorld(checkAlike(load(createEmptyWorld(), bytes), world)),
  )
}

function json(things: readonly LeanThing[]): Trial {
  return trialOf(
    things.length,
    () => JSON.stringify(things),
    (text) => digestThings(JSON.parse(text) as LeanThing[]),
  )
}

export const scenario: Scenario = {
  description: 'saving a world of fighters, chests and doors',
  unit: 'entity',
  counted: 'bytes',
  sizes: [1000, 100_000],
  warmUps: 3,
  rounds: 7,
  contenders: {
    bitplay,
    'bitplay, unverified': (size) => bitplay(size, { verify: false }),
    'JSON.stringify': (size) => json(drawThings(size)),
    'JSON.stringify of less': (size) => json(drawThings(size).map(toLean)),
  },
}
