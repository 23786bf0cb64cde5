// Exact tests against one triangle, whose nine numbers begin at `at`: x, y and z of each corner.

/** Widens a triangle by this part of itself, so that no line slips between two that share an edge. */
const SLACK = 1e-9

/** The line being tested. It is reused, so that a query allocates nothing. */
export class Segment {
  x = 0.5
  y = 0.5
  z = 0.5
  /** From its start to its end. */
  dx = 0.5
  dy = 0.5
  dz = 0.5
  /** Whether the latest `cross` that hit went from behind the face to its front. */
  leaves = false

  set(x: number, y: number, z: number, dx: number, dy: number, dz: number): this {
    this.x = x
    this.y = y
    this.z = z
    this.dx = dx
    this.dy = dy
    this.dz = dz
    return this
  }

  /** Where its endless line meets a triangle, in fractions of its length, or NaN. After Möller and Trumbore. */
  cross(corners: Float32Array, at: number): number {
    const { dx, dy, dz } = this
    const ax = corners[at + 3] - corners[at]
    const ay = corners[at + 4] - corners[at + 1]
    const az = corners[at + 5] - corners[at + 2]
    const bx = corners[at + 6] - corners[at]
    const by = corners[at + 7] - corners[at + 1]
    const bz = corners[at + 8] - corners[at + 2]
    const px = dy * bz - dz * by
    const py = dz * bx - dx * bz
    const pz = dx * by - dy * bx
    const inverse = 1 / (ax * px + ay * py + az * pz)
    const sx = this.x - corners[at]
    const sy = this.y - corners[at + 1]
    const sz = this.z - corners[at + 2]
    const u = (sx * px + sy * py + sz * pz) * inverse
    if (!(u >= -SLACK && u <= 1 + SLACK)) return NaN
    const qx = sy * az - sz * ay
    const qy = sz * ax - sx * az
    const qz = sx * ay - sy * ax
    const v = (dx * qx + dy * qy + dz * qz) * inverse
    if (!(v >= -SLACK && u + v <= 1 + SLACK)) return NaN
    this.leaves = inverse < 0
    return (bx * qx + by * qy + bz * qz) * inverse
  }
}

/** A capsule that stands along z. */
export class Capsule {
  x = 0.5
  y = 0.5
  /** The middles of its two round ends. */
  bottom = 0.5
  top = 0.5
  radius = 0.5
  private readonly probe = new Segment()

  /** Its axis pierces the face, or an edge is near its axis, or the face is near one of its ends. */
  touches(corners: Float32Array, at: number): boolean {
    const { x, y, bottom, top, radius } = this
    if (this.pierces(corners, at, this.probe.set(x, y, bottom, 0, 0, top - bottom))) return true
    for (let i = 0; i < 9; i += 3) if (this.touchesEdge(corners, at + i, at + ((i + 3) % 9))) return true
    let nx = normalOf(corners, at, 1, 2)
    let ny = normalOf(corners, at, 2, 0)
    let nz = normalOf(corners, at, 0, 1)
    const scale = radius / Math.sqrt(nx * nx + ny * ny + nz * nz)
    nx *= scale
    ny *= scale
    nz *= scale
    if (this.pierces(corners, at, this.probe.set(x - nx, y - ny, bottom - nz, 2 * nx, 2 * ny, 2 * nz))) return true
    this.probe.z = top - nz
    return this.pierces(corners, at, this.probe)
  }

  private pierces(corners: Float32Array, at: number, segment: Segment): boolean {
    const fraction = segment.cross(corners, at)
    return fraction >= 0 && fraction <= 1
  }

  /** An edge is nearest to the axis where it is nearest to the axis's endless line, or to one of its ends. */
  private touchesEdge(corners: Float32Array, a: number, b: number): boolean {
    const x = corners[a] - this.x
    const y = corners[a + 1] - this.y
    const z = corners[a + 2]
    const dx = corners[b] - corners[a]
    const dy = corners[b + 1] - corners[a + 1]
    const dz = corners[b + 2] - z
    const lead = -x * dx - y * dy
    const run = dx * dx + dy * dy
    for (let i = 0; i < 3; i++) {
      const best = i === 0 ? lead / run : (lead + ((i === 1 ? this.bottom : this.top) - z) * dz) / (run + dz * dz)
      const t = best > 0 ? Math.min(best, 1) : 0
      const offX = x + dx * t
      const offY = y + dy * t
      const offZ = Math.max(0, this.bottom - z - dz * t, z + dz * t - this.top)
      if (offX * offX + offY * offY + offZ * offZ < this.radius * this.radius) return true
    }
    return false
  }
}

/** The part of a triangle's normal along the axis that is neither `u` nor `v`. */
function normalOf(c: Float32Array, at: number, u: number, v: number): number {
  return (
    (c[at + 3 + u] - c[at + u]) * (c[at + 6 + v] - c[at + v]) -
    (c[at + 3 + v] - c[at + v]) * (c[at + 6 + u] - c[at + u])
  )
}
