import type { Budget } from '../../reading/budget.ts'
import type { JsonNode } from '../../reading/json-node.ts'
import { statedBoxOf } from './accessors.ts'
import type { Buffers } from './buffers.ts'
import { colliderOf, surfaceOf } from '../colliders.ts'
import { MissingDecoder, type DracoModule } from './decoders.ts'
import { decodeDraco } from './draco.ts'
import { countInstances, readInstances } from './instances.ts'
import { measurePrimitive, readPrimitive, type Primitive } from './primitives.ts'
import type { SceneNode } from '../scene.ts'
import { boxBetween } from './shapes.ts'
import { boxOf } from '../solids.ts'
import { follow, type Entry } from '../tables.ts'
import { copyTriangles, merge, TriangleBudget, type Triangles } from './triangles.ts'

/** A mesh of the file, or a physics shape. */
interface Mesh {
  readonly primitives: readonly Primitive[]
  readonly vertices: number
  readonly triangles: number
  readonly build?: () => Triangles
  unpacked?: Promise<Triangles>
}

type Copies = [mesh: Mesh, instances?: number]

/** Turns nodes' meshes and colliders into triangles in the world. Each is unpacked once, however many nodes show it. */
export class Meshes {
  /** By the object in the file. */
  private readonly known = new Map<object, Mesh>()
  /** The decoders for want of which a box stood in for a mesh. */
  readonly boxedFor = new Set<MissingDecoder['option']>()
  // Draco's data may hold more than the file states, so what is decoded and what is placed are counted again.
  private readonly decoded = new TriangleBudget()
  private readonly placed = new TriangleBudget()

  constructor(
    readonly buffers: Buffers,
    private readonly draco: DracoModule | undefined,
    private readonly budget: Budget,
  ) {}

  /** Refuses from the stated counts alone, before any buffer is fetched. */
  checkSize(nodes: readonly SceneNode[]): void {
    const stated = new TriangleBudget()
    for (const node of nodes) {
      for (const [{ vertices, triangles }, copies = 1] of this.meshesOf(node))
        stated.spend(node.entry.where, vertices * copies, triangles * copies)
    }
  }

  /** Without its decoder, a mesh throws `MissingDecoder`; with `orBox`, the box that the file states stands in for it. */
  place(node: SceneNode, orBox = false): Promise<Triangles> {
    return this.placeAll(node, this.meshesOf(node), orBox)
  }

  placeTrigger(node: SceneNode): Promise<Triangles> {
    return this.placeAll(node, [[this.shapeOf(colliderOf(node)!.shape)]], true)
  }

  private async placeAll(node: SceneNode, meshes: readonly Copies[], orBox: boolean): Promise<Triangles> {
    const { entry, matrix } = node
    const parts: Triangles[] = []
    for (const [mesh, instances] of meshes) {
      if (mesh.triangles === 0) continue
      const local = await (mesh.unpacked ??= this.unpack(mesh)).catch((error: unknown) => {
        if (!orBox || !(error instanceof MissingDecoder)) throw error
        this.boxedFor.add(error.option)
        return statedBox(mesh)
      })
      const copies = instances ?? 1
      this.placed.spend(entry.where, (local.vertices.length / 3) * copies, (local.indices.length / 3) * copies)
      parts.push(copyTriangles(local, copies, instances ? await readInstances(this.buffers, node) : () => matrix))
    }
    if (parts.length > 0) this.budget.hold('solids', 1, entry.where)
    const whole = merge(parts)
    if (!whole.vertices.every((n) => Math.abs(n) <= 1e24))
      entry.reject('a vertex of its mesh is no number, or is beyond 1e24')
    return whole
  }

  private meshesOf(node: SceneNode): Copies[] {
    const { entry } = node
    const own = entry.has('mesh') ? this.meshOf(follow(entry, 'mesh', 'meshes')) : undefined
    const collider = colliderOf(node)
    const shape = collider && collider.role !== 'trigger' ? this.shapeOf(collider.shape) : undefined
    const found: Copies[] = own ? [[own, countInstances(node)]] : []
    return shape && shape !== own ? [...found, [shape]] : found
  }

  private shapeOf(shape: JsonNode): Mesh {
    const known = this.known.get(shape.fields)
    if (known) return known
    const surface = surfaceOf(shape)
    const mesh = 'build' in surface ? { primitives: [], ...surface } : this.meshOf(surface)
    this.known.set(shape.fields, mesh)
    return mesh
  }

  private meshOf(entry: Entry): Mesh {
    const known = this.known.get(entry.fields)
    if (known) return known
    this.budget.hold('primitives', entry.list('primitives').length, entry.where)
    const primitives = entry.children('primitives').flatMap((primitive) => measurePrimitive(primitive) ?? [])
    const sum = (key: 'vertices' | 'triangles'): number => primitives.reduce((total, part) => total + part[key], 0)
    const mesh = { primitives, vertices: sum('vertices'), triangles: sum('triangles') }
    this.known.set(entry.fields, mesh)
    return mesh
  }

  private async unpack({ primitives, build }: Mesh): Promise<Triangles> {
    if (build) return build()
    const { draco, buffers, decoded } = this
    const parts: Triangles[] = []
    for (const primitive of primitives) {
      parts.push(
        primitive.draco
          ? await decodeDraco(draco, buffers, decoded, primitive.draco, primitive.positions)
          : await readPrimitive(buffers, primitive),
      )
    }
    return merge(parts)
  }
}

function statedBox({ primitives }: Mesh): Triangles {
  const { min, max } = boxOf(primitives.flatMap(({ positions }) => statedBoxOf(positions)))
  return boxBetween(min, max)
}
