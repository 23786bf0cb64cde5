import { findPlayer, getPlayerId, OK, refuse, write, type Refusal, type Result } from '@bitplay/core'
import { controllerOf, membersOf } from '@bitplay/core/internal'
import { joinSaves, onPlayerAdded, onRemoving } from '@bitplay/core/plugin'
import { mayAccessBag } from '@bitplay/rules'
import { getTeam } from '@bitplay/teams'
import type { BagsState } from './state.ts'

const NOT_YOURS: Refusal<'respawn.no-access'> = Object.freeze(refuse('respawn.no-access', 'Not yours'))

/** Whether `who` may take from a bag, wherever it stands. */
export function checkRights(bags: BagsState, who: number, bag: number): Result<object, 'respawn.no-access'> {
  const { world, tags } = bags.core
  const { DeathBag, settings } = bags.installed
  if (DeathBag.isPublic[bag] === 1) return OK
  const id = tags.names[DeathBag.ownerId[bag]]
  const owner = DeathBag.owner[bag] || findPlayer(world, id)
  // An AI has no id to go by.
  if (owner !== 0 && (owner === who || owner === controllerOf(bags.core, who))) return OK
  const team = owner === 0 ? tags.names[DeathBag.lastTeam[bag]] : getTeam(world, owner)
  const taker = { id: getPlayerId(world, who), team: getTeam(world, who) }
  return mayAccessBag({ id, team }, taker, settings.teamCanAccess) ? OK : NOT_YOURS
}

/** Notes an owner's team on its bags when it leaves, and gives them back to it when it joins again, before a load or after. */
export function followOwners({ core, installed: { DeathBag }, store }: BagsState): void {
  const { world } = core
  const byOwner = store.column('owner').links!
  const unclaimed = membersOf(DeathBag, (bag) => DeathBag.owner[bag] === 0 && DeathBag.ownerId[bag] !== 0)
  onRemoving(world, (owner) => {
    if (byOwner.first(owner) < 0 || !core.authority) return
    const lastTeam = getTeam(world, owner)
    for (const bag of byOwner.all(owner)) write(world, bag, DeathBag, { lastTeam })
  })
  const returnToOwners = (): void => {
    if (unclaimed.size === 0 || !core.authority) return
    for (const bag of unclaimed.toArray()) {
      const owner = findPlayer(world, core.tags.names[DeathBag.ownerId[bag]])
      if (owner !== 0) write(world, bag, DeathBag, { owner })
    }
  }
  onPlayerAdded(world, returnToOwners)
  joinSaves(world, { afterLoad: returnToOwners })
}
