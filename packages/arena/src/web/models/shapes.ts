// What models are made of. All are in metres, with z up, and face along x.

import {
  BoxGeometry,
  BufferAttribute,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  Mesh,
  MeshLambertMaterial,
  TorusGeometry,
  type BufferGeometry,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

type Triple = [x: number, y: number, z: number]
export type Solid = Mesh<BufferGeometry, MeshLambertMaterial>

export function box(colour: number, size: Triple, at: Triple): BufferGeometry {
  return paint(new BoxGeometry(...size), colour).translate(...at)
}

export function ball(colour: number, radius: number, at: Triple): BufferGeometry {
  return paint(new IcosahedronGeometry(radius, 1), colour).translate(...at)
}

/** An upright cylinder, or with two radii a cone. */
export function post(colour: number, [bottom, top, height]: Triple, at: Triple): BufferGeometry {
  return paint(new CylinderGeometry(top, bottom, height, 7).rotateX(Math.PI / 2), colour).translate(...at)
}

/** A ring that lies flat. */
export function hoop(colour: number, radius: number, thickness: number, at: Triple): BufferGeometry {
  return paint(new TorusGeometry(radius, thickness, 5, 12), colour).translate(...at)
}

/** Joins parts into one mesh, which is one draw call, and casts a shadow. */
export function solid(...parts: BufferGeometry[]): Solid {
  const mesh = new Mesh(mergeGeometries(parts), new MeshLambertMaterial({ vertexColors: true, flatShading: true }))
  mesh.castShadow = true
  return mesh
}

function paint(shape: BufferGeometry, colour: number): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape
  const rgb = new Color(colour).toArray()
  const colours = new Float32Array(3 * geometry.attributes.position.count).map((_, index) => rgb[index % 3])
  return geometry.setAttribute('color', new BufferAttribute(colours, 3))
}
