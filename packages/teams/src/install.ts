import { attach, createComponent, createResource, getPlayer, getPlayers } from '@bitplay/core'
import { follow, handleOf, Hooks, joinSaves, onPlayerAdded } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { refreshOnChanges } from './audiences.ts'
import { PACTS, TEAM, type TeamComponent } from './components.ts'
import { defineInTeam } from './membership/conditions.ts'
import { TeamCache } from './membership/team-cache.ts'
import { findPactsFault } from './relations/pacts.ts'
import { RelationIndex } from './relations/relation-index.ts'
import { announceReplacements } from './replaced.ts'
import { teamsPlugin, teamsState, type TeamsState } from './state.ts'

/** The settings of `installTeams`. */
export interface TeamsSettings {
  /** The team of a player that begins without one. Default `team.player`; `''` for a free-for-all. */
  readonly playerTeam: string
  /** Whether `team.red.alpha` and `team.red.bravo` are parts of `team.red`, and so friends. Default false. */
  readonly squads: boolean
}

/** The component and settings of teams in one world. */
export interface Teams {
  /** On whatever holds a team itself, as every player does. */
  readonly Team: TeamComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: TeamsSettings
}

/** Sets up teams. Every player, present or future, gets a `Team`. Needs `installCore`. */
export function installTeams(world: World, options?: Partial<TeamsSettings>): Teams {
  return teamsPlugin.install(world, options, (settings) => createState(world, settings), connect).installed
}

function connect(world: World, teams: TeamsState): void {
  follow(world, teams.Pacts, () => teams.relations.setPacts(teams.Pacts.list[0]))
  for (const player of getPlayers(world)) giveDefaultTeam(teams, player)
  onPlayerAdded(world, (player) => giveDefaultTeam(teams, player))
  const add = (eid: number): void => {
    if (getPlayer(world, eid) === eid) giveDefaultTeam(teams, eid)
  }
  joinSaves(world, { backfill: { component: teams.installed.Team, add } })
  defineInTeam(world)
  announceReplacements(teams)
  refreshOnChanges(teams)
}

function createState(world: World, settings: TeamsSettings): TeamsState {
  const Team = createComponent(world, 'teams.team', TEAM, { replicate: 'all' })
  return {
    world,
    installed: Object.freeze({ Team, settings }),
    team: handleOf(world, Team),
    cache: new TeamCache(world, Team),
    hooks: new Hooks(),
    Pacts: createResource(world, 'teams.pacts', PACTS, {
      replicate: 'all',
      validate: ({ list }) => findPactsFault(list),
    }),
    relations: new RelationIndex(world, settings.squads),
  }
}

function giveDefaultTeam({ world, team, installed: { Team, settings } }: TeamsState, player: number): void {
  if (!team.has(player) || Team.team[player] === 0) attach(world, player, Team, { team: settings.playerTeam })
}

/** What `installTeams` returned. */
export function teamsOf(world: World): Teams {
  return teamsState(world).installed
}
