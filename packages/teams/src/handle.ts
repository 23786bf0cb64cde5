import { whenInstalled } from '@bitplay/core/plugin'
import type { Relation } from '@bitplay/rules'
import type { World } from 'bitecs'
import { teamIdOf } from './membership/lookup.ts'
import { teamsState, type TeamsState } from './state.ts'

/** Teams by their `tagId`, for a hot path. Until teams are installed, nobody has one and all are hostile. */
export interface TeamHandle {
  /** `getTeam` as an id: 0 for none. */
  idOf(eid: number): number
  /** `getTeamRelation` for two such ids. */
  relation(from: number, to: number): Relation
  /** Whether `idOf` may run a team hook. */
  readonly hasHooks: boolean
}

class Handle implements TeamHandle {
  private teams: TeamsState | undefined = undefined

  constructor(world: World) {
    whenInstalled(world, 'teams', () => (this.teams = teamsState(world)))
  }

  idOf(eid: number): number {
    return this.teams === undefined ? 0 : teamIdOf(this.teams, eid)
  }

  relation(from: number, to: number): Relation {
    return this.teams === undefined ? 'hostile' : this.teams.relations.byIds(from, to)
  }

  get hasHooks(): boolean {
    return this.teams !== undefined && this.teams.hooks.list.length > 0
  }
}

/** A quick handle on teams, which may be installed later or never. Keep it in your plugin's state. */
export function teamHandleOf(world: World): TeamHandle {
  return new Handle(world)
}
