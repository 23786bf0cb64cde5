import { definePlugin, is, type Handle, type Hooks } from '@bitplay/core/plugin'
import { TEAM_PLAYER } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { PactsResource, TEAM } from './components.ts'
import type { Teams, TeamsSettings } from './install.ts'
import type { BoundHook } from './membership/hooks.ts'
import type { TeamCache } from './membership/team-cache.ts'
import type { RelationIndex } from './relations/relation-index.ts'

/** All that teams keep for one world. */
export interface TeamsState {
  readonly world: World
  readonly installed: Teams
  readonly team: Handle<typeof TEAM>
  readonly cache: TeamCache
  readonly hooks: Hooks<BoundHook>
  readonly Pacts: PactsResource
  readonly relations: RelationIndex
}

export const teamsPlugin = definePlugin<TeamsState, TeamsSettings>({
  name: 'teams',
  defaults: { playerTeam: TEAM_PLAYER, squads: false },
  checks: { playerTeam: is.tagOrEmpty, squads: is.boolean },
})

export const { stateOf: teamsState, findState: findTeams } = teamsPlugin
