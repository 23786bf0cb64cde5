import { emit } from '@bitplay/core'
import { onReplaced } from '@bitplay/core/plugin'
import type { Pact } from './components.ts'
import { TeamChanged, TeamRelationChanged } from './events.ts'
import { hookOf } from './membership/hooks.ts'
import { getTeam } from './membership/queries.ts'
import { relationAmong } from './relations/pacts.ts'
import type { TeamsState } from './state.ts'

/** Tells of teams and pacts that a load or the server has changed, as the actions would have. */
export function announceReplacements(teams: TeamsState): void {
  const { world, installed, Pacts } = teams
  onReplaced(world, installed.Team, (source, before) => announceTeam(teams, source, before.at(0)?.team ?? ''))
  onReplaced(world, Pacts, (_, [before]) => announcePacts(teams, before.list))
}

function announceTeam(teams: TeamsState, source: number, previous: string): void {
  // A hook answers ahead of `Team`, so this changed nothing that shows.
  if (hookOf(teams, source)) return
  const { world } = teams
  const team = getTeam(world, source)
  if (team !== previous) emit(world, TeamChanged, { source, team, previous })
}

function announcePacts({ world, Pacts, installed }: TeamsState, before: readonly Pact[]): void {
  const after = Pacts.list[0]
  const pairs = new Map([...before, ...after].map((pact) => [`${pact.from} ${pact.to}`, pact]))
  for (const { from, to } of pairs.values()) {
    const [previous, relation] = [before, after].map((list) => relationAmong(list, from, to, installed.settings.squads))
    if (relation !== previous) emit(world, TeamRelationChanged, { from, to, relation, previous })
  }
}
