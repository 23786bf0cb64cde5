import { checkOptions } from '@bitplay/core/plugin'
import { record } from '../recording/record.ts'
import { DeclaredScenario } from './declared.ts'
import { describeError } from './describe.ts'
import type { Move } from './moves.ts'
import { CHECKS, type SimulatedGame, type SimulateOptions } from './options.ts'
import type { Scenario } from './scenario.ts'
import { shrink } from './shrink.ts'
import { Simulator } from './simulator.ts'

/** The moves that a message lists, counted from the last. */
const MOST_LISTED = 30

/** What a simulation that found nothing has done. Assert on it, lest a game pass because every request was refused. */
export interface SimulationReport {
  /** How many steps it played. */
  readonly steps: number
  /** By request or action: how often it gave each answer, which is `ok` or the reason of a refusal. */
  readonly answers: Readonly<Record<string, Readonly<Record<string, number>>>>
  /** How many saves were loaded. */
  readonly loads: number
  /** How many links were made. */
  readonly connections: number
  /** How often a client was compared with the server. */
  readonly views: number
}

/** What `simulate` rejects with. Its message has the fault, the seed and the moves. */
export class SimulationFailure extends Error {
  /** `'SimulationFailure'`. */
  override readonly name = 'SimulationFailure'
  /** What was wrong, and on which machine. */
  declare readonly fault: string
  /** The seed that gives it again. */
  declare readonly seed: number
  /** The fewest moves found that lead to it, in words. */
  declare readonly moves: readonly string[]
  /** The authority through those moves, for `replay`. */
  declare readonly recording: Uint8Array<ArrayBuffer>
}

interface Failed {
  /** Up to the one that failed. */
  readonly played: readonly Move[]
  readonly words: readonly string[]
  readonly where: string
  readonly cause: unknown
  readonly recording: Uint8Array<ArrayBuffer>
}

/**
 * Plays a game with random requests and inputs, saves, loads and reconnections. It checks that saves open whole and go
 * on alike, that clients hold exactly what they may see, and your invariants. It rejects with a `SimulationFailure`.
 */
export async function simulate<Game extends SimulatedGame>(options: SimulateOptions<Game>): Promise<SimulationReport> {
  checkOptions('simulate', options as unknown as SimulateOptions, CHECKS)
  const scenario = new DeclaredScenario(options)
  const simulator = new Simulator(scenario)
  const moves = Array.from({ length: options.steps ?? 300 }, () => simulator.planStep()).flat()
  const failed = await playAll(simulator, [...moves, simulator.planEnd()])
  if (failed) throw toFailure(scenario.seed, await shrinkFailure(scenario, failed, options.shrinks ?? 200))
  const { steps, answers, loads, tally } = simulator
  const connections = tally.freshWorlds + tally.reconnections
  return { steps, answers, loads: loads.fresh + loads.running + tally.loads, connections, views: tally.views }
}

async function playAll<Game extends SimulatedGame>(
  simulator: Simulator<Game>,
  moves: readonly Move[],
): Promise<Failed | undefined> {
  const words: string[] = []
  simulator.onMove = (line) => words.push(line)
  // Every run is recorded, since a fault that no seed decides may never come again.
  const recorder = record(simulator.server.world)
  for (const [i, move] of moves.entries()) {
    try {
      await simulator.play(move)
    } catch (cause) {
      return { played: moves.slice(0, i + 1), words, where: simulator.doing, cause, recording: recorder.stop() }
    }
  }
  return undefined
}

/** Faults are of one kind if they read alike but for their numbers, and the sentences after the first. */
function kindOf({ cause }: Failed): string {
  return describeError(cause)
    .split('. ')[0]
    .replaceAll(/-?\d[\d.e+-]*/g, '')
}

async function shrinkFailure<Game extends SimulatedGame>(
  scenario: Scenario<Game>,
  first: Failed,
  attempts: number,
): Promise<Failed> {
  let least = first
  await shrink(first.played, attempts, async (moves) => {
    const simulator = new Simulator(scenario)
    // As the links settle, what is on its way arrives without the steps that it would take.
    const failed = await playAll(simulator, [...moves, simulator.planEnd()])
    if (!failed || kindOf(failed) !== kindOf(first) || failed.played.length >= least.played.length) return undefined
    least = failed
    return failed.played
  })
  return least
}

/** Equal lines in a row become one. */
function countRepeats(words: readonly string[]): string[] {
  const starts = words.flatMap((line, i) => (line === words[i - 1] ? [] : [i]))
  return starts.map((start, i) => {
    const count = (starts[i + 1] ?? words.length) - start
    return count > 1 ? `${words[start]} (${count} times)` : words[start]
  })
}

function toFailure(seed: number, { words, where, cause, recording }: Failed): SimulationFailure {
  const fault = `${where}: ${describeError(cause)}`
  const moves = countRepeats(words)
  const listed = moves.length > MOST_LISTED ? ['…', ...moves.slice(-MOST_LISTED)] : moves
  const message = [`Seed ${seed}, ${fault}`, ...listed].join('\n  ')
  const failure = Object.assign(new SimulationFailure(message, { cause }), { fault, seed, moves })
  // Not enumerable, or a test runner would print every byte.
  return Object.defineProperty(failure, 'recording', { value: recording })
}
