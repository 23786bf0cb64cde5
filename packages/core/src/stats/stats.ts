import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import { mustBe, show } from '../checks/values.ts'
import { coreState } from '../world.ts'
import { toStatTerm, type StatAnswer, type StatModifier, type StatTerm } from './modifiers.ts'
import type { ScopeOptions } from './scoped-hooks.ts'

/** What an entity has of a stat, such as `armour`, from one source; 0 for nothing. It must change nothing. */
export type StatSource<Answer extends StatAnswer = number> = (eid: number, stat: string) => Answer

/** A stat, term by term. */
export interface StatExplanation {
  /** What it was worked out from. */
  readonly base: number
  /** Those that change something, in the order in which they count. */
  readonly terms: readonly StatTerm[]
  /** What `getStat` answers. */
  readonly value: number
}

/**
 * Adds a source of stats. It is how equipment, skills or terrain give armour without knowing who reads it: stats are
 * asked for when they are needed, so there is nothing to take back or to save. Returns the function that removes it.
 */
export function addStatSource(world: World, source: StatSource<StatAnswer>, options?: ScopeOptions): () => void {
  return coreState(world).statSources.add(world, 'addStatSource', source, options)
}

/** `(base + additions) * factors`, worked out anew each time. Throws if a source answers with a number that is not finite. */
export function getStat(world: World, eid: number, stat: string, base = 0): number {
  const { statSources } = coreState(world)
  const { list } = statSources
  let sum = 0
  let factor = 1
  for (let i = 0; i < list.length; i++) {
    if (!statSources.asks(list[i], eid)) continue
    const { hook } = list[i]
    const answer = hook(eid, stat)
    if (isTerms(answer)) {
      for (let term = 0; term < answer.length; term++) {
        sum += answer[term].add
        factor *= answer[term].multiply
      }
    } else if (typeof answer === 'number') {
      sum += answer
    } else {
      sum += checkModifier(stat, answer).add ?? 0
      factor *= answer.multiply ?? 1
    }
    if (!Number.isFinite(sum + factor)) throw badAnswer(stat, answer)
  }
  return (base + sum) * factor
}

/** `getStat`, with its terms. A source that lists none goes by the name of its function. */
export function explainStat(world: World, eid: number, stat: string, base = 0): StatExplanation {
  const { statSources } = coreState(world)
  const value = getStat(world, eid, stat, base)
  const terms = statSources.list
    .filter((scoped) => statSources.asks(scoped, eid))
    .flatMap(({ hook }) => {
      const answer = hook(eid, stat)
      return isTerms(answer) ? answer.map((term) => ({ ...term })) : [toStatTerm(hook.name, answer)]
    })
  return { base, terms: terms.filter(({ add, multiply }) => add !== 0 || multiply !== 1), value }
}

/**
 * Says that a source of yours now answers otherwise for `who`, or without it for anyone, so that maximum health and
 * shields follow. It is not needed when a source comes or goes, nor after a `write` to its `only`.
 */
export function refreshStats(world: World, who = 0): void {
  const { statSources, players, queue } = coreState(world)
  checkValue('refreshStats', 'who', who, is.integer(0, 0xffffffff))
  queue.batch(() => (who === 0 ? statSources.announce(0) : players.partners.visit(who, statSources.announce)))
}

/**
 * For what is worked out from a stat and stored: `follower` gets each entity whose stats may have changed, or 0 for
 * everyone. Like one of `follow`, it may only mark its index. Returns the function that stops it.
 */
export function followStats(world: World, follower: (eid: number) => void): () => void {
  checkValue('followStats', 'the follower', follower, is.function)
  return coreState(world).statSources.followers.add(follower)
}

const isTerms = Array.isArray as (answer: StatAnswer) => answer is readonly StatTerm[]

function checkModifier(stat: string, answer: StatModifier): StatModifier {
  const isModifier = typeof answer === 'object' && answer !== null && (answer.add ?? answer.multiply) !== undefined
  if (!isModifier) throw badAnswer(stat, answer)
  return answer
}

function badAnswer(stat: string, answer: unknown): Error {
  return new Error(mustBe(`a stat source's ${show(stat)}`, 'a finite number, or { add, multiply } of such', answer))
}
