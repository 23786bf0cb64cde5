import { roundTime } from '@bitplay/rules'
import { findJsonFault, frozenCopy } from '../checks/json.ts'
import { isRecord, mustBe, show } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import type { Field, Fields } from './fields.ts'

/** Values by field name, before their types are known. */
export type PlainRow = Record<string, unknown>

/** A user's values with each field as a key of their own. Loops over keys would miss the getters of a class. */
export function withGetters(fields: Fields, values: PlainRow): PlainRow {
  if (!isRecord(values) || Object.getPrototypeOf(values) === Object.prototype) return values
  const plain: PlainRow = {}
  for (const key in values) plain[key] = values[key]
  for (const key in fields) if (key in values) plain[key] = values[key]
  return plain
}

/** What is wrong with some values for the given fields, if anything. `undefined` stands for a value left out. */
export function findValuesFault(name: string, fields: Fields, values: unknown): string | undefined {
  if (!isRecord(values)) return mustBe(`the values for ${name}`, 'an object', values)
  for (const key in values) {
    if (!Object.hasOwn(fields, key))
      return `${name} has no field ${show(key)}; it has: ${Object.keys(fields).join(', ')}`
    const value = values[key]
    if (value === undefined) continue
    const { kind, check, initial } = fields[key]
    if (value === initial) continue
    if (!check.test(value)) return mustBe(`${name}.${key}`, check.expected, value)
    const fault = kind === 'data' ? findJsonFault(value, `${name}.${key}`) : undefined
    if (fault !== undefined) return fault
  }
  return undefined
}

/** A checked value as it would read back from a column. */
function normalize(core: CoreState, { kind, initial }: Field, value: unknown): unknown {
  if (kind === 'entity') return exists(core, value as number) ? value : 0
  if (kind === 'deadline') return roundTime(value as number)
  if (kind === 'f32') return Math.fround(value as number)
  return kind === 'data' && value !== initial ? frozenCopy(value) : value
}

/** A value for every field: the checked `values`, and the defaults for the rest. */
export function completeValues(core: CoreState, fields: Fields, values: PlainRow): PlainRow {
  const complete: PlainRow = {}
  for (const key in fields) {
    complete[key] = normalize(core, fields[key], values[key] === undefined ? fields[key].initial : values[key])
  }
  return complete
}

/** A checked value as its column holds it. */
export function encode(core: CoreState, field: Field, value: unknown): unknown {
  if (field.kind === 'bool') return value ? 1 : 0
  if (field.kind === 'tag') return core.tags.intern(value as string)
  if (field.kind === 'text') return core.tags.internText(value as string)
  return field.choices ? field.choices.indexOf(value as string) : normalize(core, field, value)
}

/** What a column holds, as a plain value. */
export function decode(core: CoreState, field: Field, stored: unknown): unknown {
  if (field.kind === 'bool') return stored !== 0
  if (field.kind === 'tag' || field.kind === 'text') return core.tags.names[stored as number]
  return field.choices ? field.choices[stored as number] : stored
}
