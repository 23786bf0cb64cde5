// A CommonJS package whose names Node cannot detect, so only the default import works there.
import CRC32 from 'crc-32'

/** The CRC-32 of zip and PNG, unsigned. */
export function crc32(bytes: Uint8Array): number {
  return CRC32.buf(bytes) >>> 0
}
