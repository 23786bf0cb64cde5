// The loops that read every saved value. An indexed access stays fast while it meets no more than four types of array,
// so each family of types has loops of its own.

import type { StoredColumn } from '@bitplay/core/engine'

type Whole = Uint8Array | Uint16Array | Uint32Array

/**
 * What some rows hold in a column that is not `data`, as a view of `out`. Most columns hold the same in all rows, and
 * the view may then have just that one value.
 */
export function gather({ values, stride, offset }: StoredColumn, rows: Uint32Array, out: Float64Array): Float64Array {
  const stored = (values as Whole | Float64Array | Float32Array).subarray(offset)
  if (stored instanceof Float64Array)
    return copyFloats(stored, stride, areFloatsSame(stored, stride, rows) ? rows.subarray(0, 1) : rows, out)
  if (stored instanceof Uint8Array || stored instanceof Uint16Array || stored instanceof Uint32Array)
    return copyWhole(stored, stride, areWholeSame(stored, stride, rows) ? rows.subarray(0, 1) : rows, out)
  return copyOthers(stored, stride, rows, out)
}

/** Unrolled by four, since the loop costs more than a comparison. */
function areFloatsSame(stored: Float64Array, stride: number, rows: Uint32Array): boolean {
  const first = stored[rows[0] * stride]
  let i = 0
  for (; i < rows.length % 4; i++) if (stored[rows[i] * stride] !== first) return false
  for (; i < rows.length; i += 4) {
    if (stored[Math.imul(rows[i], stride)] !== first || stored[Math.imul(rows[i + 1], stride)] !== first) return false
    if (stored[Math.imul(rows[i + 2], stride)] !== first || stored[Math.imul(rows[i + 3], stride)] !== first)
      return false
  }
  return true
}

function areWholeSame(stored: Whole, stride: number, rows: Uint32Array): boolean {
  const first = stored[rows[0] * stride]
  let i = 0
  for (; i < rows.length % 4; i++) if (stored[rows[i] * stride] !== first) return false
  for (; i < rows.length; i += 4) {
    if (stored[Math.imul(rows[i], stride)] !== first || stored[Math.imul(rows[i + 1], stride)] !== first) return false
    if (stored[Math.imul(rows[i + 2], stride)] !== first || stored[Math.imul(rows[i + 3], stride)] !== first)
      return false
  }
  return true
}

function copyFloats(stored: Float64Array, stride: number, rows: Uint32Array, out: Float64Array): Float64Array {
  // Adding zero turns -0 into 0.
  for (let i = 0; i < rows.length; i++) out[i] = stored[Math.imul(rows[i], stride)] + 0
  return out.subarray(0, rows.length)
}

function copyWhole(stored: Whole, stride: number, rows: Uint32Array, out: Float64Array): Float64Array {
  for (let i = 0; i < rows.length; i++) out[i] = stored[Math.imul(rows[i], stride)]
  return out.subarray(0, rows.length)
}

/** For `f32` and the three signed kinds. */
function copyOthers(stored: ArrayLike<number>, stride: number, rows: Uint32Array, out: Float64Array): Float64Array {
  for (let i = 0; i < rows.length; i++) out[i] = stored[Math.imul(rows[i], stride)] + 0
  return out.subarray(0, rows.length)
}
