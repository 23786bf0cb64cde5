import { NO_BYTES, NO_FLOATS, NO_IDS, resized, type NumberArray } from '../collections/arrays.ts'
import { armDeadline } from '../time/deadlines.ts'
import type { Field, FieldKind } from './fields.ts'
import { Links } from './links.ts'
import { SharedCopies } from './shared-copies.ts'
import type { Store } from './store.ts'
import { decode, encode } from './values.ts'

type ArrayType = new (buffer: ArrayBuffer) => NumberArray

const EMPTY: Record<Exclude<FieldKind, 'data'>, NumberArray> = {
  f32: new Float32Array(0),
  f64: NO_FLOATS,
  i8: new Int8Array(0),
  i16: new Int16Array(0),
  i32: new Int32Array(0),
  u8: NO_BYTES,
  u16: new Uint16Array(0),
  u32: NO_IDS,
  bool: NO_BYTES,
  oneOf: NO_BYTES,
  tag: NO_IDS,
  text: NO_IDS,
  entity: NO_IDS,
  deadline: NO_FLOATS,
}

/**
 * An indexed access stays fast while it meets no more than four types of array, and is ten times slower from then on.
 * So `get` and `put` have a line for each of these families.
 */
type Family = 'common' | 'rare' | 'data'

function familyOf(kind: FieldKind): Family {
  if (kind === 'data') return 'data'
  return kind === 'i8' || kind === 'i16' || kind === 'i32' || kind === 'u16' ? 'rare' : 'common'
}

/** One field's array, with the index that its kind needs. */
export class Column {
  values: Record<number, unknown>
  /** A row's value is at `row * stride + offset`. Only a packed field, which shares its buffer, has other numbers. */
  stride = 1
  offset = 0
  /** The default, as stored. */
  readonly initial: unknown
  /** For an `entity` field: who points at whom. */
  readonly links: Links | undefined
  /** For a `deadline` field: each row's place in the heap, plus one. */
  heapPlaces = NO_IDS
  /** In debug mode: what each row held after its last announced write. */
  readonly shadow: unknown[] | undefined
  /** For a `data` field: what its rows were last set up with. */
  readonly copies: SharedCopies | undefined
  private knownPath = ''
  private readonly family: Family
  /** Whether more than the array must follow a write. */
  private readonly indexed: boolean
  /** Whether what it stores differs from what `read` gives. */
  private readonly isCoded: boolean

  constructor(
    readonly store: Store,
    readonly name: string,
    readonly field: Field,
    /** Its place among the store's columns. */
    readonly place: number,
  ) {
    this.values = field.kind === 'data' ? [] : EMPTY[field.kind]
    this.initial = encode(store.core, field, field.initial)
    this.links = field.kind === 'entity' ? new Links() : undefined
    this.shadow = store.core.debug && !field.local ? [] : undefined
    this.copies = field.kind === 'data' ? new SharedCopies() : undefined
    this.family = familyOf(field.kind)
    // Every kind with a code has words or truth values, and stores numbers.
    this.isCoded = typeof this.initial !== typeof field.initial
    this.indexed = this.links !== undefined || this.shadow !== undefined || field.kind === 'deadline'
  }

  /** `store.field`. It breaks ties between deadlines, whatever the order of installation. */
  get path(): string {
    return (this.knownPath ||= `${this.store.name}.${this.name}`)
  }

  grow(length: number): void {
    if (this.field.kind !== 'data') this.values = resized(this.values as NumberArray, length)
  }

  /** The encoded value of a row. */
  get(row: number): unknown {
    const at = row * this.stride + this.offset
    if (this.family === 'common') return this.values[at]
    if (this.family === 'rare') return this.values[at]
    return this.values[at]
  }

  /** Stores an encoded value, and keeps the links and the heap in step. The caller announces the write. */
  set(row: number, stored: unknown): void {
    if (this.indexed) this.setIndexed(row, stored)
    else this.put(row, stored)
  }

  encode(value: unknown): unknown {
    return encode(this.store.core, this.field, value)
  }

  decode(stored: unknown): unknown {
    return this.isCoded ? decode(this.store.core, this.field, stored) : stored
  }

  referrers(target: number): number[] {
    return this.links!.all(target)
  }

  /** Takes a row that is going out of the links and the heap. Other values stay readable for bitECS observers. */
  release(row: number): void {
    if (this.links || this.field.onDue) this.setIndexed(row, this.initial)
  }

  private put(row: number, stored: unknown): void {
    const at = row * this.stride + this.offset
    if (this.family === 'common') this.values[at] = stored
    else if (this.family === 'rare') this.values[at] = stored
    else this.values[at] = stored
  }

  private setIndexed(row: number, stored: unknown): void {
    if (this.links) this.relink(this.links, row, stored as number)
    this.put(row, this.field.onDue ? armDeadline(this, row, stored as number) : stored)
    if (this.shadow) this.shadow[row] = this.get(row)
  }

  private relink(links: Links, row: number, target: number): void {
    // The shadow is right even after the unannounced write that debug mode is about to report.
    const old = (this.shadow ? (this.shadow[row] ?? 0) : this.get(row)) as number
    if (old === target) return
    if (old !== 0) links.unlink(row, old)
    if (target !== 0) links.link(row, target)
  }
}

/** The one buffer that a store's packed columns share, row after row. */
export class PackedRows {
  private bytes = NO_BYTES
  private readonly rowSize: number

  constructor(private readonly columns: readonly Column[]) {
    const sizeOf = ({ values }: Column): number => (values as NumberArray).BYTES_PER_ELEMENT
    let used = 0
    // Widest first, so that each field is aligned.
    for (const column of columns.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
      column.offset = Math.trunc(used / sizeOf(column))
      used += sizeOf(column)
    }
    this.rowSize = Math.ceil(used / 8) * 8
    for (const column of columns) column.stride = Math.trunc(this.rowSize / sizeOf(column))
  }

  grow(length: number): void {
    this.bytes = resized(this.bytes, length * this.rowSize)
    for (const column of this.columns) column.values = new (column.values.constructor as ArrayType)(this.bytes.buffer)
  }
}
