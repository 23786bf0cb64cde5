import { OK, refuse, type Result } from './results.ts'

/** The team that players begin in, unless the game says otherwise. */
export const TEAM_PLAYER = 'team.player'
/** The players' opponents. */
export const TEAM_ENEMY = 'team.enemy'
/** Nobody's enemy: animals, traders. */
export const TEAM_NEUTRAL = 'team.neutral'

/** How one side stands towards another. */
export type Relation = 'friendly' | 'neutral' | 'hostile'

/**
 * A team tag and, with `squads`, each that it is a squad of, nearest first. A team is a tag's first two words, so
 * `team.red.alpha` gives itself and then `team.red`.
 */
export function teamsAbove(team: string, squads = false): string[] {
  const teams = [team]
  const words = squads ? team.split('.') : []
  for (let count = words.length - 1; count >= 2; count--) teams.push(words.slice(0, count).join('.'))
  return teams
}

/** The whole team that a tag belongs to: with `squads`, `team.red` for `team.red.alpha`. Otherwise the tag itself. */
export function wholeTeamOf(team: string, squads = false): string {
  return squads ? teamsAbove(team, squads).at(-1)! : team
}

/** Whether `member` is `team` or, with `squads`, a squad of it. What is kept for `team` is open to such a member. */
export function isWithinTeam(member: string, team: string, squads = false): boolean {
  return member === team || (squads && teamsAbove(member, squads).includes(team))
}

/** Whether two team tags name one team or, with `squads`, parts of one. `''` is no team, which nobody shares. */
export function areSameTeam(a: string, b: string, squads = false): boolean {
  return a !== '' && wholeTeamOf(a, squads) === wholeTeamOf(b, squads)
}

function isEitherNeutral(a: string, b: string, squads: boolean): boolean {
  return isWithinTeam(a, TEAM_NEUTRAL, squads) || isWithinTeam(b, TEAM_NEUTRAL, squads)
}

/** The relation between two teams that have made no pact. One without a team is hostile to all but neutrals. */
export function relationBetween(a: string, b: string, squads = false): Relation {
  if (areSameTeam(a, b, squads)) return 'friendly'
  return isEitherNeutral(a, b, squads) ? 'neutral' : 'hostile'
}

const COLDEST_FIRST: readonly Relation[] = ['hostile', 'neutral', 'friendly']

/**
 * How `from` stands towards `to`, where `pactOf` gives the pact between two very tags. With `squads`, the pact that is
 * the fewest steps above the two counts; of two as near, the less friendly, so that mutual pacts stay mutual.
 */
export function relationUnderPacts(
  from: string,
  to: string,
  pactOf: (from: string, to: string) => Relation | undefined,
  squads = false,
): Relation {
  if (!squads) return pactOf(from, to) ?? relationBetween(from, to)
  let relation = relationBetween(from, to, squads)
  let best = Infinity
  for (const [up, own] of teamsAbove(from, squads).entries()) {
    for (const [otherUp, other] of teamsAbove(to, squads).entries()) {
      const pact = pactOf(own, other)
      // A save from a game without squads may hold a pact that they forbid.
      if (pact === undefined || !checkTeamRelation(from, to, pact, squads).ok) continue
      const rank = (up + otherUp) * COLDEST_FIRST.length + COLDEST_FIRST.indexOf(pact)
      if (rank < best) [relation, best] = [pact, rank]
    }
  }
  return relation
}

/** Whether a pact may give two teams this relation. */
export function checkTeamRelation(
  from: string,
  to: string,
  relation: Relation,
  squads = false,
): Result<object, 'teams.fixed-relation'> {
  if (wholeTeamOf(from, squads) === wholeTeamOf(to, squads) && relation !== 'friendly')
    return refuse('teams.fixed-relation', 'A team is always friendly to itself.')
  const attacksNeutral = relation === 'hostile' && isEitherNeutral(from, to, squads)
  return attacksNeutral ? refuse('teams.fixed-relation', `${TEAM_NEUTRAL} is nobody's enemy.`) : OK
}

/**
 * The choice with the fewest members: `current` in a tie, or else the first. `taken` has each other member's team.
 * With `squads`, a squad counts for the nearest choice above it, and one who stays in that choice keeps its squad.
 */
export function pickSmallestTeam(
  choices: readonly string[],
  taken: readonly string[],
  current: string,
  squads = false,
): string {
  const choiceOf = (team: string): string => teamsAbove(team, squads).find((tag) => choices.includes(tag)) ?? team
  const counted = taken.map(choiceOf)
  const sizes = choices.map((choice) => counted.filter((team) => team === choice).length)
  const fewest = Math.min(...sizes)
  return sizes[choices.indexOf(choiceOf(current))] === fewest ? current : choices[sizes.indexOf(fewest)]
}
