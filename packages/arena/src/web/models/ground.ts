import type { Level } from '@bitplay/levels'
import {
  ExtrudeGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  Shape,
  Vector2,
  type BufferGeometry,
  type Texture,
} from 'three'
import { post, solid, type Solid } from './shapes.ts'
import { paintCrate, paintFloor, paintStone } from './textures.ts'

/** Walls are drawn lower than they are, so that the camera sees who stands behind them. */
const WALL_METRES = 0.8
const CRATE_METRES = 0.5
const PINES = [0x1f4a45, 0x27594c, 0x1b3f42]

/** The floor, the walls and the woods around them, in the level's units. */
export function makeGround(level: Level): Group {
  const { bounds, tileSize } = level
  const [min, max] = [bounds.min, bounds.max].map(([x, y]) => new Vector2(x, y).divideScalar(tileSize))
  const { x: width, y: depth } = max.clone().sub(min)
  const floor = new PlaneGeometry(width, depth).translate(min.x + width / 2, min.y + depth / 2, 0)
  const ground = new Group().add(
    cover(floor, Object.assign(paintFloor(level), { flipY: false })),
    Object.assign(cover(raiseWalls(level, true, WALL_METRES), paintStone()), { castShadow: true }),
    Object.assign(cover(raiseWalls(level, false, CRATE_METRES), paintCrate()), { castShadow: true }),
    plantWoods(min, max),
  )
  ground.scale.setScalar(tileSize)
  return ground
}

function cover(geometry: BufferGeometry, map: Texture): Solid {
  return Object.assign(new Mesh(geometry, new MeshLambertMaterial({ map })), { receiveShadow: true })
}

function raiseWalls({ walls, tileSize }: Level, isTall: boolean, metres: number): BufferGeometry {
  const shapes = walls
    .filter(({ blocksSight }) => blocksSight === isTall)
    .map(({ outline }) => new Shape(outline.map(([x, y]) => new Vector2(x, y).divideScalar(tileSize))))
  return new ExtrudeGeometry(shapes, { depth: 1, bevelEnabled: false }).scale(1, 1, metres)
}

function plantWoods(min: Vector2, max: Vector2): Solid {
  const chance = MathUtils.seededRandom
  const pines: BufferGeometry[] = []
  for (let x = min.x - 7; x < max.x + 7; x += 1.6)
    for (let y = min.y - 5; y < max.y + 4; y += 1.6) {
      const place = new Vector2(x + chance(), y + chance())
      if (place.clone().clamp(min, max).distanceTo(place) < 1) continue
      const size = 0.6 + 0.5 * chance()
      pines.push(post(PINES[pines.length % PINES.length], [size, 0, 2 * size], [place.x, place.y, size]))
    }
  return Object.assign(solid(...pines), { castShadow: false })
}
