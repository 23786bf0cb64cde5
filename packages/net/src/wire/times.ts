import type { ByteReader, ByteWriter } from '@bitplay/codec'

/** Seconds of at least 0, as whole microseconds like the clock's. */
export function writeSeconds(out: ByteWriter, seconds: number): void {
  out.count(Math.min(Number.MAX_SAFE_INTEGER, Math.max(0, Math.round(seconds * 1e6))))
}

export function readSeconds(reader: ByteReader): number {
  return reader.count() / 1e6
}
