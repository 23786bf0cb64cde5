// One save as its difference from the save before. Between two steps, few bytes change.

import { ByteReader, ByteWriter, MalformedBytes } from '@bitplay/codec'

/** Bytes. A shorter match costs more to name than to repeat. */
const MIN_COPY = 4
/** Bytes. After so many without a match in place, the rest has likely shifted, and is looked for in windows as long. */
const WINDOW = 16

function matchLength(base: Uint8Array, from: number, bytes: Uint8Array, at: number): number {
  let length = 0
  while (at + length < bytes.length && base[from + length] === bytes[at + length]) length++
  return length
}

function hashWindow(bytes: Uint8Array, at: number): number {
  let hash = 0
  for (let i = at; i < at + WINDOW; i++) hash = (Math.imul(hash, 31) + bytes[i]) & 0x3fff_ffff
  return hash
}

function indexWindows(base: Uint8Array): Map<number, number> {
  const index = new Map<number, number>()
  for (let at = 0; at + WINDOW <= base.length; at += WINDOW) index.set(hashWindow(base, at), at)
  return index
}

/** Pieces, each of new bytes and then a stretch of `base`. */
export function makePatch(base: Uint8Array, bytes: Uint8Array): Uint8Array {
  const out = new ByteWriter()
  let index: Map<number, number> | undefined
  let [start, shift] = [0, 0]
  function writePiece(end: number, from: number, length: number): void {
    out.count(end - start)
    out.array(bytes.subarray(start, end))
    out.count(from)
    out.count(length)
    start = end + length
  }
  for (let at = 0; at < bytes.length; at = Math.max(at + 1, start)) {
    let length = matchLength(base, at + shift, bytes, at)
    if (length < WINDOW && at - start >= WINDOW) {
      const found = (index ??= indexWindows(base)).get(hashWindow(bytes, at))
      const further = found === undefined ? 0 : matchLength(base, found, bytes, at)
      if (further >= WINDOW) [shift, length] = [found! - at, further]
    }
    if (length >= MIN_COPY) writePiece(at, at + shift, length)
  }
  writePiece(bytes.length, 0, 0)
  return out.view()
}

function* readPieces(patch: Uint8Array): Generator<{ fresh: Uint8Array; from: number; length: number }> {
  for (const reader = new ByteReader(patch); reader.left > 0;)
    yield { fresh: new Uint8Array(reader.copy(reader.count())), from: reader.count(), length: reader.count() }
}

/** The size of what a patch gives. It throws `MalformedBytes` for one that does not fit its base. */
export function measurePatch(baseSize: number, patch: Uint8Array): number {
  let size = 0
  for (const { fresh, from, length } of readPieces(patch)) {
    if (from + length > baseSize) throw new MalformedBytes('a state reaches past the one before it')
    size += fresh.length + length
  }
  return size
}

/** For a patch that `measurePatch` has passed. */
export function applyPatch(base: Uint8Array, patch: Uint8Array): Uint8Array {
  const out = new ByteWriter(base.length)
  for (const { fresh, from, length } of readPieces(patch)) {
    out.array(fresh)
    out.array(base.subarray(from, from + length))
  }
  return out.view()
}
