import { OK, refuse, type Result } from './results.ts'

/** The team that players begin in, unless the game says otherwise. */
export const TEAM_PLAYER = 'team.player'
/** The players' opponents. */
export const TEAM_ENEMY = 'team.enemy'
/** Nobody's enemy: animals, traders. */
export const TEAM_NEUTRAL = 'team.neutral'

/** How one side stands towards another. */
export type Relation = 'friendly' | 'neutral' | 'hostile'

/** Whether two team tags name one team. `''` is no team, which nobody shares. */
export function areSameTeam(a: string, b: string): boolean {
  return a !== '' && a === b
}

/** The relation between two teams that have made no pact. One without a team is hostile to all but neutrals. */
export function relationBetween(a: string, b: string): Relation {
  if (areSameTeam(a, b)) return 'friendly'
  return a === TEAM_NEUTRAL || b === TEAM_NEUTRAL ? 'neutral' : 'hostile'
}

/** Whether a pact may give two teams this relation. */
export function checkTeamRelation(
  from: string,
  to: string,
  relation: Relation,
): Result<object, 'teams.fixed-relation'> {
  if (from === to && relation !== 'friendly')
    return refuse('teams.fixed-relation', 'A team is always friendly to itself.')
  const attacksNeutral = relation === 'hostile' && (from === TEAM_NEUTRAL || to === TEAM_NEUTRAL)
  return attacksNeutral ? refuse('teams.fixed-relation', `${TEAM_NEUTRAL} is nobody's enemy.`) : OK
}

/** The choice with the fewest members: `current` in a tie, or else the first. `taken` has each other member's team. */
export function pickSmallestTeam(choices: readonly string[], taken: readonly string[], current: string): string {
  const sizes = choices.map((choice) => taken.filter((team) => team === choice).length)
  const fewest = Math.min(...sizes)
  return sizes[choices.indexOf(current)] === fewest ? current : choices[sizes.indexOf(fewest)]
}
