import { checkOptions, is, withDefaults } from '@bitplay/core/plugin'
import { Died, Downed, getLocalPlayer, getPlayerId, getTime, on } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { findAttacker, type ShownEntity } from '../names.ts'
import { watchData } from '../watch.ts'

/** One line of a kill feed. */
export interface KillFeedEntry {
  /** Counts up, to key a list by. */
  readonly id: number
  /** Whether the victim is down, and not dead. */
  readonly downed: boolean
  /** Who died or went down. */
  readonly victim: ShownEntity
  /** `undefined` for nobody, and for the victim itself. */
  readonly attacker: ShownEntity | undefined
  /** The last hit's type of damage, or `''`. */
  readonly type: string
  /** Where the last hit landed, or `''`. */
  readonly part: string
  /** The local player's role in it, if it has one. */
  readonly local: 'victim' | 'attacker' | undefined
  /** When it was heard, on the world's clock. */
  readonly time: number
}

/** The options of `watchKillFeed`. */
export interface KillFeedOptions {
  /** The seconds for which a line stays. Default 6. */
  duration?: number
  /** The most lines. Default 5. */
  lines?: number
}

const DEFAULTS = { duration: 6, lines: 5 }
const CHECKS = { duration: is.orInfinity(is.positive), lines: is.integer(1, 1000) }

/**
 * Calls `onChange` now, and whenever a line comes or goes, with the latest deaths and downs in which a player had a
 * part, oldest first. Returns the function that stops it.
 */
export function watchKillFeed(
  world: World,
  onChange: (entries: readonly KillFeedEntry[]) => void,
  options: KillFeedOptions = {},
): () => void {
  checkOptions('watchKillFeed', options, CHECKS)
  const { duration, lines } = withDefaults(DEFAULTS, options)
  let entries: readonly KillFeedEntry[] = []
  let id = 0
  // A load may put the clock back, and a client's goes back a little at a new link.
  const read = (): typeof entries =>
    (entries = entries.filter(({ time }) => Math.abs(getTime(world) - time) < duration))
  return watchData(world, 'watchKillFeed', read, onChange, (update) => {
    const add = (downed: boolean, hit: Hit, credited: ShownEntity): void => {
      if (hit.victimPlayerId === '' && credited.playerId === '') return
      entries = [...entries, { id: ++id, downed, ...describeHit(world, hit, credited) }].slice(-lines)
      update()
    }
    return [
      on(world, Died, (hit) => add(false, hit, { entity: hit.killer, playerId: hit.killerPlayerId })),
      on(world, Downed, (hit) => add(true, hit, { entity: hit.attacker, playerId: hit.attackerPlayerId })),
    ]
  })
}

/** What `Died` and `Downed` share. */
interface Hit {
  readonly victim: number
  readonly victimPlayerId: string
  readonly type: string
  readonly part: string
}

function describeHit(world: World, hit: Hit, credited: ShownEntity): Omit<KillFeedEntry, 'id' | 'downed'> {
  const victim = { entity: hit.victim, playerId: hit.victimPlayerId }
  const attacker = findAttacker(victim, credited)
  const me = getPlayerId(world, getLocalPlayer(world)) || null
  const local = victim.playerId === me ? 'victim' : attacker?.playerId === me ? 'attacker' : undefined
  return { victim, attacker, type: hit.type, part: hit.part, local, time: getTime(world) }
}
