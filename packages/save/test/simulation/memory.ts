import { getHeapCodeStatistics } from 'node:v8'

/** The growth in bytes that still counts as flat: tables settle slowly. */
export const ALLOWED_GROWTH = 2 * 2 ** 20

/** The bytes in use after a full collection, with typed arrays. Compiled code grows for minutes, and is left out. */
export function measureMemory(): number {
  if (!globalThis.gc) throw new Error('Memory can only be measured under node --expose-gc')
  // The second collection waits for the buffers that the first let go.
  globalThis.gc()
  globalThis.gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  const code = getHeapCodeStatistics()
  return heapUsed + arrayBuffers - code.code_and_metadata_size - code.bytecode_and_metadata_size
}

/** How far the lowest sample of the last quarter lies above that of the second. The first quarter is warm-up. */
export function growthOf(samples: readonly number[]): number {
  const quarter = Math.ceil(samples.length / 4)
  return Math.min(...samples.slice(-quarter)) - Math.min(...samples.slice(quarter, 2 * quarter))
}
