import type { Measurement } from './measure.ts'

/** One contender's times, in nanoseconds for one operation. */
export interface Standing {
  readonly contender: string
  readonly median: number
  /** The lower and upper quartiles: half of the rounds fell between them. */
  readonly quartiles: readonly [number, number]
  /**
   * This median over the first contender's. Above 1, the first is faster. One of a pair is compared with its partner
   * round by round, and with the first through that partner.
   */
  readonly ratio: number
  /** How many of the scenario's `counted` one operation took. */
  readonly count?: number
}

/** All contenders at one size. */
export interface Comparison {
  readonly size: number
  readonly checksum: string
  readonly standings: readonly Standing[]
}

/** The value with `share` of the samples below it, in a straight line between neighbours. */
export function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b)
  const place = (sorted.length - 1) * share
  const below = sorted[Math.floor(place)]
  return below + (sorted[Math.ceil(place)] - below) * (place % 1)
}

/** Sets contenders side by side. Throws if they reached different states, for then they did different work. */
export function compare(size: number, measurements: ReadonlyMap<string, Measurement>): Comparison {
  const entries = [...measurements]
  const [[, first]] = entries
  if (entries.some(([, { checksum }]) => checksum !== first.checksum)) {
    const found = entries.map(([contender, { checksum }]) => `${contender} ${checksum}`)
    throw new Error(`The checksums differ at ${size} entities: ${found.join(', ')}`)
  }
  const ratioOf = ({ samples, pairedWith }: Measurement): number => {
    if (pairedWith === undefined) return quantile(samples, 0.5) / quantile(first.samples, 0.5)
    const partner = measurements.get(pairedWith)!
    const byRound = samples.map((time, round) => time / partner.samples[round])
    return quantile(byRound, 0.5) * ratioOf(partner)
  }
  const standings = entries.map(([contender, { samples, count, ...rest }]): Standing => ({
    contender,
    median: quantile(samples, 0.5),
    quartiles: [quantile(samples, 0.25), quantile(samples, 0.75)],
    ratio: ratioOf({ samples, ...rest }),
    count,
  }))
  return { size, checksum: first.checksum, standings }
}
