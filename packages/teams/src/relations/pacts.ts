import type { Result } from '@bitplay/core'
import { is, mustBe, refuseValue } from '@bitplay/core/plugin'
import {
  areSameTeam,
  checkTeamRelation,
  relationBetween,
  relationUnderPacts,
  wholeTeamOf,
  type Relation,
} from '@bitplay/rules'
import type { Pact } from '../components.ts'

export const RELATIONS = ['friendly', 'neutral', 'hostile'] as const

const isRelation = is.oneOf(...RELATIONS)
const isRecords = is.listOf(is.object)

/** Whether a pact can exist. Those without a team are no side, so nobody can make one with them. */
export function checkPact(
  { from, to, relation }: Pact,
  squads = false,
): Result<object, 'core.bad-argument' | 'teams.fixed-relation'> {
  return (
    refuseValue('from', from, is.tag) ??
    refuseValue('to', to, is.tag) ??
    refuseValue('relation', relation, isRelation) ??
    checkTeamRelation(from, to, relation, squads)
  )
}

/** What is wrong with a stored list of pacts, if anything. */
export function findPactsFault(list: readonly Pact[]): string | undefined {
  if (!isRecords.test(list)) return mustBe('list', isRecords.expected, list)
  const refusal = list.map((pact) => checkPact(pact)).find((result) => !result.ok)
  if (refusal) return refusal.message
  const pairs = new Set(list.map(({ from, to }) => `${from} ${to}`))
  return pairs.size < list.length ? 'list has two pacts for one pair of teams' : undefined
}

/** How `from` stands towards `to` under these pacts. */
export function relationAmong(list: readonly Pact[], from: string, to: string, squads: boolean): Relation {
  const pactOf = (own: string, other: string): Relation | undefined =>
    list.find((pact) => pact.from === own && pact.to === other)?.relation
  return relationUnderPacts(from, to, pactOf, squads)
}

/** Whether a pact is between a squad and another team. It then holds whatever pacts their teams go on to make. */
export function isSquadPact({ from, to }: Pact, squads: boolean): boolean {
  return !areSameTeam(from, to, squads) && [from, to].some((team) => wholeTeamOf(team, squads) !== team)
}

/** The list after a pact is made. One that restores the default is not kept, unless it is a squad's. */
export function withPact(list: readonly Pact[], pact: Pact, squads: boolean): Pact[] {
  const pacts = list.filter(({ from, to }) => from !== pact.from || to !== pact.to)
  if (isSquadPact(pact, squads) || pact.relation !== relationBetween(pact.from, pact.to, squads)) pacts.push(pact)
  return pacts.sort((a, b) => ((a.from === b.from ? a.to < b.to : a.from < b.from) ? -1 : 1))
}
