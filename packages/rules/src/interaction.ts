import { roundTime } from './time.ts'

/** What decides which of the interactables in range someone would use. */
export interface InteractableRank {
  /** The higher wins, whatever the distance. */
  readonly priority: number
  /** From the user's feet. */
  readonly distance: number
  /** Lower for the older entity. */
  readonly serial: number
}

/** Sorts interactables best first: by highest priority, then the nearest, then the oldest. */
export function compareInteractables(a: InteractableRank, b: InteractableRank): number {
  return b.priority - a.priority || a.distance - b.distance || a.serial - b.serial
}

/** The seconds from `time` until a cooldown ends. 0 once it has. */
export function cooldownLeft(readyAt: number, time: number): number {
  return Math.max(0, roundTime(readyAt - time))
}

/** How far a held interaction has come. It stays from 0 to 1, since a client's clock may run ahead or behind. */
export function holdProgress(startedAt: number, endsAt: number, time: number): number {
  return time >= endsAt ? 1 : Math.max(0, (time - startedAt) / (endsAt - startedAt))
}
