import {
  coreOf,
  findPlayer,
  getController,
  getPlayerId,
  OK,
  refreshAudiences,
  refuse,
  tagName,
  write,
  type Refusal,
  type Result,
} from '@bitplay/core'
import { follow, isAuthority, joinSaves, onPlayerAdded, onRemoving, whenInstalled } from '@bitplay/core/plugin'
import { mayAccessBag } from '@bitplay/rules'
import { getTeam, teamsOf } from '@bitplay/teams'
import type { BagsState } from './state.ts'

const NOT_YOURS: Refusal<'respawn.no-access'> = Object.freeze(refuse('respawn.no-access', 'Not yours'))

/** Whether `who` may take from a bag, wherever it stands. */
export function checkRights(bags: BagsState, who: number, bag: number): Result<object, 'respawn.no-access'> {
  const { world } = bags
  const { DeathBag, settings } = bags.installed
  if (DeathBag.isPublic[bag] === 1) return OK
  const id = tagName(world, DeathBag.ownerId[bag])
  const owner = DeathBag.owner[bag] || findPlayer(world, id)
  // An AI has no id to go by.
  if (owner !== 0 && (owner === who || owner === getController(world, who))) return OK
  const team = owner === 0 ? tagName(world, DeathBag.lastTeam[bag]) : getTeam(world, owner)
  const taker = { id: getPlayerId(world, who), team: getTeam(world, who) }
  return mayAccessBag({ id, team }, taker, settings.teamCanAccess) ? OK : NOT_YOURS
}

/** Records an owner's team on its bags when it leaves, and returns them to it when it joins again. */
export function followOwners({ world, installed: { DeathBag }, handle, bagsOf }: BagsState): void {
  const unclaimed = handle.members((bag) => DeathBag.owner[bag] === 0 && DeathBag.ownerId[bag] !== 0)
  onRemoving(world, (owner) => {
    if (!isAuthority(world)) return
    for (const bag of bagsOf(owner)) write(world, bag, DeathBag, { lastTeam: getTeam(world, owner) })
  })
  const returnToOwners = (): void => {
    if (unclaimed.size === 0 || !isAuthority(world)) return
    for (const bag of unclaimed.toArray()) {
      const owner = findPlayer(world, tagName(world, DeathBag.ownerId[bag]))
      if (owner !== 0) write(world, bag, DeathBag, { owner })
    }
  }
  onPlayerAdded(world, returnToOwners)
  joinSaves(world, { afterLoad: returnToOwners })
}

/** Recomputes who is sent a bag's contents when its rights or the source of its owner's team change. */
export function refreshOnChanges({ world, installed, bagsOf }: BagsState): void {
  const refreshBagsOf = (eid: number): void => {
    for (const bag of bagsOf(getController(world, eid) || eid)) refreshAudiences(world, bag)
  }
  follow(world, installed.DeathBag, (bag) => refreshAudiences(world, bag))
  follow(world, [coreOf(world).Controller, coreOf(world).Owned], refreshBagsOf)
  whenInstalled(world, 'teams', () => follow(world, teamsOf(world).Team, refreshBagsOf))
}
