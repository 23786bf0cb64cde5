import type { JsonNode } from '../../reading/json-node.ts'
import { as } from '../../reading/values.ts'
import type { Buffers } from './buffers.ts'
import { viewOf } from '../container.ts'
import { follow } from '../tables.ts'

interface ComponentType {
  /** As Draco calls it. */
  readonly name: string
  readonly bytes: number
  /** What stands for 1 in a normalized accessor. */
  readonly full: number
  readonly read: (view: DataView, at: number) => number
}

const COMPONENT_TYPES = new Map<number, ComponentType>([
  [5120, { name: 'INT8', bytes: 1, full: 127, read: (view, at) => view.getInt8(at) }],
  [5121, { name: 'UINT8', bytes: 1, full: 255, read: (view, at) => view.getUint8(at) }],
  [5122, { name: 'INT16', bytes: 2, full: 32_767, read: (view, at) => view.getInt16(at, true) }],
  [5123, { name: 'UINT16', bytes: 2, full: 65_535, read: (view, at) => view.getUint16(at, true) }],
  [5125, { name: 'UINT32', bytes: 4, full: 0xffff_ffff, read: (view, at) => view.getUint32(at, true) }],
  [5126, { name: 'FLOAT32', bytes: 4, full: 1, read: (view, at) => view.getFloat32(at, true) }],
])

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 }

/** An accessor's numbers, with its sparse values applied. The caller must have checked its count against a limit. */
export async function readAccessor(
  buffers: Buffers,
  accessor: JsonNode,
  type: keyof typeof WIDTHS,
): Promise<Float64Array> {
  if (accessor.get('type', as.text) !== type) accessor.reject(`its type must be ${type}`)
  const component = componentTypeOf(accessor)
  const count = accessor.get('count', as.whole)
  const width = WIDTHS[type]
  const numbers = accessor.has('bufferView')
    ? await readElements(buffers, accessor, component, count, width)
    : new Float64Array(count * width)
  if (accessor.has('sparse')) await applySparse(buffers, accessor, numbers, width)
  return normalize(accessor, numbers)
}

/** An accessor's numbers from bytes that a decoder gave, with no gaps between them. */
export function readPacked(accessor: JsonNode, packed: Uint8Array): Float64Array {
  const { bytes, read } = componentTypeOf(accessor)
  const view = viewOf(packed)
  const numbers = new Float64Array(packed.length / bytes).map((_, i) => read(view, i * bytes))
  return normalize(accessor, numbers)
}

function normalize(accessor: JsonNode, numbers: Float64Array): Float64Array {
  if (!accessor.get('normalized', as.boolean, false)) return numbers
  const { full } = componentTypeOf(accessor)
  return numbers.map((n) => Math.max(n / full, -1))
}

/** The least and the greatest corner of an accessor of positions, or none if the file does not say. */
export function statedBoxOf(accessor: JsonNode): number[][] {
  const corners = ['min', 'max'].map((key) => accessor.list(key).flatMap((n) => as.number.parse(n) ?? []))
  if (corners.some(({ length }) => length !== 3)) return []
  return corners.map((corner) => [...normalize(accessor, Float64Array.from(corner))])
}

export function componentTypeOf(entry: JsonNode): ComponentType {
  const code = entry.get('componentType', as.whole)
  return COMPONENT_TYPES.get(code) ?? entry.reject(`glTF has no componentType ${code}`)
}

async function applySparse(buffers: Buffers, accessor: JsonNode, numbers: Float64Array, width: number): Promise<void> {
  const sparse = accessor.child('sparse')
  const count = sparse.get('count', as.whole)
  if (count * width > numbers.length) accessor.reject('it has more sparse values than elements')
  const indices = sparse.child('indices')
  const places = await readElements(buffers, indices, componentTypeOf(indices), count, 1)
  const values = await readElements(buffers, sparse.child('values'), componentTypeOf(accessor), count, width)
  places.forEach((place, i) => {
    if (!isIndex(place, numbers.length / width)) accessor.reject(`it has no element ${place} for a sparse value`)
    numbers.set(values.subarray(i * width, (i + 1) * width), place * width)
  })
}

export function isIndex(value: number, count: number): boolean {
  return value === value >>> 0 && value < count
}

async function readElements(
  buffers: Buffers,
  source: JsonNode,
  { bytes, read }: ComponentType,
  count: number,
  width: number,
): Promise<Float64Array> {
  const bufferView = follow(source, 'bufferView', 'bufferViews')
  const view = viewOf(await buffers.bytesOf(bufferView))
  const start = source.get('byteOffset', as.whole, 0)
  const stride = bufferView.get('byteStride', as.whole, 0) || bytes * width
  if (stride < bytes * width) bufferView.reject(`its byteStride of ${stride} is shorter than an element`)
  if (start + stride * (count - 1) + bytes * width > view.byteLength)
    source.reject(`its ${count} elements do not fit in its buffer view`)
  const numbers = new Float64Array(count * width)
  for (let i = 0; i < count; i++)
    for (let j = 0; j < width; j++) numbers[i * width + j] = read(view, start + i * stride + j * bytes)
  return numbers
}
