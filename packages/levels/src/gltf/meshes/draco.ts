import type { JsonNode } from '../../reading/json-node.ts'
import { as } from '../../reading/values.ts'
import { componentTypeOf, readPacked } from './accessors.ts'
import type { Buffers } from './buffers.ts'
import { decodeOrReject, MissingDecoder, type DracoModule } from './decoders.ts'
import { follow } from '../tables.ts'
import type { Triangles, TriangleBudget } from './triangles.ts'

interface DracoMesh {
  num_points(): number
  num_faces(): number
}

interface DracoDecoder {
  DecodeArrayToMesh(bytes: Int8Array, length: number, mesh: DracoMesh): { ok(): boolean; error_msg(): string }
  GetAttributeByUniqueId(mesh: DracoMesh, id: number): { readonly ptr: number; num_components(): number }
  GetAttributeDataArrayForAllPoints(mesh: DracoMesh, attribute: object, type: number, size: number, at: number): boolean
  GetTrianglesUInt32Array(mesh: DracoMesh, size: number, at: number): boolean
}

/** Not the option's type, since Draco's published types lack parts of it. */
interface Draco extends Readonly<Record<`DT_${string}`, number>> {
  readonly Decoder: new () => DracoDecoder
  readonly Mesh: new () => DracoMesh
  readonly HEAPU8: Uint8Array
  _malloc(size: number): number
  _free(at: number): void
  destroy(object: object): void
}

/** A primitive's triangles, by Draco's own counts: some exporters state those of the mesh before it was compressed. */
export async function decodeDraco(
  module: DracoModule | undefined,
  buffers: Buffers,
  budget: TriangleBudget,
  extension: JsonNode,
  positions: JsonNode,
): Promise<Triangles> {
  if (!module) throw new MissingDecoder('draco')
  const draco = module as Draco
  const { buffer, byteOffset, length } = await buffers.bytesOf(follow(extension, 'bufferView', 'bufferViews'))
  const id = extension.child('attributes').get('POSITION', as.whole)
  const { bytes, name } = componentTypeOf(positions)
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()]
  const copyOut = (size: number, write: (at: number) => boolean): Uint8Array<ArrayBuffer> =>
    copyFromHeap(draco, size, write) ?? extension.reject('its Draco data cannot be read')
  try {
    decodeOrReject(extension, 'Draco', () => {
      const status = decoder.DecodeArrayToMesh(new Int8Array(buffer, byteOffset, length), length, mesh)
      if (!status.ok()) throw new Error(status.error_msg())
    })
    const [points, faces] = [mesh.num_points(), mesh.num_faces()]
    budget.spend(extension.where, points, faces)
    const attribute = decoder.GetAttributeByUniqueId(mesh, id)
    if (attribute.ptr === 0 || attribute.num_components() !== 3)
      extension.reject(`its Draco data has no positions with the id ${id}`)
    const size = points * 3 * bytes
    const packed = copyOut(size, (at) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[`DT_${name}`], size, at),
    )
    const corners = copyOut(faces * 12, (at) => decoder.GetTrianglesUInt32Array(mesh, faces * 12, at))
    const indices = new Uint32Array(corners.buffer)
    if (indices.some((index) => index >= points)) extension.reject('its Draco data has a triangle without a vertex')
    return { vertices: new Float32Array(readPacked(positions, packed)), indices }
  } finally {
    draco.destroy(mesh)
    draco.destroy(decoder)
  }
}

function copyFromHeap(draco: Draco, size: number, write: (at: number) => boolean): Uint8Array<ArrayBuffer> | undefined {
  const at = draco._malloc(size)
  const bytes = at !== 0 && write(at) ? draco.HEAPU8.slice(at, at + size) : undefined
  draco._free(at)
  return bytes
}
