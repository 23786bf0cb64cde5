// Typed arrays are copied as they lie in memory. Every platform that runs JavaScript today is little-endian.

const ENCODER = new TextEncoder()
const DECODER = new TextDecoder('utf-8', { fatal: true })

/** Bytes that do not hold what their reader expects. */
export class MalformedBytes extends Error {}

/** Appends little-endian values to a growing buffer. */
export class ByteWriter {
  size = 0
  private bytes: Uint8Array
  private numbers: DataView

  /** `capacity` is how many bytes fit before it first has to grow. */
  constructor(capacity = 64) {
    this.bytes = new Uint8Array(capacity)
    this.numbers = new DataView(this.bytes.buffer)
  }

  byte(value: number): void {
    const at = this.reserve(1)
    this.bytes[at] = value
  }

  /** A whole number from 0 to 2^53, seven bits a byte, lowest first. */
  count(value: number): void {
    let rest = value
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.byte((rest % 0x80) | 0x80)
    this.byte(rest)
  }

  /** Four bytes, lowest first. */
  word(value: number): void {
    const at = this.reserve(4)
    this.numbers.setInt32(at, value, true)
  }

  float(value: number): void {
    const at = this.reserve(8)
    this.numbers.setFloat64(at, value, true)
  }

  array(values: ArrayBufferView): void {
    const at = this.reserve(values.byteLength)
    this.bytes.set(
      values instanceof Uint8Array ? values : new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      at,
    )
  }

  /** Ascending numbers, each as a `count` of its difference from the one before. */
  rises(values: Float64Array | Uint32Array): void {
    for (let i = 0, previous = 0; i < values.length; previous = values[i++]) {
      // Nearly all take one byte, and this loop over those has no call in it.
      let at = this.reserve(values.length - i)
      const { bytes } = this
      for (; i < values.length && values[i] - previous < 0x80; previous = values[i++])
        bytes[at++] = values[i] - previous
      this.size = at
      if (i === values.length) return
      this.count(values[i] - previous)
    }
  }

  /** Its length, then its UTF-8 text. JSON escapes lone surrogates, which UTF-8 alone would replace. */
  json(value: unknown): void {
    const text = ENCODER.encode(JSON.stringify(value))
    this.count(text.length)
    this.array(text)
  }

  /** What has been written. It is a view, which the next write may outdate. */
  view(): Uint8Array {
    return this.bytes.subarray(0, this.size)
  }

  /** Whether the same has been written to both. */
  equals({ bytes, size }: ByteWriter): boolean {
    if (size !== this.size) return false
    for (let i = 0; i < size; i++) if (bytes[i] !== this.bytes[i]) return false
    return true
  }

  /** Makes room for more bytes, and returns where they go. */
  private reserve(length: number): number {
    const at = this.size
    this.size += length
    if (this.size > this.bytes.length) this.grow()
    return at
  }

  private grow(): void {
    const grown = new Uint8Array(Math.ceil(this.size * 1.5))
    grown.set(this.bytes)
    this.bytes = grown
    this.numbers = new DataView(grown.buffer)
  }
}

/** Reads what `ByteWriter` wrote. It allocates nothing for bytes that are not there, and throws `MalformedBytes`. */
export class ByteReader {
  private position = 0
  private readonly numbers: DataView

  constructor(private readonly bytes: Uint8Array) {
    this.numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  get left(): number {
    return this.bytes.length - this.position
  }

  byte(): number {
    this.need(1)
    return this.bytes[this.position++]
  }

  count(): number {
    let value = 0
    for (let scale = 1; scale <= 0x2_0000_0000_0000; scale *= 0x80) {
      const byte = this.byte()
      value += (byte & 0x7f) * scale
      if (byte < 0x80 && Number.isSafeInteger(value)) return value
    }
    throw new MalformedBytes('a number is too long')
  }

  float(): number {
    this.need(8)
    return this.numbers.getFloat64((this.position += 8) - 8, true)
  }

  /** The next bytes in a buffer of their own, which is aligned for any typed array. */
  copy(length: number): ArrayBuffer {
    this.need(length)
    return new Uint8Array(this.bytes.subarray(this.position, (this.position += length))).buffer
  }

  /** A short text, one byte a character. */
  ascii(length: number): string {
    this.need(length)
    const codes = this.bytes.subarray(this.position, (this.position += length))
    // Unlike a spread, this needs no iterator.
    return Reflect.apply(String.fromCharCode, undefined, codes) as string
  }

  /** `length` is what `count` gave. */
  json(length = this.count()): unknown {
    const text = this.copy(length)
    try {
      return JSON.parse(DECODER.decode(text))
    } catch {
      throw new MalformedBytes('some text is not JSON')
    }
  }

  need(length: number): void {
    if (length > this.left) throw new MalformedBytes(`${length} bytes are needed where ${this.left} are left`)
  }
}

/** A view of whatever holds bytes, or `undefined` for anything else. */
export function toBytes(given: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
  return given instanceof ArrayBuffer ? new Uint8Array(given) : undefined
}
