import { areSameTraits } from '@bitplay/rules'
import { frozenCopy, type Json } from '../checks/json.ts'

const REMEMBERED = 8

/**
 * The latest frozen copies that a `data` column was set up with. A level has many things of few kinds, and those of
 * one kind then share a copy, which costs less to make, to hold and to save.
 */
export class SharedCopies {
  private readonly copies: unknown[] = []

  /** `frozenCopy`, or an equal value that it gave before. */
  of(value: unknown): unknown {
    if (Object.isFrozen(value)) return frozenCopy(value)
    for (const copy of this.copies) if (areSameTraits(value as Json, copy as Json)) return copy
    if (this.copies.unshift(frozenCopy(value)) > REMEMBERED) this.copies.pop()
    return this.copies[0]
  }
}
