import { EntitySet, NO_FLOATS, withRoom, type CoreState } from '@bitplay/core/internal'
import { DOOR_EASINGS, easeDoor, moveProgress } from '@bitplay/rules'
import type { DoorComponent } from '../components.ts'

// A move's numbers, side by side.
const FROM = 0
const TO = 1
const START = 2
const END = 3
const EASING = 4
const STRIDE = 5

const LINEAR = DOOR_EASINGS.indexOf('linear')

/** Passed in place of its time, which would be boxed for the call. */
type Clock = CoreState['clock']

/**
 * The doors whose `alpha` has not reached the end of its move, each with a copy of that move. A step then reads one
 * dense array, where the doors' columns would cost six cache misses a door.
 */
export class Moves {
  private readonly doors = new EntitySet()
  /** In the order of `doors`. */
  private numbers = NO_FLOATS

  constructor(private readonly Door: DoorComponent) {}

  toArray(): number[] {
    return this.doors.toArray()
  }

  /** Takes a door's present move from its columns. */
  set(door: number): void {
    const { Door, doors } = this
    doors.add(door)
    const at = doors.indexOf(door) * STRIDE
    const numbers = (this.numbers = withRoom(this.numbers, at + STRIDE))
    numbers[at + FROM] = Door.moveFrom[door]
    numbers[at + TO] = Door.held[door] === 1 ? Door.moveFrom[door] : Door.open[door]
    numbers[at + START] = Door.moveStart[door]
    numbers[at + END] = Door.moveEnd[door]
    numbers[at + EASING] = Door.easing[door]
  }

  delete(door: number): void {
    const { doors, numbers } = this
    if (!doors.has(door)) return
    const gap = doors.indexOf(door) * STRIDE
    doors.delete(door)
    for (let i = 0; i < STRIDE; i++) numbers[gap + i] = numbers[doors.size * STRIDE + i]
  }

  /** Writes each door's `alpha` as of the clock's time, and forgets those that have arrived. */
  advance({ time }: Clock): void {
    const { numbers } = this
    const { items, size } = this.doors
    const { alpha } = this.Door
    let arrivals = 0
    for (let i = 0, at = 0; i < size; i++, at += STRIDE) {
      alpha[items[i]] = alphaOf(numbers, at, time)
      if (time >= numbers[at + END]) arrivals++
    }
    if (arrivals === 0) return
    for (let i = size - 1; i >= 0; i--) if (time >= numbers[i * STRIDE + END]) this.delete(items[i])
  }

  /** Writes one door's `alpha` ahead of the others'. */
  advanceOne(door: number, { time }: Clock): void {
    if (this.doors.has(door)) this.Door.alpha[door] = alphaOf(this.numbers, this.doors.indexOf(door) * STRIDE, time)
  }
}

function alphaOf(numbers: Float64Array, at: number, time: number): number {
  const progress = moveProgress(numbers[at + FROM], numbers[at + TO], numbers[at + START], numbers[at + END], time)
  const easing = numbers[at + EASING]
  return easing === LINEAR ? progress : easeDoor(DOOR_EASINGS[easing], progress)
}
