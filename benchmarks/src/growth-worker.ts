// The process of `growth`: it times every row in a usual scene and in one ten times as large, along each axis.
import { entityExists, removeEntity } from 'bitecs'
import { quantile } from './compare.ts'
import { coreRows } from './growth/core-rows.ts'
import { lifeRows } from './growth/life-rows.ts'
import { findUncovered, type Row } from './growth/row.ts'
import { AXES, Scene, USUAL, type Axis } from './growth/scene.ts'
import { thingRows } from './growth/thing-rows.ts'
import { isTooFast, type Growth, type GrowthResult } from './growth/verdict.ts'

const { quick } = JSON.parse(process.argv[2]) as { quick: boolean }
const ROWS = [...coreRows, ...lifeRows, ...thingRows]
/** A row takes the most rounds that fit in its milliseconds, within these bounds. */
const EFFORT = quick ? { least: 1, most: 1, milliseconds: 0 } : { least: 3, most: 61, milliseconds: 30 }

/** Nanoseconds for one call. Throws if it is refused, for then it skipped its work. */
async function timeCall(row: Row, scene: Scene): Promise<number> {
  const call = row.prepare(scene)
  const start = process.hrtime.bigint()
  const answer = call()
  const time = Number(process.hrtime.bigint() - start)
  const result = (await answer) as { ok?: boolean; message?: string } | (() => void) | undefined
  if (typeof result === 'function') result()
  else if (result?.ok === false) throw new Error(`${row.name} was refused: ${result.message}`)
  row.undo?.(scene)
  for (const eid of scene.scraps.splice(0)) if (entityExists(scene.world, eid)) removeEntity(scene.world, eid)
  return time
}

/** The two scenes take turns, so that the compiler's progress and the machine's slow spells fall on both. */
async function measureRow(row: Row, axis: Axis, [usual, large]: readonly Scene[]): Promise<Growth> {
  const rounds: [number, number][] = []
  const end = performance.now() + EFFORT.milliseconds
  while (rounds.length < EFFORT.least || (rounds.length < EFFORT.most && performance.now() < end)) {
    rounds.push([await timeCall(row, usual), await timeCall(row, large)])
  }
  usual.step()
  large.step()
  const [before, after] = [0, 1].map((side) =>
    quantile(
      rounds.map((times) => times[side]),
      0.25,
    ),
  )
  const needs = row.linear.includes(axis) ? 'linear' : 'flat'
  return { operation: row.name, axis, needs, usual: before, ratio: after / before }
}

const sizes = Object.fromEntries(AXES.map((axis) => [axis, quick ? 2 : USUAL[axis]]))
const growths: Growth[] = []
for (const axis of AXES) {
  console.error(`  ${axis}`)
  const scenes = [1, 10].map((factor) => new Scene(axis, factor * sizes[axis]))
  for (const row of ROWS) {
    const growth = await measureRow(row, axis, scenes)
    // Among thousands of ratios some are high by chance, so a high one is taken again.
    growths.push(isTooFast(growth) && !quick ? await measureRow(row, axis, scenes) : growth)
  }
}
console.log(JSON.stringify({ sizes, growths, uncovered: findUncovered(ROWS) } satisfies GrowthResult))
