import { atan2, type Vec3 } from '@bitplay/core'
import { isDoorInTheWay } from '@bitplay/rules'
import { vec3 } from 'gl-matrix'
import type { Rotation, Vector } from './engine.ts'
import { poseAt, type Panel } from './panel.ts'

/** How the game's three axes lie in Rapier's, which may be two. */
export interface Space {
  /** Rapier's axis that points up. None in a view from the top, where there is no height and no ground. */
  readonly up: 'y' | 'z' | undefined
  /** Stands a capsule up: Rapier's lie along y. */
  readonly upright: Rotation
  toVector(vector: Readonly<Vec3>): Vector
  /** A point as Rapier sees it, with the axis that Rapier lacks taken from `other`. */
  alignWith(point: Readonly<Vec3>, other: Readonly<Vec3>): Readonly<Vec3>
  /** Half of each side of a panel's box. */
  halvesOf(panel: Panel): Vec3
  poseOf(panel: Panel, alpha: number): [Vector, Rotation]
  /** Whether the panel is anywhere that Rapier can show. */
  holds(panel: Panel, alpha: number): boolean
}

const toVector = (vector: ArrayLike<number>): Vector => ({ x: vector[0], y: vector[1], z: vector[2] })

export function fullSpace(up: 'y' | 'z'): Space {
  return {
    up,
    upright: up === 'y' ? { x: 0, y: 0, z: 0, w: 1 } : { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 },
    toVector,
    alignWith: (point) => point,
    halvesOf: ({ halves }) => halves,
    poseOf(panel, alpha) {
      const [centre, rotation] = poseAt(panel, alpha)
      return [toVector(centre), { ...toVector(rotation), w: rotation[3] }]
    },
    holds: () => true,
  }
}

export class FlatSpace implements Space {
  readonly up: 'y' | undefined
  readonly upright = 0
  /** The index of the axis that Rapier lacks. */
  private readonly normal: 1 | 2

  constructor(view: 'top' | 'side', up: 'y' | 'z') {
    this.up = view === 'side' ? 'y' : undefined
    this.normal = view === 'top' && up === 'y' ? 1 : 2
  }

  toVector(vector: Readonly<Vec3>): Vector {
    return { x: vector[0], y: vector[3 - this.normal], z: 0 }
  }

  alignWith(point: Readonly<Vec3>, other: Readonly<Vec3>): Vec3 {
    const aligned: Vec3 = [...point]
    aligned[this.normal] = other[this.normal]
    return aligned
  }

  halvesOf(panel: Panel): Vec3 {
    const [first, second] = this.sidesOf(panel)
    return [panel.halves[first], panel.halves[second], 0]
  }

  poseOf(panel: Panel, alpha: number): [Vector, Rotation] {
    const [centre, rotation] = poseAt(panel, this.staysInPlane(panel) ? alpha : 0)
    const side: Vec3 = [0, 0, 0]
    side[this.sidesOf(panel)[0]] = 1
    vec3.transformQuat(side, side, rotation)
    const { x, y } = this.toVector(side)
    return [this.toVector(centre), atan2(y, x)]
  }

  holds(panel: Panel, alpha: number): boolean {
    return this.staysInPlane(panel) || isDoorInTheWay(alpha)
  }

  /** Not a portcullis from the top, nor a hinged door from the side. */
  private staysInPlane({ shape: { kind, offset, axis } }: Panel): boolean {
    const isAlongNormal = (vector: Readonly<Vec3>): boolean =>
      2 * vector[this.normal] * vector[this.normal] > vec3.squaredLength(vector)
    return kind === 'slide' ? !isAlongNormal(offset) : isAlongNormal(axis)
  }

  /** The two of the panel's axes that lie most in the plane. */
  private sidesOf({ axes }: Panel): number[] {
    const leans = axes.map((axis) => Math.abs(axis[this.normal]))
    const lost = leans.indexOf(Math.max(...leans))
    return [0, 1, 2].filter((axis) => axis !== lost)
  }
}
