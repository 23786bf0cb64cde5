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
import { mayAccessBag, roundTime } from '@bitplay/rules'
import { getTeam, hasSquads, teamsOf } from '@bitplay/teams'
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
  return mayAccessBag({ id, team }, taker, settings.teamCanAccess, hasSquads(world)) ? OK : NOT_YOURS
}

/** Records an owner's team on its bags when it leaves, and returns them to it when it joins again. */
export function followOwners(bags: BagsState): void {
  const { world, bagsOf } = bags
  const { DeathBag } = bags.installed
  const unclaimed = indexUnclaimed(bags)
  onRemoving(world, (owner) => {
    if (!isAuthority(world)) return
    for (const bag of bagsOf(owner)) write(world, bag, DeathBag, { lastTeam: getTeam(world, owner) })
  })
  const returnTo = (id: string): void => {
    const owner = isAuthority(world) ? findPlayer(world, id) : 0
    if (owner !== 0) for (const bag of unclaimed.get(id) ?? []) write(world, bag, DeathBag, { owner })
  }
  onPlayerAdded(world, (player) => returnTo(getPlayerId(world, player)))
  joinSaves(world, {
    afterLoad({ saved, kept, clockShift }) {
      // A bag travels only if the game has given it an owner with `setOwner`.
      for (const bag of saved.isExport ? kept(DeathBag) : [])
        write(world, bag, DeathBag, { droppedAt: Math.max(0, roundTime(DeathBag.droppedAt[bag] + clockShift)) })
      Array.from(unclaimed.keys()).forEach(returnTo)
    },
  })
}

/** Keeps the bags whose owners are away, by player id. */
function indexUnclaimed({
  world,
  installed: { DeathBag },
  handle,
}: BagsState): ReadonlyMap<string, ReadonlySet<number>> {
  const bagsById = new Map<string, Set<number>>()
  const ids = new Map<number, string>()
  follow(world, DeathBag, (bag) => {
    const old = ids.get(bag) ?? ''
    const id = handle.has(bag) && DeathBag.owner[bag] === 0 ? tagName(world, DeathBag.ownerId[bag]) : ''
    if (id === old) return
    const former = bagsById.get(old)
    if (former?.delete(bag) && former.size === 0) bagsById.delete(old)
    if (id === '') return void ids.delete(bag)
    ids.set(bag, id)
    bagsById.set(id, (bagsById.get(id) ?? new Set<number>()).add(bag))
  })
  return bagsById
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
