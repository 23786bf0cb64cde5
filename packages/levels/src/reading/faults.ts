import { refuse } from '@bitplay/core'
import type { LevelReason, LevelResult } from '../level.ts'

/** Thrown for a fault in the file, and turned into a refusal by `refuseFault`. */
class LevelFault extends Error {
  constructor(
    readonly reason: LevelReason,
    message: string,
  ) {
    super(message)
  }
}

/** Turns a fault in the file into a refusal. Any other error goes on. */
export function refuseFault(error: unknown): LevelResult {
  if (error instanceof LevelFault) return refuse(error.reason, error.message)
  throw error
}

/** A place in a file, outermost first, such as `['keep.json', 'layer "doors"', 'object 7 "cellar"']`. */
export type Where = readonly string[]

export function describe(where: Where, cause: string): string {
  return where.length === 0 ? cause : `${where.join(', ')}: ${cause}`
}

export function fail(reason: LevelReason, where: Where, cause: string): never {
  throw new LevelFault(reason, describe(where, cause))
}

export function checkLimit(where: Where, what: string, count: number, limit: number): void {
  if (count > limit) fail('levels.too-large', where, `more than ${limit} ${what}`)
}
