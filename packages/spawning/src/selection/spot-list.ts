import type { Vec3 } from '@bitplay/core'
import { Box } from './box.ts'
import { SLACK } from './neighbour-search.ts'
import { Spot } from './spot.ts'
import type { TeamView } from './team-view.ts'

/** So many places in a row share a bounding box. Places that were made together mostly lie together. */
const RUN = 16

/** What became of an entry. One that strayed left without telling, so that no spot knows whether it counted it. */
export type Change = 'added' | 'removed' | 'strayed'

/** Places as one team sees them, kept up to date through the placements of one crowd. */
export class SpotList {
  readonly spots: Spot[] = []
  /** One for each run. They cost far less to make than an index would. */
  private readonly boxes: Box[] = []
  private readonly feet: Vec3 = [NaN, NaN, NaN]

  constructor(
    readonly view: TeamView,
    positions: readonly Readonly<Vec3>[],
  ) {
    for (let first = 0; first < positions.length; first += RUN) {
      const run = positions.slice(first, first + RUN)
      const box = new Box(run)
      this.boxes.push(box)
      view.neighbours.search.expect(box, Math.max(view.firstRadius, view.neighbours.reach))
      for (const position of run) this.spots.push(new Spot(view, position))
    }
  }

  /** Tells the spots near an entry of its change. */
  update(entry: number, change: Change): void {
    const { view, spots } = this
    const step = change === 'added' ? 1 : -1
    view.count(entry, step)
    this.forEachNear(view.neighbours.readFeet(entry, this.feet), view.influenceOf(entry), (index) => {
      const spot = spots[index]
      const { enemyDistance, teammates } = spot
      if (change === 'strayed') spot.remeasure()
      else spot.update(entry, step)
      if (spot.enemyDistance !== enemyDistance || spot.teammates !== teammates) this.onSpotChanged?.(index)
    })
  }

  /** Runs when something that a spot's score is made from has changed. */
  protected onSpotChanged?(index: number): void

  protected forEachNear(position: Readonly<Vec3>, radius: number, visit: (index: number) => void): void {
    const { boxes, spots } = this
    const x = position[0]
    const y = position[1]
    const z = position[2]
    const reach = radius * SLACK
    for (let run = 0, first = 0; run < boxes.length; run++, first += RUN) {
      if (!boxes[run].reaches(position, reach)) continue
      for (let index = first; index < first + RUN && index < spots.length; index++) {
        const other = spots[index].position
        const dx = other[0] - x
        const dy = other[1] - y
        const dz = other[2] - z
        if (dx * dx + dy * dy + dz * dz <= reach * reach) visit(index)
      }
    }
  }
}
