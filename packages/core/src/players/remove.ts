import { OK, refuse, type Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import { noEntity, NOT_AUTHORITY, type CoreReason } from '../checks/refusals.ts'
import type { CoreState } from '../core-state.ts'
import { sortBySerial } from '../determinism/serials.ts'
import { childrenOf } from '../entities/children.ts'
import { destroy } from '../entities/destroy.ts'
import { exists } from '../entities/existence.ts'
import { coreState } from '../world.ts'
import { setInPlay } from './characters.ts'
import { controlledBy, resolveWho } from './lookups.ts'

/**
 * Takes a player out of the world with its character and all that they own, as `destroy` does. It is no death, so what
 * they carry goes with them: `kill` first for a bag. Another player, and that one's character, always stay.
 */
export function removePlayer(world: World, who: number): Result<object, CoreReason | 'core.no-player'> {
  const core = coreState(world)
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, who)) return noEntity(who)
  const player = resolveWho(core.players.playerStore, who)
  if (player === 0) return refuse('core.no-player', `Entity ${who} is neither a player nor a player's character.`)
  // The player is first, so that whoever records its leaving can still ask its character.
  const leaving = [player, ...sortBySerial(core, findBelongings(core, player))]
  core.queue.batch(() => {
    for (const eid of leaving) destroy(world, eid)
    // Ends holds and stays in zones now, while listeners can still tell whose they were.
    for (const eid of leaving) if (core.players.inPlay.has(eid)) setInPlay(world, eid, false)
  })
  return OK
}

/** All that a player controls or owns, through any number of owners and AIs, with their parts. */
export function findBelongings(core: CoreState, player: number): number[] {
  const { ownedStore, playerStore } = core.players
  const owned = ownedStore.column('owner').links!
  const found = new Set([player])
  // Iterating a set also visits what is added meanwhile.
  for (const eid of found) {
    for (const each of [controlledBy(core, eid), ...owned.all(eid), ...childrenOf(core, eid)]) {
      if (each !== 0 && [0, player].includes(resolveWho(playerStore, each))) found.add(each)
    }
  }
  found.delete(player)
  return [...found]
}
