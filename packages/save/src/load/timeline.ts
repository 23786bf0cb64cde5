import { createGenerator, encode, exists, sortBySerial, withRoom, type CoreState } from '@bitplay/core/internal'
import type { Plan } from './plan.ts'

/**
 * Gives the world the save's clock, random state and serial numbers. Entities that the save does not know become the
 * youngest, and deadlines that it does not replace keep the time that they had left.
 */
export function adoptTimeline(core: CoreState, { image, targets }: Plan): void {
  const { clock, deadlines } = core
  const { size, stamps, columns, rows } = deadlines.heap
  const armed = columns.slice(0, size).map((column, i) => ({ left: stamps[i] - clock.time, column, row: rows[i] }))
  // The heap breaks ties by serial, so it must be empty while those change.
  for (const { column, row } of armed) column.set(row, Infinity)

  const [c, s0, s1, s2] = image.random
  clock.time = image.time
  clock.carry = image.carry
  clock.delta = 0
  core.seed = image.seed
  core.generator = createGenerator('', { c, s0, s1, s2 })
  core.saves.retired = new Set(image.retired)
  renumber(core, image.serials, image.lastSerial, targets)

  for (const { left, column, row } of armed) column.set(row, encode(core, column.field, clock.time + left))
}

function renumber(core: CoreState, serials: Float64Array, lastSerial: number, targets: Uint32Array): void {
  core.serials = withRoom(core.serials, core.epochs.length - 1)
  for (const eid of targets) core.serials[eid] = 0
  const others: number[] = []
  core.serials.forEach((serial, eid) => serial > 0 && exists(core, eid) && others.push(eid))
  core.lastSerial = lastSerial
  for (const eid of sortBySerial(core, others)) core.serials[eid] = ++core.lastSerial
  serials.forEach((serial, index) => (core.serials[targets[index + 1]] = serial))
  // It stood in for the entities that were not made.
  core.serials[0] = 0
}
