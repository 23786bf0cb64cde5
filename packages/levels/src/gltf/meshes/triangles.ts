import { mat4 } from 'gl-matrix'
import type { LevelSolid } from '../../level.ts'
import { checkLimit, type Where } from '../../reading/faults.ts'

const MAX_VERTICES = 10_000_000
const MAX_TRIANGLES = 10_000_000

export type Triangles = Omit<LevelSolid, 'name'>

/** Counts vertices and triangles against the limits. */
export class TriangleBudget {
  private vertices = 0
  private triangles = 0

  spend(where: Where, vertices: number, triangles: number): void {
    checkLimit(where, 'vertices, with every copy of a mesh', (this.vertices += vertices), MAX_VERTICES)
    checkLimit(where, 'triangles, with every copy of a mesh', (this.triangles += triangles), MAX_TRIANGLES)
  }
}

export function merge(parts: readonly Triangles[]): Triangles {
  if (parts.length === 1) return parts[0]
  const vertices = new Float32Array(parts.reduce((sum, part) => sum + part.vertices.length, 0))
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0))
  let [base, next] = [0, 0]
  for (const part of parts) {
    vertices.set(part.vertices, base * 3)
    for (const index of part.indices) indices[next++] = base + index
    base += part.vertices.length / 3
  }
  return { vertices, indices }
}

/** One mesh that holds `count` copies of another, each moved by its own matrix. */
export function copyTriangles(source: Triangles, count: number, matrixOf: (copy: number) => number[]): Triangles {
  const { vertices: local, indices: corners } = source
  const vertices = new Float32Array(local.length * count)
  const indices = new Uint32Array(corners.length * count)
  for (let copy = 0, v = 0, c = 0; c < indices.length; copy++) {
    const m = matrixOf(copy)
    const base = v / 3
    for (let i = 0; i < local.length; i += 3) {
      for (let k = 0; k < 3; k++)
        vertices[v++] = m[k] * local[i] + m[4 + k] * local[i + 1] + m[8 + k] * local[i + 2] + m[12 + k] + 0
    }
    // A mirror turns faces inside out.
    const second = mat4.determinant(m) < 0 ? 2 : 1
    for (let i = 0; i < corners.length; i += 3) {
      indices[c++] = base + corners[i]
      indices[c++] = base + corners[i + second]
      indices[c++] = base + corners[i + 3 - second]
    }
  }
  return { vertices, indices }
}
