import type { World } from 'bitecs'
import { mustBe } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { auditState } from '../storage/debug.ts'
import { coreState } from '../world.ts'
import { runDeadlines } from './deadlines.ts'

/** Seconds, some 31 years. Well past it, a double no longer tells microseconds apart. */
const MAX_STEP = 1e9

/**
 * Moves the clock by `dt` seconds, runs the deadlines on the way, then the inputs, then each system in order, and then net's updates leave.
 * What a deadline, system or listener throws stops nothing else, and is rethrown when the step is whole.
 */
export function step(world: World, dt: number): void {
  const core = coreState(world)
  const { queue, systems, stopwatch } = core
  const isTimed = stopwatch.reports.list.length > 0
  startStep(core, 'step', dt)
  for (let i = 0; i < systems.length; i++) {
    queue.begin()
    try {
      systems[i].system(world)
    } catch (error) {
      queue.fail(error)
    }
    queue.end()
    if (isTimed) stopwatch.lap(systems[i].system.name || 'unnamed systems')
  }
  finishStep(core, core.replication.afterStep.list)
  if (isTimed) stopwatch.lap('links')
}

/** The first half of `step`: the clock and the deadlines, for a host that calls the systems itself. */
export function advanceClock(world: World, dt: number): void {
  const core = coreState(world)
  startStep(core, 'advanceClock', dt)
  // A server's updates wait for the host's systems. A client's link has nothing to wait for, and no call of its own.
  finishStep(core, core.authority ? [] : core.replication.afterStep.list)
}

function startStep(core: CoreState, call: 'step' | 'advanceClock', dt: number): void {
  const { queue, clock } = core
  core.checkNotReset()
  if (typeof dt !== 'number' || !(dt >= 0 && dt <= MAX_STEP))
    throw new Error(`${call}: ${mustBe('dt', `0 to ${MAX_STEP} seconds`, dt)}`)
  core.space.lastEdited = 0
  if (queue.stepping) throw new Error(`${call}: this world is in the middle of a step`)
  if (core.journal) throw new Error(`${call}: the clock cannot move inside a transaction`)
  // The listeners of each deadline would have to wait, and so run at the wrong time.
  if (queue.busy) throw new Error(`${call}: the clock cannot move inside a batch or a listener`)
  queue.stepping = true
  core.setUp.end()
  core.textCollector?.collect()
  if (core.debug) auditState(core, core.debug)
  // What plain bitECS calls left waiting belongs to the time before this step.
  queue.begin()
  queue.end()
  if (core.calls.isObserved) core.calls.begin({ kind: call, dt })
  core.stopwatch.lap()
  const { uplink } = core.replication
  const before = clock.time
  const time = clock.plan(uplink ? uplink.followClock(clock.time, dt) - clock.time : dt)
  if (core.authority && core.deadlines.heap.earliest <= time) runDeadlines(core, time)
  clock.time = time
  core.stopwatch.lap('deadlines')
  core.prediction.sampleInputs?.(before, dt)
  core.stopwatch.lap('inputs')
}

function finishStep(core: CoreState, lastly: readonly (() => void)[]): void {
  if (core.debug) auditState(core, core.debug)
  core.queue.begin()
  core.queue.end()
  if (core.calls.isOpen) core.queue.guard(core.calls.end)
  core.queue.stepping = false
  for (let i = 0; i < lastly.length; i++) core.queue.guardApart(lastly[i])
  core.queue.rethrow()
}
