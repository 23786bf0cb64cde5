import { loadFrom, namesIn } from './folders.ts'

/** One contender, set up at one size. */
export interface Trial {
  /** How many of the scenario's `unit` one round does. */
  readonly operations: number
  /** Runs before each round, off the clock. */
  prepare?(): void
  /** One round of the work. Only this is timed. */
  run(): void
  /** How many of the scenario's `counted` there have been, in all rounds so far. */
  count?(): number
  /** Sums up the state after the last round. All contenders must give the same. */
  checksum(): string
}

/** A piece of work and the ways to do it. Each file in `scenarios/` exports one as `scenario`. */
export interface Scenario {
  /** One line that says what is timed. */
  readonly description: string
  /** What a time is given for, such as `hit`. */
  readonly unit: string
  /** What the trials count beside the time, such as `rays`. Default: nothing. */
  readonly counted?: string
  /** Entity counts, smallest first. A quick run takes only the first. */
  readonly sizes: readonly number[]
  /** Rounds that a full run counts, for slow work. Default 21. A quick run takes no more than this. */
  readonly rounds?: number
  /** Uncounted rounds before those. Default 10. A quick run takes no more than this. */
  readonly warmUps?: number
  /** How to set each contender up, by name. Ratios are to the first. The names of ours begin with `bitplay`. */
  readonly contenders: Readonly<Record<string, (size: number) => Trial | Promise<Trial>>>
  /** By contender: an export of `bitplay` that it needs. An earlier build that lacks it leaves the contender out. */
  readonly needs?: Readonly<Record<string, string>>
}

/** Whether a contender is ours, and can run on a build with these exports. */
export function runsOnBuild(
  { needs = {} }: Pick<Scenario, 'needs'>,
  contender: string,
  exports: readonly string[],
): boolean {
  return contender.startsWith('bitplay') && (!(contender in needs) || exports.includes(needs[contender]))
}

export const scenarioNames = (): string[] => namesIn('scenarios')

export async function loadScenario(name: string): Promise<Scenario> {
  return (await loadFrom<{ scenario: Scenario }>('scenarios', name)).scenario
}
