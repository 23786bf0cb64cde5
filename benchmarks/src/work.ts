// What the scenarios share: seeded work, the fighter, and the checksum.
import { createHash } from 'node:crypto'
import { addEntity, type World } from 'bitecs'
import * as play from 'bitplay'

export const FRAME = 1 / 60

/** Gives whole numbers from 0 to `count - 1`, the same ones in every process. */
export function createDice(seed: number): (count: number) => number {
  let state = seed
  return (count) => {
    // A linear congruential generator. Its high bits are the good ones, so scale it and take no remainder.
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return Math.floor((state / 0x1_0000_0000) * count)
  }
}

/** A short digest of some numbers, in their order. */
export function digest(values: ArrayLike<number>): string {
  return createHash('sha256').update(Float64Array.from(values)).digest('hex').slice(0, 16)
}

/** The `index`th place of a grid with 2 m between neighbours. */
export function placeOf(index: number): [number, number, number] {
  return [2 * (index % 1000), 0, 2 * Math.floor(index / 1000)]
}

export const TEAMS = ['team.red', 'team.blue', 'team.green', 'team.gold']
/** So much that nobody dies while the clock runs. */
export const MAX_HEALTH = 1_000_000
export const MAX_SHIELD = 50

/** A placed character with a team, health and a shield. Fighters take turns at the teams. */
export function addFighter(world: World, index: number, position = placeOf(index)): number {
  const eid = play.addCharacter(world, addEntity(world), { position })
  play.addTeam(world, eid, { team: TEAMS[index % TEAMS.length] })
  return play.addHealth(world, eid, { max: MAX_HEALTH, shield: MAX_SHIELD })
}

export type Moves = NonNullable<play.CoreOptions['moves']>

/** Core's options. An earlier build, which has no `moves`, gets the rest. */
export const coreWith = (moves: Moves): play.CoreOptions => ({ seed: 1, ...('syncPositions' in play && { moves }) })

/** The steps of one lap. A power of two. */
const LAP = 256

/**
 * Each call moves everyone 5 cm along a circle of 2 m around its post, which is a run of 3 m a second. Coordinates
 * are in 256ths of a metre, so that 32 bits hold them exactly.
 */
export function createWalk(
  size: number,
  postOf: (index: number) => readonly number[],
  walkers: { move(index: number, x: number, z: number): void },
): () => void {
  const offsets = Float64Array.from(
    { length: LAP },
    (_, i) => Math.round(512 * Math.sin((2 * Math.PI * i) / LAP)) / 256,
  )
  const [xs, zs] = [0, 2].map((axis) => Float64Array.from({ length: size }, (_, index) => postOf(index)[axis]))
  let steps = 0
  return () => {
    steps++
    for (let index = 0; index < size; index++) {
      const phase = steps + 37 * index
      walkers.move(index, xs[index] + offsets[phase & (LAP - 1)], zs[index] + offsets[(phase + LAP / 4) & (LAP - 1)])
    }
  }
}
