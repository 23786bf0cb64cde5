// Things that shine. None is a real light, each of which would cost time in every pixel.

import { AdditiveBlending, Mesh, MeshBasicMaterial, PlaneGeometry, RingGeometry, type BufferGeometry } from 'three'
import { paintGlow } from './textures.ts'

export type Shine = Mesh<BufferGeometry, MeshBasicMaterial>

const GLOW = paintGlow()

export function shine(geometry: BufferGeometry, color: number, opacity = 1): Shine {
  return new Mesh(geometry, new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false }))
}

/** A pool of light, on the floor unless it has a height. */
export function makeGlow(colour: number, radius: number, opacity: number, height = 0.02): Shine {
  const glow = shine(new PlaneGeometry(2 * radius, 2 * radius).translate(0, 0, height), colour, opacity)
  Object.assign(glow.material, { map: GLOW, blending: AdditiveBlending })
  return glow
}

export function makeRing(colour: number, radius: number, opacity = 0.9): Shine {
  return shine(new RingGeometry(radius - 0.07, radius, 40).translate(0, 0, 0.03), colour, opacity)
}
