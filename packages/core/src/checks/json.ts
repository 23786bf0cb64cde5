import { isRecord, mustBe } from './values.ts'

/** What a `data` field holds. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined }

type Members = Record<string, unknown>

/** Also what stops a value that contains itself. */
const MAX_DEPTH = 64

/** The first thing in a value that is no JSON. The path is made on the way out, so that sound values cost no strings. */
interface Flaw {
  path: string
  readonly value: unknown
  readonly tooDeep: boolean
}

function findFlaw(value: unknown, depth: number): Flaw | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return undefined
  if (depth === MAX_DEPTH) return { path: '', value, tooDeep: true }
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const flaw = findFlaw(value[index], depth + 1)
      if (flaw) return within(index, flaw)
    }
    return undefined
  }
  if (!isPlainObject(value)) return { path: '', value, tooDeep: false }
  for (const key of Object.keys(value)) {
    const flaw = value[key] === undefined ? undefined : findFlaw(value[key], depth + 1)
    if (flaw) return within(key, flaw)
  }
  return undefined
}

function within(key: string | number, flaw: Flaw): Flaw {
  flaw.path = `.${key}${flaw.path}`
  return flaw
}

/** What keeps a value from surviving `JSON.stringify` unchanged, if anything. */
export function findJsonFault(value: unknown, name: string): string | undefined {
  const flaw = findFlaw(value, 0)
  if (!flaw) return undefined
  const path = name + flaw.path
  if (flaw.tooDeep) return `${path.slice(0, 60)}… nests more than ${MAX_DEPTH} deep, or contains itself`
  return mustBe(path, 'JSON (null, a boolean, a finite number, a string, an array or a plain object)', flaw.value)
}

export function isJson(value: unknown): boolean {
  return !findFlaw(value, 0)
}

/**
 * A deeply frozen copy with sorted keys, so that equal values have equal text. A value that is so already is
 * returned as it is, and can be shared by many entities. Throws, with `name`, for anything but JSON.
 */
export function freezeJson<Value>(value: Value, name: string): Value {
  const fault = findJsonFault(value, name)
  if (fault !== undefined) throw new Error(fault)
  return frozenCopy(value) as Value
}

/** `freezeJson` for a value that has been checked. */
export function frozenCopy(value: unknown): unknown {
  // JSON has no negative zero.
  if (typeof value !== 'object' || value === null) return value === 0 ? 0 : value
  const copy = Array.isArray(value) ? value.map(frozenCopy) : sortedCopy(value as Members)
  return Object.isFrozen(value) && haveSameEntries(value as Members, copy as Members) ? value : Object.freeze(copy)
}

function sortedCopy(value: Members): Members {
  const copy: Members = {}
  for (const key of Object.keys(value).sort()) {
    if (value[key] === undefined) continue
    const child = frozenCopy(value[key])
    // Assigning this key would set the prototype.
    if (key === '__proto__') Object.defineProperty(copy, key, { value: child, enumerable: true })
    else copy[key] = child
  }
  return copy
}

function haveSameEntries(a: Members, b: Members): boolean {
  const ours = Object.keys(a)
  const theirs = Object.keys(b)
  return ours.length === theirs.length && ours.every((key, i) => key === theirs[i] && Object.is(a[key], b[key]))
}

function isPlainObject(value: unknown): value is Members {
  if (!isRecord(value)) return false
  // Judged by the length of the chain, so that an object from another realm, such as an iframe, counts.
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}
