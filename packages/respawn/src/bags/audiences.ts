import { refreshAudiences } from '@bitplay/core'
import { controllerOf } from '@bitplay/core/internal'
import { follow, whenInstalled } from '@bitplay/core/plugin'
import { teamsOf } from '@bitplay/teams'
import type { BagsState } from './state.ts'

/** Has it asked again who is sent a bag's contents, when its rights or the source of its owner's team change. */
export function refreshOnChanges({ core, store }: BagsState): void {
  const { world, players } = core
  const byOwner = store.column('owner').links!
  const refreshBagsOf = (eid: number): void => {
    const owner = controllerOf(core, eid) || eid
    if (byOwner.first(owner) >= 0) for (const bag of byOwner.all(owner)) refreshAudiences(world, bag)
  }
  store.followers.add((bag) => refreshAudiences(world, bag))
  for (const links of [players.controllerStore, players.ownedStore]) links.followers.add(refreshBagsOf)
  whenInstalled(world, 'teams', () => follow(world, teamsOf(world).Team, refreshBagsOf))
}
