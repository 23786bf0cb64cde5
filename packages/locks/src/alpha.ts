import { DOOR_EASINGS, easeDoor, moveProgress } from '@bitplay/rules'
import type { DoorComponent } from './components.ts'

/** A door's open alpha, straight from its columns. `Moves` works out the same from its copy. */
export function alphaAt(Door: DoorComponent, door: number, time: number): number {
  const from = Door.moveFrom[door]
  const to = Door.held[door] === 1 ? from : Door.open[door]
  const progress = moveProgress(from, to, Door.moveStart[door], Door.moveEnd[door], time)
  return easeDoor(DOOR_EASINGS[Door.easing[door]], progress)
}
