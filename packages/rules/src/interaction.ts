import type { Vec3 } from './space.ts'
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

/** A ball or a box about a zone's position. */
export interface ZoneShape {
  /** Of a ball; 0 for a box. */
  readonly radius: number
  /** A box's whole lengths along x, y and z, before it is turned. */
  readonly size: Readonly<Vec3>
  /** Of the box's turn about the up axis, which is right-handed. */
  readonly cosYaw: number
  /** Likewise. */
  readonly sinYaw: number
}

/** Whether a point at `offset` from a zone's position is inside it. The edge is inside. */
export function isInsideZone(
  { radius, size, cosYaw, sinYaw }: ZoneShape,
  offset: Readonly<Vec3>,
  up: 'y' | 'z',
): boolean {
  const [x, y, z] = offset
  if (radius > 0) return x * x + y * y + z * z <= radius * radius
  const ownX = up === 'y' ? x * cosYaw - z * sinYaw : x * cosYaw + y * sinYaw
  const ownY = up === 'y' ? y : y * cosYaw - x * sinYaw
  const ownZ = up === 'y' ? z * cosYaw + x * sinYaw : z
  return Math.abs(ownX) <= size[0] / 2 && Math.abs(ownY) <= size[1] / 2 && Math.abs(ownZ) <= size[2] / 2
}

/** A distance from a zone's position beyond which nothing is inside it. A box's has room for rounding. */
export function zoneReach({ radius, size: [x, y, z] }: Pick<ZoneShape, 'radius' | 'size'>): number {
  return radius > 0 ? radius : (Math.sqrt(x * x + y * y + z * z) / 2) * (1 + 1e-9)
}
