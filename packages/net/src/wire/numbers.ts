import { MalformedBytes, type ByteReader, type ByteWriter } from '@bitplay/codec'

// A number begins with a count. An even one is a whole number; an odd one is a 32-bit float's exponent, or one of these.

const INFINITY = 125
const DOUBLE = 127

const MAX_WHOLE = 0xffff_ffff
/** The exponents that the odd counts stand for, with their bias: from 2^-39 to 2^22, above which such floats are whole. */
const MIN_EXPONENT = 88
const MAX_EXPONENT = 149

/** One 32-bit float, and its bits. */
const single = new Float32Array(1)
const singleBits = new Int32Array(single.buffer)

/** A small whole number takes one byte, a fraction that a 32-bit float holds four, and any other nine. Nothing is rounded. */
export function writeNumber(out: ByteWriter, value: number): void {
  if (Number.isInteger(value) && Math.abs(value) <= MAX_WHOLE) return out.count(value < 0 ? -value * 4 + 2 : value * 4)
  if (value === Infinity) return out.byte(INFINITY)
  single[0] = value
  const bits = singleBits[0]
  const exponent = (bits >>> 23) & 0xff
  if (single[0] !== value || exponent < MIN_EXPONENT || exponent > MAX_EXPONENT) {
    out.byte(DOUBLE)
    return out.float(value)
  }
  const code = (exponent - MIN_EXPONENT) * 2 + 1
  // After the code come the sign and the 23 bits of the mantissa, highest first.
  const high = ((bits >>> 24) & 0x80) | ((bits >>> 16) & 0x7f)
  out.word(code | (high << 8) | ((bits & 0xff00) << 8) | (bits << 24))
}

export function readNumber(reader: ByteReader): number {
  const code = reader.count()
  if ((code & 1) === 0) return code & 2 ? 0 - (code - 2) / 4 : code / 4
  if (code === DOUBLE) return reader.float()
  if (code === INFINITY) return Infinity
  if (code > DOUBLE) throw new MalformedBytes('a number is of no known form')
  const exponent = (code >>> 1) + MIN_EXPONENT
  const high = reader.byte()
  const mantissa = ((high & 0x7f) << 16) | (reader.byte() << 8) | reader.byte()
  singleBits[0] = ((high & 0x80) << 24) | (exponent << 23) | mantissa
  return single[0]
}
