import type { Reason } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, checkValue, is, type Check } from '../checks/checks.ts'
import { freezeJson, type Json } from '../checks/json.ts'

/** The kinds of field that are plain numbers, and so can be changed through `edit`. */
export type NumberKind = 'f32' | 'f64' | 'i8' | 'i16' | 'i32' | 'u8' | 'u16' | 'u32'

/** How a field is stored. */
export type FieldKind = NumberKind | 'bool' | 'oneOf' | 'tag' | 'text' | 'entity' | 'deadline' | 'data'

/** One field of a component, pool, resource, event or request. Make it with `f32`, `tag`, `entity` and the like. */
export interface Field<Value = unknown, Column = unknown> {
  /** How it is stored. */
  readonly kind: FieldKind
  /** The value when none is given. */
  readonly initial: Value
  /** @internal What a value must be. */
  readonly check: Check
  /** @internal */
  readonly choices?: readonly string[]
  /** @internal */
  readonly onDue?: (world: World, eid: number) => void
  /** @internal */
  readonly local?: boolean
  /** @internal */
  readonly setup?: boolean
  /** @internal */
  readonly packed?: boolean
  /** @internal */
  readonly isParent?: boolean
  /** @internal */
  readonly predict?: boolean | 'optional'
  /** Never set: it carries the column's type. */
  readonly column?: Column
}

/** A declaration's fields, by name. */
export type Fields = Readonly<Record<string, Field>>

// The `& {}` makes an error message spell out the names and types, rather than this alias and its fields.
/** The plain values of a declaration's fields, as `read` gives them and `write` takes them. */
export type Values<F extends Fields> = { [Name in keyof F]: F[Name]['initial'] } & {}

/** The values that a number field accepts. Default: all that its kind holds, and only finite ones. */
export interface NumberRange {
  /** `-Infinity` lets a float field hold that too. */
  min?: number
  /** `Infinity` lets a float field hold that too. */
  max?: number
}

const F32_MAX = 3.4028234663852886e38
const BOUND: Check = { expected: 'a number', test: (value) => typeof value === 'number' && !Number.isNaN(value) }

function field<Value, Column>(kind: FieldKind, initial: Value, check: Check): Field<Value, Column> {
  checkValue(kind, 'the default', initial, check)
  // Every field has every key, in one order, so that the code which reads fields meets a single shape.
  return {
    kind,
    initial,
    check,
    choices: undefined,
    onDue: undefined,
    local: false,
    setup: false,
    packed: false,
    isParent: false,
  }
}

function float<Column>(kind: 'f32' | 'f64', initial: number, range: NumberRange = {}): Field<number, Column> {
  checkOptions(kind, range, { min: BOUND, max: BOUND })
  const limit = kind === 'f32' ? F32_MAX : Number.MAX_VALUE
  // An infinite default says that the field is meant to hold it.
  const { min = initial === -Infinity ? initial : -limit, max = initial === Infinity ? initial : limit } = range
  const from = min === -limit ? '' : ` from ${min}`
  const to = max === limit ? '' : ` up to ${max}`
  const expected = `a ${Number.isFinite(min) && Number.isFinite(max) ? 'finite ' : ''}number${from}${to}`
  // An f32 column rounds what it is given, and what was read from it must be writable again.
  const low = kind === 'f32' ? Math.min(min, Math.fround(min)) : min
  const high = kind === 'f32' ? Math.max(max, Math.fround(max)) : max
  return field(kind, initial, { expected, test: (n) => typeof n === 'number' && n >= low && n <= high })
}

function integer<Column>(
  kind: NumberKind,
  low: number,
  high: number,
  initial: number,
  range: NumberRange = {},
): Field<number, Column> {
  const held = is.integer(low, high)
  checkOptions(kind, range, { min: held, max: held })
  return field(kind, initial, is.integer(range.min ?? low, range.max ?? high))
}

/** A 32-bit float. Default 0. */
export const f32 = (initial = 0, range?: NumberRange): Field<number, Float32Array> => float('f32', initial, range)
/** A 64-bit float. Default 0. Use it for stamps and wherever `0.1` must read back as `0.1`. */
export const f64 = (initial = 0, range?: NumberRange): Field<number, Float64Array> => float('f64', initial, range)
/** A whole number from -128 to 127. Default 0. */
export const i8 = (initial = 0, range?: NumberRange): Field<number, Int8Array> =>
  integer('i8', -128, 127, initial, range)
/** A whole number from -32,768 to 32,767. Default 0. */
export const i16 = (initial = 0, range?: NumberRange): Field<number, Int16Array> =>
  integer('i16', -0x8000, 0x7fff, initial, range)
/** A signed 32-bit whole number. Default 0. */
export const i32 = (initial = 0, range?: NumberRange): Field<number, Int32Array> =>
  integer('i32', -0x80000000, 0x7fffffff, initial, range)
/** A whole number from 0 to 255. Default 0. */
export const u8 = (initial = 0, range?: NumberRange): Field<number, Uint8Array> =>
  integer('u8', 0, 0xff, initial, range)
/** A whole number from 0 to 65,535. Default 0. */
export const u16 = (initial = 0, range?: NumberRange): Field<number, Uint16Array> =>
  integer('u16', 0, 0xffff, initial, range)
/** An unsigned 32-bit whole number. Default 0. */
export const u32 = (initial = 0, range?: NumberRange): Field<number, Uint32Array> =>
  integer('u32', 0, 0xffffffff, initial, range)

