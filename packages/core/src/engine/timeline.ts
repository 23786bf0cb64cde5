import { withRoom } from '../collections/arrays.ts'
import type { CoreState } from '../core-state.ts'
import { createGenerator } from '../determinism/random.ts'
import { sortBySerial } from '../determinism/serials.ts'
import { exists } from '../entities/existence.ts'

/** A world's state outside its tables. */
export interface Timeline {
  /** Seconds. */
  readonly time: number
  /** The clock's remainder, in microseconds. */
  readonly carry: number
  readonly seed: string
  /** The random generator's `c`, `s0`, `s1` and `s2`. */
  readonly random: readonly number[]
  readonly lastSerial: number
  /** The stable ids that entities have lost, by removal or renaming. */
  readonly retired: readonly string[]
}

export function takeTimeline({ clock: { time, carry }, seed, generator, lastSerial, saves }: CoreState): Timeline {
  const { c, s0, s1, s2 } = generator.state()
  return { time, carry, seed, random: [c, s0, s1, s2], lastSerial, retired: [...saves.retired] }
}

export function restoreTimeline(
  core: CoreState,
  timeline: Timeline,
  entities: Uint32Array,
  serials: Float64Array,
): void {
  const { clock } = core
  const { size, stamps, columns, rows } = core.deadlines.heap
  const armed = columns.slice(0, size).map((column, i) => ({ left: stamps[i] - clock.time, column, row: rows[i] }))
  // The heap breaks ties by serial, so it must be empty while those change.
  for (const { column, row } of armed) column.set(row, Infinity)

  const [c, s0, s1, s2] = timeline.random
  clock.time = timeline.time
  clock.carry = timeline.carry
  clock.delta = 0
  core.seed = timeline.seed
  core.generator = createGenerator('', { c, s0, s1, s2 })
  core.saves.retired = new Set(timeline.retired)
  core.lastSerial = timeline.lastSerial
  renumber(core, entities, serials)

  for (const { left, column, row } of armed) column.set(row, column.encode(clock.time + left))
}

function renumber(core: CoreState, entities: Uint32Array, serials: Float64Array): void {
  core.serials = withRoom(core.serials, core.epochs.length - 1)
  for (const eid of entities) core.serials[eid] = 0
  const others: number[] = []
  core.serials.forEach((serial, eid) => serial > 0 && exists(core, eid) && others.push(eid))
  for (const eid of sortBySerial(core, others)) core.serials[eid] = ++core.lastSerial
  entities.forEach((eid, i) => eid !== 0 && (core.serials[eid] = serials[i]))
}
