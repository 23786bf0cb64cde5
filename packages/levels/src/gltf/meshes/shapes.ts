import { cos, sin } from '@bitplay/core'
import type { Triangles } from './triangles.ts'

/** The sides of a round shape, whose surface then lies within 4% of the radius inside the true one. */
const SIDES = 16

/** By a corner's number, whose bits say whether it lies at the greater x, y and z. */
const BOX_FACES = '021123456576015054267273046062137175'

type Ring = readonly [radius: number, y: number]

/** A surface whose greatest size is known before it is built, so that too many are refused quickly. */
export interface Shape {
  readonly vertices: number
  readonly triangles: number
  readonly build: () => Triangles
}

export function box(halves: readonly number[]): Shape {
  const min = halves.map((half) => -half)
  return { vertices: 8, triangles: 12, build: () => boxBetween(min, halves) }
}

export function boxBetween(min: readonly number[], max: readonly number[]): Triangles {
  return {
    vertices: Float32Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1 ? max : min)[i % 3]),
    indices: Uint32Array.from(BOX_FACES, Number),
  }
}

/** Along y. `height` lies between the middles of its two ends, so a sphere has none. */
export function capsule(bottom: number, top: number, height: number): Shape {
  return { vertices: 10 * SIDES, triangles: 16 * SIDES, build: () => lathe(capsuleRings(bottom, top, height)) }
}

function capsuleRings(bottom: number, top: number, height: number): Ring[] {
  const angles = Array.from({ length: SIDES / 4 + 1 }, (_, i) => (2 * Math.PI * i) / SIDES)
  const lower = angles.map((angle): Ring => [bottom * sin(angle), -height / 2 - bottom * cos(angle)])
  const upper = angles.map((angle): Ring => [top * sin(angle), height / 2 + top * cos(angle)]).reverse()
  return [...lower, ...upper.slice(height > 0 ? 0 : 1)]
}

export function cylinder(bottom: number, top: number, height: number): Shape {
  const rings: Ring[] = [
    [0, -height / 2],
    [bottom, -height / 2],
    [top, height / 2],
    [0, height / 2],
  ]
  return { vertices: 4 * SIDES, triangles: 4 * SIDES, build: () => lathe(rings) }
}

/** Turns an outline, listed from the bottom up, about y. */
function lathe(rings: readonly Ring[]): Triangles {
  const vertices: number[] = []
  const indices: number[] = []
  const sines = Array.from({ length: SIDES }, (_, side) => sin((2 * Math.PI * side) / SIDES))
  rings.forEach(([radius, y], ring) => {
    for (let side = 0; side < SIDES; side++) {
      vertices.push(radius * sines[side], y, radius * sines[(side + SIDES / 4) % SIDES])
      if (ring === 0) continue
      const [here, next] = [ring * SIDES + side, ring * SIDES + ((side + 1) % SIDES)]
      if (rings[ring - 1][0] > 0) indices.push(here - SIDES, next - SIDES, here)
      if (radius > 0) indices.push(here, next - SIDES, next)
    }
  })
  return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) }
}
