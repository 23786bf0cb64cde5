import type { Position } from '@bitplay/rules'

/** A value as an error message shows it. Never throws, and never runs long. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value)
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  if (!isList(value)) return 'an object'
  if (depth > 1) return 'a list'
  const shown = Array.from({ length: Math.min(value.length, 6) }, (_, i) => show(value[i], depth + 1))
  return `[${shown.join(', ')}${value.length > 6 ? ', …' : ''}]`
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)
}

/** Whether a value is an object with keys, as opposed to a list, a function or `null`. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !isList(value)
}

/** Whether a value is two or three finite numbers. */
export function isPosition(value: unknown): value is Position {
  if (!isList(value) || !Number.isFinite(value[0]) || !Number.isFinite(value[1])) return false
  return value.length === 2 || (value.length === 3 && Number.isFinite(value[2]))
}

/** The sentence for a value that failed its check. */
export function mustBe(name: string, expected: string, value: unknown): string {
  return `${name} must be ${expected}, got ${show(value)}`
}