/** True or false; 1 or 0 in the column. Default false. */
export function bool(initial = false): Field<boolean, Uint8Array> {
  return field('bool', initial, is.boolean)
}

/** One of up to 256 fixed words; its index in the column. Default: the first. */
export function oneOf<const Choice extends string>(
  choices: readonly Choice[],
  initial: NoInfer<Choice> = choices[0],
): Field<Choice, Uint8Array> {
  checkValue('oneOf', 'the choices', choices, is.listOf(is.name))
  checkValue('oneOf', 'the number of choices', choices.length, is.integer(1, 256))
  return { ...field('oneOf', initial, is.oneOf(...choices)), choices: [...choices] }
}

/** A tag, or `''` for none (the default). The column holds its `tagId`. */
export function tag(initial = ''): Field<string, Readonly<Uint32Array>> {
  return field('tag', initial, is.tagOrEmpty)
}

/** Any string; default `''`. Interned like a tag for the world's life, so keep ever-changing strings in `data`. */
export function text(initial = ''): Field<string, Readonly<Uint32Array>> {
  return field('text', initial, is.string)
}

/** A field for the reason of a refusal, typed as `Reason`. */
export function reason(): Field<Reason, Readonly<Uint32Array>> {
  return text() as Field<Reason, Readonly<Uint32Array>>
}

const ENTITY_ID: Check = { expected: 'an entity id, or 0', test: is.integer(0, 0xffffffff).test }

/** Another entity, or 0 for none (the default). It reads 0 from the moment that entity is removed. */
export function entity(): Field<number, Readonly<Uint32Array>> {
  return field('entity', 0, ENTITY_ID)
}

/**
 * An `entity` field that makes its own entity a part of that one. It is then destroyed when that is removed, stays when
 * a load keeps that, is as relevant to a client as that is, and is exported with its player. Make no circle.
 */
export function parent(): Field<number, Readonly<Uint32Array>> {
  return { ...entity(), isParent: true }
}

/**
 * A time on the world's clock in seconds, or `Infinity` for none (the default). On the authority, when the clock
 * reaches it, the field goes back to `Infinity` and `onDue` runs with the entity (for a pool: the row). With `predict`,
 * a client that predicts runs it too, for its own player and character. `'optional'` leaves that to `predictRequests`.
 */
export function deadline(
  onDue: (world: World, eid: number) => void,
  options: { predict?: boolean | 'optional' } = {},
): Field<number, Readonly<Float64Array>> {
  checkValue('deadline', 'onDue', onDue, is.function)
  checkOptions('deadline', options, { predict: is.oneOf(true, false, 'optional') })
  return { ...field('deadline', Infinity, is.orInfinity(is.number)), onDue, ...options }
}

const ANYTHING: Check = { expected: 'JSON', test: () => true }

/** Cold JSON, stored as a deeply frozen copy: change it by writing a new value. Default `null`. */
export function data<Value = Json>(): Field<Value | null, readonly (Value | null)[]>
/** The same with another default, which also gives the type. */
export function data<Value>(initial: Value): Field<Value, readonly Value[]>
export function data(initial: unknown = null): Field {
  return field('data', freezeJson(initial, 'data: the default'), ANYTHING)
}

/** Marks a number or `bool` field as derived: any machine writes it unannounced, and it is never saved or sent. */
export function local<F extends Field<number | boolean>>(derived: F): F {
  checkValue('local', 'the field', derived.kind, { expected: 'a number or a bool', test: () => isPlain(derived) })
  return { ...derived, local: true }
}

/** Marks a field as set-up rather than state: an entity that loads in place keeps the value that it has. */
export function setup<F extends Field>(given: F): F {
  return { ...given, setup: true }
}

/**
 * Marks a field as its plugin's private bookkeeping: it has no column on the table, and is not for clients.
 * Followers are not told when a packed deadline passes.
 * Reach it through `Handle.column`. The packed fields of a row lie side by side in memory, so a hot path that uses many
 * pays for one cache miss.
 */
export function packed<Value extends number | string>(given: Field<Value>): Field<Value, never> {
  return { ...given, packed: true } as Field<Value, never>
}

/** Gives a `data` field a check for its shape, which writes, loads and links then apply. */
export function checked<F extends Field>(given: F, check: Check): F {
  checkValue('checked', 'the field', given.kind, is.oneOf('data'))
  checkValue('checked', 'the default', given.initial, check)
  return { ...given, check }
}

/** The fields that users see: all but the `packed` ones. */
export type Unpacked<F extends Fields> = {
  [Name in keyof F as [NonNullable<F[Name]['column']>] extends [never] ? never : Name]: F[Name]
}

const MANAGED: ReadonlySet<FieldKind> = new Set(['tag', 'text', 'entity', 'deadline', 'data'])

/** Whether a field's column can be written directly, because no index or table stands behind it. */
export function isPlain({ kind }: Field): boolean {
  return !MANAGED.has(kind)
}

const FIELD: Check = {
  expected: 'a field such as f32() or entity()',
  test: (value) => typeof value === 'object' && value !== null && 'kind' in value && 'check' in value,
}

/** Throws unless `name` is a tag and `fields` holds only fields. */
export function checkDeclaration(call: string, name: string, fields: Fields): void {
  checkValue(call, 'the name', name, is.tag)
  checkValue(call, 'the fields', fields, is.object)
  for (const key in fields) {
    if (key in Object.prototype) throw new Error(`${call}: ${name} cannot have a field named "${key}"`)
    checkValue(call, `${name}.${key}`, fields[key], FIELD)
  }
}
