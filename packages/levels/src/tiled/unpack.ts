import { Gunzip, Unzlib } from 'fflate'
import { decompress } from 'fzstd'

/** Deflate grows a thousandfold at most, so one slice unpacks to 4 MB or less. */
const SLICE = 4096
const ZSTD_MAGIC = 0xfd2f_b528
/** A last zstd block that holds eight plain bytes. */
const END_BLOCK = Uint8Array.of(8 * 8 + 1, 0, 0, 0xe7, 0x1d, 0xb3, 0x59, 0xc6, 0x0f, 0x92, 0x7a)
const END_MARK = END_BLOCK.subarray(3)

/** Gives exactly `size` bytes, or `undefined` if the data is damaged or holds more or fewer. */
export function unpack(
  compression: 'zlib' | 'gzip' | 'zstd',
  packed: Uint8Array,
  size: number,
): Uint8Array | undefined {
  try {
    if (compression === 'zstd') return unpackZstd(packed, size)
    return inflate(compression === 'zlib' ? new Unzlib() : new Gunzip(), packed, size)
  } catch {
    return undefined
  }
}

function inflate(stream: Unzlib | Gunzip, packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size)
  let length = 0
  stream.ondata = (part): void => {
    // Throws as soon as there is too much.
    bytes.set(part, length)
    length += part.length
  }
  for (let at = 0; at < packed.length; at += SLICE)
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length)
  return length === size ? bytes : undefined
}

/**
 * fzstd has no output limit: it allocates whatever a header asks for, also when streaming. Given a buffer it stays
 * inside it, but does not say how much it wrote. So one more block is appended, and where it lands gives the length.
 *
 * The WebAssembly builds of libzstd, such as zstddec, do have a limit. But they refuse a wrong checksum, which the
 * reader lets pass, and a page's Content Security Policy can forbid them.
 */
function unpackZstd(packed: Uint8Array, size: number): Uint8Array | undefined {
  const last = findLastBlock(packed, size)
  if (!last) return undefined
  const marked = new Uint8Array(packed.length + END_BLOCK.length)
  marked.set(packed.subarray(0, last.end))
  marked[last.start] &= ~1
  marked.set(END_BLOCK, last.end)
  const bytes = new Uint8Array(size + END_MARK.length)
  decompress(marked, bytes)
  return END_MARK.every((byte, i) => bytes[size + i] === byte) ? bytes.subarray(0, size) : undefined
}

/** Walks the block headers of one frame (RFC 8878, section 3.1.1). */
function findLastBlock(packed: Uint8Array, size: number): { start: number; end: number } | undefined {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length)
  if (view.getUint32(0, true) !== ZSTD_MAGIC) return undefined
  const flags = packed[4]
  const isOneSegment = (flags >> 5) & 1
  const checksumBytes = flags & 4
  let start = 6 - isOneSegment + [0, 1, 2, 4][flags & 3] + [isOneSegment, 2, 4, 8][flags >> 6]
  // Encoders cut blocks of many kilobytes, so far more blocks than this hold far more than was asked for.
  for (let blocksLeft = 16 + size / 256; blocksLeft > 0; blocksLeft--) {
    const header = view.getUint16(start, true) | (view.getUint8(start + 2) << 16)
    const isRun = ((header >> 1) & 3) === 1
    const end = start + 3 + (isRun ? 1 : header >> 3)
    if (header & 1) return end + checksumBytes === packed.length ? { start, end } : undefined
    start = end
  }
  return undefined
}
