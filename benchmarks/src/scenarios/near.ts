import * as play from 'bitplay'
import KDBush from 'kdbush'
import { createGame, squareOf, walkersOf } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, createDice, createWalk, digest, FRAME } from '../work.ts'

const QUERIES = 2000
/** At one fighter for every 4 square metres, that is about 75. */
const RADIUS = 9.8

interface Finder {
  move(index: number, x: number, z: number): void
  /** Runs after all have moved. */
  settle(): void
  /** Those near a fighter, nearest first and then oldest first. The list is reused. */
  findNear(index: number): readonly number[]
  /** The id in that list of fighter 0. The others follow it. */
  readonly firstId: number
}

function bitplay(size: number): Finder {
  const world = createGame('announced')
  const placeOf = squareOf(size)
  const fighters = Array.from({ length: size }, (_, index) => addFighter(world, index, placeOf(index)))
  const centre: play.Vec3 = [0, 0, 0]
  const options = { out: [] }
  return {
    ...walkersOf(world, fighters),
    settle: () => play.step(world, FRAME),
    findNear: (index) => play.findNear(world, play.getPosition(world, fighters[index], centre)!, RADIUS, options),
    firstId: fighters[0],
  }
}

/** Above every id. Squared distances are whole 65,536ths, so one double holds both, and sorts without a callback. */
const IDS = 2 ** 20

function kdbush(size: number): Finder {
  const [xs, zs] = [new Float32Array(size), new Float32Array(size)]
  const ids = new Uint32Array(size)
  const keys = new Float64Array(size)
  const out: number[] = []
  let tree: KDBush
  return {
    move(index, x, z) {
      xs[index] = x
      zs[index] = z
    },
    settle() {
      tree = new KDBush(size, 64, Float32Array)
      for (let index = 0; index < size; index++) tree.add(xs[index], zs[index])
      tree.finish()
    },
    findNear(index) {
      const count = tree.withinInto(xs[index], zs[index], RADIUS, ids)
      for (let i = 0; i < count; i++) {
        const dx = xs[ids[i]] - xs[index]
        const dz = zs[ids[i]] - zs[index]
        keys[i] = (dx * dx + dz * dz) * 65_536 * IDS + ids[i]
      }
      keys.subarray(0, count).sort()
      for (let i = 0; i < count; i++) out[i] = keys[i] & (IDS - 1)
      while (out.length > count) out.pop()
      return out
    },
    firstId: 0,
  }
}

function trialOf(finder: Finder, size: number): Trial {
  const walk = createWalk(size, squareOf(size), finder)
  const dice = createDice(1)
  const seen = { neighbours: 0, hash: 0 }
  return {
    operations: 1,
    run() {
      walk()
      finder.settle()
      for (let query = 0; query < QUERIES; query++) {
        const near = finder.findNear(dice(size))
        seen.neighbours += near.length
        for (let i = 0; i < near.length; i++) seen.hash = (Math.imul(seen.hash, 31) + near[i] - finder.firstId) | 0
      }
    },
    count: () => seen.neighbours,
    checksum: () => digest([seen.neighbours, seen.hash]),
  }
}

export const scenario: Scenario = {
  description: 'a step in which all fighters move, and 2,000 ask for their 75 or so neighbours, nearest first',
  unit: 'step',
  counted: 'neighbours',
  sizes: [10_000, 100_000],
  contenders: {
    bitplay: (size) => trialOf(bitplay(size), size),
    'kdbush, rebuilt each step': (size) => trialOf(kdbush(size), size),
  },
  needs: { bitplay: 'findNear' },
}
