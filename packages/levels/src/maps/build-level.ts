import type { Vec3 } from '@bitplay/core'
import { centreOf, distance, fromGround, type Outline, type Point } from '../geometry.ts'
import type { Level, LevelDoor, LevelWall } from '../level.ts'
import { LevelObstacles } from '../obstacles/level-obstacles.ts'
import { nounOf } from '../reading/kinds.ts'
import { Placements, type Extent } from '../reading/placements.ts'
import type { Properties } from '../reading/properties.ts'
import type { MapContents, Marker } from './contents.ts'
import type { ScannedMap } from './scan-map.ts'

/** A flat map does not say how high its doors are, nor how far above and below the ground its zones reach. */
const HEIGHT_IN_TILES = 2

interface Layout {
  readonly name: string
  readonly up: 'y' | 'z'
  readonly scale: number
}

/** Converts a map's contents to level units, reads their properties, and warns of likely mistakes. `own` are the level's properties. */
export function buildLevel(
  { contents, bounds, warnings }: ScannedMap,
  layout: Layout,
  own?: Properties,
): { level: Level; warnings: string[] } {
  const builder = new LevelBuilder(contents, layout, new Placements(contents.budget, warnings))
  const level = builder.build(bounds)
  const properties = own && builder.placements.propertiesOf({ where: contents.where, properties: [own] })
  return { level: properties ? { ...level, properties } : level, warnings: builder.placements.warnings }
}

class LevelBuilder {
  private readonly tileSize: number
  private readonly walls: LevelWall[]
  private readonly obstacles: LevelObstacles

  constructor(
    private readonly contents: MapContents,
    private readonly layout: Layout,
    readonly placements: Placements,
  ) {
    this.tileSize = contents.tileSize * layout.scale
    // Taken out, so that a large map's walls are not in memory three times.
    this.walls = contents.walls.splice(0).map(({ outline, blocksSight }) => ({
      outline: outline.map((corner) => this.toLevel(corner)),
      blocksSight,
    }))
    const ground = { up: layout.up, tileSize: this.tileSize, walls: this.walls, doors: [] }
    this.obstacles = new LevelObstacles(ground, () => false)
  }

  build(bounds: ScannedMap['bounds']): Level {
    const { contents, layout, tileSize, walls } = this
    for (const marker of contents.markers) this.place(marker)
    const unclaimed = contents.unclaimed.map(({ outline, rotation, size, ...rest }) => ({
      position: this.toLevel(centreOf(outline)),
      yaw: this.yawOf(rotation),
      size: this.toLevel(size),
      // Last, since an object that begins as a copy and then grows takes V8 several times the memory.
      ...rest,
    }))
    const lists = this.placements.finish(contents.where, unclaimed)
    const [min, max] = bounds.map((corner) => this.toLevel(corner))
    return { name: layout.name, up: layout.up, bounds: { min, max }, tileSize, ...lists, walls, solids: [] }
  }

  private place(marker: Marker): void {
    const centre = centreOf(marker.outline)
    const position = this.toLevel(centre)
    if (marker.kind !== 'zone' && this.isInWall(centre))
      this.placements.warn(marker.where, `this ${nounOf(marker.kind)} is inside a wall`)
    if (marker.kind === 'door') this.placements.addDoor(marker, { position, ...this.panelOf(marker.outline) })
    else this.placements.add(marker, position, this.yawOf(marker.rotation), this.extentOf(marker))
  }

  private extentOf({ size, isRound = false }: Marker): Extent {
    const { up, scale } = this.layout
    const box = this.toLevel(size)
    box[up === 'z' ? 2 : 1] = 2 * HEIGHT_IN_TILES * this.tileSize
    const width = Math.max(...size) * scale
    const reach = isRound || width > this.tileSize ? width / 2 : undefined
    return { scale, size: size[0] * size[1] > 0 ? box : undefined, reach, isRound }
  }

  private toLevel(point: Point): Vec3 {
    return fromGround(point, this.layout.up, this.layout.scale)
  }

  /** With y up, a rotation from x towards z is a negative yaw. Adding 0 turns -0 into 0. */
  private yawOf(rotation: number): number {
    return (this.layout.up === 'z' ? rotation : -rotation) + 0
  }

  /** The panel runs along the longer side. In a square, it runs between the walls. */
  private panelOf([a, b, c, d]: Outline): Pick<LevelDoor, 'facing' | 'size'> {
    const { up, scale } = this.layout
    const [across, down] = [distance(a, b), distance(a, d)]
    const isSquare = Math.abs(across - down) < across * 1e-6
    const upright = isSquare ? this.countWallsBehind(a, c, b, d) > this.countWallsBehind(a, c, d, b) : down > across
    const [ahead, width, thickness] = upright ? [b, down, across] : [d, across, down]
    return {
      facing: fromGround([(ahead[0] - a[0]) / thickness, (ahead[1] - a[1]) / thickness], up),
      size: { width: width * scale, height: HEIGHT_IN_TILES * this.tileSize, thickness: thickness * scale },
    }
  }

  /** How many of a square's two opposite sides, from `a` to `nextToA` and from `c` to `nextToC`, have a wall behind them. */
  private countWallsBehind(a: Point, c: Point, nextToA: Point, nextToC: Point): number {
    const [x, y] = centreOf([a, c])
    const middles = [centreOf([a, nextToA]), centreOf([c, nextToC])]
    return middles.filter((middle) => this.isInWall([x + (middle[0] - x) * 1.5, y + (middle[1] - y) * 1.5])).length
  }

  private isInWall(point: Point): boolean {
    return !this.obstacles.isFree(this.toLevel(point), 0)
  }
}
