import { getPosition, type Vec3 } from '@bitplay/core'
import { exists, isDestroyed, sortBySerial } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { bagsState } from './state.ts'

/** A copy of what a map marker needs of a bag. Stamps are seconds on the world's clock. */
export interface DeathBagInfo {
  /** The bag's entity. */
  readonly bag: number
  /** Where it lies. */
  readonly position: Readonly<Vec3>
  /** When it was dropped. */
  readonly droppedAt: number
  /** `Infinity` for never. */
  readonly expiresAt: number
  /** Whether anyone may take from it. */
  readonly isPublic: boolean
  /** When that begins. `Infinity` for never, and once it has. */
  readonly publicAt: number
}

/** The bags that a player or an AI has dropped and that still lie somewhere, oldest first. */
export function getDeathBags(world: World, who: number): DeathBagInfo[] {
  const { installed, bagsOf, respawn } = bagsState(world)
  if (!exists(world, who)) return []
  const { droppedAt, expiresAt, isPublic, publicAt } = installed.DeathBag
  const owned = bagsOf(respawn.handle.holderOf(who) || who)
  return sortBySerial(world, owned).flatMap((bag) => {
    const position = getPosition(world, bag)
    if (!position || isDestroyed(world, bag)) return []
    const stamps = { droppedAt: droppedAt[bag], expiresAt: expiresAt[bag], publicAt: publicAt[bag] }
    return { bag, position, isPublic: isPublic[bag] === 1, ...stamps }
  })
}
