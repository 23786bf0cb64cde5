import { frozenCopy } from '../checks/json.ts'

type Members = Record<string, unknown>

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
    for (const copy of this.copies) if (isCopyOf(value, copy)) return copy
    if (this.copies.unshift(frozenCopy(value)) > REMEMBERED) this.copies.pop()
    return this.copies[0]
  }
}

/** Whether `frozenCopy` of a checked value would equal `copy`. */
function isCopyOf(value: unknown, copy: unknown): boolean {
  if (typeof value !== 'object' || typeof copy !== 'object' || value === null || copy === null) return value === copy
  if (!Array.isArray(copy)) return !Array.isArray(value) && hasMembersOf(value as Members, copy as Members)
  if (!Array.isArray(value) || value.length !== copy.length) return false
  for (let i = 0; i < copy.length; i++) if (!isCopyOf(value[i], copy[i])) return false
  return true
}

function hasMembersOf(value: Members, copy: Members): boolean {
  let count = 0
  for (const key of Object.keys(value)) {
    if (value[key] === undefined) continue
    if (!Object.hasOwn(copy, key) || !isCopyOf(value[key], copy[key])) return false
    count++
  }
  return count === Object.keys(copy).length
}
