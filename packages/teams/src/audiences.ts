import { getController, getPlayer, refreshAudiences } from '@bitplay/core'
import { follow } from '@bitplay/core/plugin'
import type { TeamsState } from './state.ts'

/** Has `replicate` predicates asked again when a `Team` or a pact comes, goes or is written. */
export function refreshOnChanges({ world, installed, Pacts }: TeamsState): void {
  follow(world, Pacts, () => refreshAudiences(world))
  follow(world, installed.Team, (eid) => {
    // A player is a viewer, so its team bears on everything. A new NPC or shot must not cost that much.
    if (getPlayer(world, eid) === eid) refreshAudiences(world)
    refreshAudiences(world, eid)
    // An AI may have its team from its character.
    const controller = getController(world, eid)
    if (controller !== 0) refreshAudiences(world, controller)
  })
}
