import { centreOf, rectangle, rotateAndMove, windingOf, type Outline, type Point } from '../geometry.ts'
import type { Budget } from '../reading/budget.ts'
import { describe, type Where } from '../reading/faults.ts'
import type { Placeable } from '../reading/placements.ts'
import type { Unclaimed } from '../reading/unclaimed.ts'

/** Where something lies on the ground. */
interface Footprint {
  /** A door's is a rectangle. */
  readonly outline: Outline
  /** Radians, from x towards y. */
  readonly rotation: number
  /** Before the rotation. */
  readonly size: Point
}

/** Something to place. */
export type Marker = Placeable & Footprint & { readonly isRound?: boolean }

/** An object that is left to the game. */
type UnclaimedObject = Omit<Unclaimed, 'position' | 'yaw' | 'size'> & Footprint

/** All that a map holds, in pixels on the ground. */
export class MapContents {
  readonly markers: Marker[] = []
  readonly unclaimed: UnclaimedObject[] = []
  readonly walls: { readonly outline: Outline; readonly blocksSight: boolean }[] = []
  readonly warnings = new Set<string>()

  constructor(
    readonly where: Where,
    readonly tileSize: number,
    readonly budget: Budget,
  ) {}

  warn(where: Where, cause: string): void {
    const warning = describe(where, cause)
    if (!this.warnings.has(warning)) this.budget.hold('warnings', 1, this.where)
    this.warnings.add(warning)
  }

  /** Call it for each marker and unclaimed object, before that is made. */
  countThing(): void {
    this.budget.hold('things to place and objects for the game', 1, this.where)
  }

  addWall(kind: 'wall' | 'lowWall', parts: readonly Outline[], where: Where): void {
    const solid = parts.filter((outline) => windingOf(outline) !== 0)
    if (solid.length === 0) this.warn(where, 'this wall is left out, as it has no area')
    for (const outline of solid) {
      this.budget.hold('corners', outline.length, this.where)
      this.walls.push({ outline, blocksSight: kind === 'wall' })
    }
  }

  addMarker(marker: Marker): void {
    let { outline } = marker
    if (marker.kind === 'door' && windingOf(outline) === 0) {
      const side = this.tileSize
      outline = rotateAndMove(rectangle(-side / 2, -side / 2, side, side), marker.rotation, centreOf(outline))
      this.warn(marker.where, 'this door has no area, so it is one tile large; draw it as a rectangle')
    }
    this.markers.push(outline === marker.outline ? marker : { ...marker, outline })
  }
}
