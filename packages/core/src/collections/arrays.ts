/** Any array that a number column can be. */
export type NumberArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint16Array
  | Uint32Array

// What growing arrays begin as. Even an empty one costs 200 bytes, and a small world would have hundreds.
export const NO_BYTES = new Uint8Array(0)
export const NO_IDS = new Uint32Array(0)
export const NO_FLOATS = new Float64Array(0)

/** A length with room for `index`. Large arrays grow by an eighth, since their slack is what costs memory. */
export function lengthFor(index: number): number {
  return index < 4096 ? Math.max(16, index * 2) : index + (index >>> 3)
}

/** A copy of `array` with the given greater length. */
export function resized<T extends NumberArray>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length)
  copy.set(array)
  return copy
}

/** `array` itself if it has room for `index`, or else a longer copy. */
export function withRoom<T extends NumberArray>(array: T, index: number): T {
  return index < array.length ? array : resized(array, lengthFor(index))
}
