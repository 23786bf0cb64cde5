import { EntitySet, withRoom } from '@bitplay/core/plugin'
import { DOOR_EASINGS, doorMoveTarget, easeDoor, moveProgress } from '@bitplay/rules'
import type { DoorComponent } from '../components.ts'

// A move's numbers, side by side.
const FROM = 0
const TO = 1
const START = 2
const END = 3
const EASING = 4
const STRIDE = 5

const LINEAR = DOOR_EASINGS.indexOf('linear')

/** Shared, since even an empty typed array costs 200 bytes. */
const NO_NUMBERS = new Float64Array(0)

/**
 * The doors whose `alpha` has not reached the end of its move, each with a copy of that move. A step then reads one
 * dense array, where the doors' columns would cost six cache misses a door.
 */
export class Moves {
  private readonly doors = new EntitySet()
  /** In the order of `doors`. */
  private numbers = NO_NUMBERS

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
    numbers[at + TO] = moveTargetOf(Door, door)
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

  /** Writes each door's `alpha` as of `time`, and forgets those that have arrived. */
  advance(time: number): void {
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
  advanceOne(door: number, time: number): void {
    if (this.doors.has(door)) this.Door.alpha[door] = alphaOf(this.numbers, this.doors.indexOf(door) * STRIDE, time)
  }
}

function alphaOf(numbers: Float64Array, at: number, time: number): number {
  const progress = moveProgress(numbers[at + FROM], numbers[at + TO], numbers[at + START], numbers[at + END], time)
  const easing = numbers[at + EASING]
  // Skips looking up the name of the default, which the `doors` benchmark shows.
  return easing === LINEAR ? progress : easeDoor(DOOR_EASINGS[easing], progress)
}

/** A door's open alpha, straight from its columns. Unlike `doorProgress`, it needs no state object. */
export function alphaAt(Door: DoorComponent, door: number, time: number): number {
  const { moveFrom, moveStart, moveEnd, easing } = Door
  const progress = moveProgress(moveFrom[door], moveTargetOf(Door, door), moveStart[door], moveEnd[door], time)
  return easeDoor(DOOR_EASINGS[easing[door]], progress)
}

function moveTargetOf({ open, held, moveFrom }: DoorComponent, door: number): number {
  return doorMoveTarget(open[door] === 1, held[door] === 1, moveFrom[door])
}
