import { FRAME } from '../work.ts'
import { aimOf, DAMAGE, EYE_HEIGHT, postsOf, RADIUS, SHOOTERS_APART, SPEED, type Range } from './rules.ts'

const CELL = 8
/** The centre of a fighter's upper cap. */
const SHOULDERS = 1.125 * EYE_HEIGHT - RADIUS

/** Typed arrays and a lasting grid of fixed bounds. It knows that shots are level, so a fighter is a circle to them. */
export function bareArrays(size: number, lift: number): Range {
  const [xs, zs, losses] = [0, 1, 2].map(() => new Float64Array(size))
  const half = -postsOf(size)(0)[0] + 2 * CELL
  const side = Math.ceil((2 * half) / CELL)
  const heads = new Int32Array(side * side).fill(-1)
  const [next, cells] = [0, 1].map(() => new Int32Array(size).fill(-1))
  const count = Math.ceil(size / SHOOTERS_APART)
  const [fromX, fromZ, aimX, aimZ, firedAt] = [0, 1, 2, 3, 4].map(() => new Float64Array(count))
  const above = EYE_HEIGHT + lift - SHOULDERS
  const squaredRadius = RADIUS * RADIUS - above * above
  const clock = { steps: 0, before: 0, now: 0 }
  const columnOf = (at: number): number => Math.max(0, Math.min(side - 1, Math.floor((at + half) / CELL)))

  function relink(index: number, cell: number): void {
    if (cells[index] >= 0) {
      let before = heads[cells[index]]
      if (before === index) heads[cells[index]] = next[index]
      else {
        while (next[before] !== index) before = next[before]
        next[before] = next[index]
      }
    }
    next[index] = heads[cell]
    heads[cell] = index
    cells[index] = cell
  }

  function fire(shot: number): void {
    fromX[shot] = xs[shot * SHOOTERS_APART]
    fromZ[shot] = zs[shot * SHOOTERS_APART]
    firedAt[shot] = clock.now
  }

  /** The first fighter on a shot's stretch of this step, or -1. */
  function sweep(shot: number): number {
    const dx = aimX[shot]
    const dz = aimZ[shot]
    const x = fromX[shot] + dx * SPEED * (clock.before - firedAt[shot])
    const z = fromZ[shot] + dz * SPEED * (clock.before - firedAt[shot])
    let least = SPEED * (clock.now - clock.before)
    let first = -1
    const reach = least + RADIUS
    for (let row = columnOf(z - reach), lastRow = columnOf(z + reach); row <= lastRow; row++) {
      for (let column = columnOf(x - reach), last = columnOf(x + reach); column <= last; column++) {
        for (let index = heads[row * side + column]; index >= 0; index = next[index]) {
          const toX = xs[index] - x
          const toZ = zs[index] - z
          const along = toX * dx + toZ * dz
          const outside = toX * toX + toZ * toZ - squaredRadius
          if (along * along < outside || (along < 0 && outside > 0) || index === shot * SHOOTERS_APART) continue
          const distance = outside > 0 ? along - Math.sqrt(along * along - outside) : 0
          if (distance > least || (distance === least && first >= 0 && first < index)) continue
          least = distance
          first = index
        }
      }
    }
    return first
  }

  return {
    move(index, x, z) {
      xs[index] = x
      zs[index] = z
      const cell = Math.floor((z + half) / CELL) * side + Math.floor((x + half) / CELL)
      if (cell !== cells[index]) relink(index, cell)
    },
    open() {
      for (let shot = 0; shot < count; shot++) {
        ;[aimX[shot], , aimZ[shot]] = aimOf(shot * SHOOTERS_APART)
        fire(shot)
      }
    },
    step() {
      clock.before = clock.now
      clock.now = Math.round(++clock.steps * FRAME * 1e6) / 1e6
      for (let shot = 0; shot < count; shot++) {
        const target = sweep(shot)
        if (target < 0) continue
        losses[target] += DAMAGE
        fire(shot)
      }
    },
    losses: () => losses,
  }
}
