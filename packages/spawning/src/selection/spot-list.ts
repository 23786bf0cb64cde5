import type { Vec3 } from '@bitplay/core'
import { SLACK } from './neighbours.ts'
import { Spot } from './spot.ts'
import type { TeamView } from './team-view.ts'

/** So many places in a row share a bounding box. Places that were made together mostly lie together. */
const RUN = 16

/** What became of an entry. One that strayed left without telling, so that no spot knows whether it counted it. */
export type Change = 'added' | 'removed' | 'strayed'

/** Places as one team sees them, kept up to date through the placements of one crowd. */
export class SpotList {
  readonly spots: Spot[] = []
  /** For each run: the least x, y and z, then the greatest. They cost far less to make than an index would. */
  private readonly boxes: number[] = []
  private readonly feet: Vec3 = [NaN, NaN, NaN]

  constructor(readonly view: TeamView) {}

  push(position: Readonly<Vec3>): void {
    const { boxes, spots } = this
    if (spots.length % RUN === 0) boxes.push(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity)
    spots.push(new Spot(this.view, position))
    for (let axis = 0, at = boxes.length - 6; axis < 3; axis++, at++) {
      if (position[axis] < boxes[at]) boxes[at] = position[axis]
      if (position[axis] > boxes[at + 3]) boxes[at + 3] = position[axis]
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
    for (let first = 0, at = 0; first < spots.length; first += RUN, at += 6) {
      if (boxes[at] - x > reach || boxes[at + 1] - y > reach || boxes[at + 2] - z > reach) continue
      if (x - boxes[at + 3] > reach || y - boxes[at + 4] > reach || z - boxes[at + 5] > reach) continue
      for (let index = first; index < first + RUN && index < spots.length; index++) {
        const other = spots[index].position
        if ((other[0] - x) ** 2 + (other[1] - y) ** 2 + (other[2] - z) ** 2 <= reach * reach) visit(index)
      }
    }
  }
}
