/** How one operation's time grew when there was ten times as much along one axis. */
export interface Growth {
  readonly operation: string
  readonly axis: string
  readonly needs: 'flat' | 'linear'
  /** Nanoseconds at the usual size. */
  readonly usual: number
  readonly ratio: number
}

/** All that `growth` found. */
export interface GrowthResult {
  /** The usual size along each axis. */
  readonly sizes: Readonly<Record<string, number>>
  readonly growths: readonly Growth[]
  /** The world-first exports of `bitplay` that no row covers. */
  readonly uncovered: readonly string[]
}

/** These leave room for a sort's logarithm, and for the caches that a larger world misses. */
export const LIMITS = { flat: 2.5, linear: 25 }

export const isTooFast = ({ needs, ratio }: Growth): boolean => ratio > LIMITS[needs]
