import { Gunzip, Unzlib } from 'fflate'
import { decompress as decompressZstd } from 'fzstd'

/** Bytes of input at a time. Deflate expands about 1,000 times at most, so one slice gives 4 MB or less. */
const SLICE = 4096
const ZSTD_MAGIC = 0xfd2f_b528
/** A final zstd block that holds eight uncompressed bytes: the end mark. */
const END_BLOCK = Uint8Array.of(8 * 8 + 1, 0, 0, 0xe7, 0x1d, 0xb3, 0x59, 0xc6, 0x0f, 0x92, 0x7a)
const END_MARK = END_BLOCK.subarray(3)

/** Gives exactly `size` bytes, or `undefined` if the data is damaged or holds more or fewer. */
export function decompress(
  compression: 'zlib' | 'gzip' | 'zstd',
  compressed: Uint8Array,
  size: number,
): Uint8Array | undefined {
  try {
    if (compression === 'zstd') return decompressZstdFrame(compressed, size)
    return inflate(compression === 'zlib' ? new Unzlib() : new Gunzip(), compressed, size)
  } catch {
    return undefined
  }
}

function inflate(stream: Unzlib | Gunzip, compressed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size)
  let length = 0
  stream.ondata = (part): void => {
    // Throws as soon as there is too much.
    bytes.set(part, length)
    length += part.length
  }
  for (let at = 0; at < compressed.length; at += SLICE)
    stream.push(compressed.subarray(at, at + SLICE), at + SLICE >= compressed.length)
  return length === size ? bytes : undefined
}

/**
 * fzstd has no output limit: it allocates whatever a header asks for, also when streaming. Given a buffer it stays
 * inside it, but does not say how much it wrote. So one more block is appended, and where it lands gives the length.
 *
 * The WebAssembly builds of libzstd, such as zstddec, do have a limit. But they refuse a wrong checksum, which the
 * reader lets pass, and a page's Content Security Policy can forbid them.
 */
function decompressZstdFrame(compressed: Uint8Array, size: number): Uint8Array | undefined {
  const last = findLastBlock(compressed, size)
  if (!last) return undefined
  const marked = new Uint8Array(compressed.length + END_BLOCK.length)
  marked.set(compressed.subarray(0, last.end))
  marked[last.start] &= ~1
  marked.set(END_BLOCK, last.end)
  const bytes = new Uint8Array(size + END_MARK.length)
  decompressZstd(marked, bytes)
  return END_MARK.every((byte, i) => bytes[size + i] === byte) ? bytes.subarray(0, size) : undefined
}

/** Walks the block headers of one frame (RFC 8878, section 3.1.1). */
function findLastBlock(compressed: Uint8Array, size: number): { start: number; end: number } | undefined {
  const view = new DataView(compressed.buffer, compressed.byteOffset, compressed.length)
  if (view.getUint32(0, true) !== ZSTD_MAGIC) return undefined
  const flags = compressed[4]
  const isOneSegment = (flags >> 5) & 1
  const checksumBytes = flags & 4
  let start = 6 - isOneSegment + [0, 1, 2, 4][flags & 3] + [isOneSegment, 2, 4, 8][flags >> 6]
  // Bounds the work. Real encoders write blocks of many kilobytes, so more blocks than this mean too much data.
  for (let blocksLeft = 16 + size / 256; blocksLeft > 0; blocksLeft--) {
    const header = view.getUint16(start, true) | (view.getUint8(start + 2) << 16)
    const isRun = ((header >> 1) & 3) === 1
    const end = start + 3 + (isRun ? 1 : header >> 3)
    if (header & 1) return end + checksumBytes === compressed.length ? { start, end } : undefined
    start = end
  }
  return undefined
}
