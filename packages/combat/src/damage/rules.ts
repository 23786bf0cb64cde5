import { refuse, type Refusal, type ScopeOptions } from '@bitplay/core'
import { checkValue, is, mustBe, resolveWho, scopeOf, type Store } from '@bitplay/core/internal'
import type { Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { indexDefended } from './defence.ts'
import { NO_DIRECTION } from './direction.ts'
import { changeAmount, type Hit } from './hit.ts'
import { isPoints } from '../points.ts'
import { VETOED, type DamageReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'

/** A hit as a damage rule sees it. The object is reused: copy what you want to keep. */
export interface DamageHit {
  /** The entity that has the health. */
  readonly target: number
  /** Points, after armour and the earlier rules. Always above 0. */
  readonly amount: number
  /** A tag, or `''`. */
  readonly type: string
  /** What deals the hit, or 0. */
  readonly source: number
  /** Who stands behind the source, or 0. */
  readonly attacker: number
  /** The id of the attacker's player, or `''`. */
  readonly attackerPlayerId: string
  /** The way that it travels, of length 1, or `[0, 0, 0]`. */
  readonly direction: Readonly<Vec3>
}

/** Answers the points that a hit should deal. 0 vetoes it. Anything but a finite number of at least 0 refuses it. */
export type DamageRule = (hit: DamageHit) => number

/** A rule, with the component that it is limited to. */
export interface ScopedRule {
  readonly rule: DamageRule
  readonly scope: Store | undefined
}

/**
 * Adds a rule that every hit passes, after armour and before the shield. Rules run in the order they were
 * added, also for `checkDamage`, so they should change nothing. With a component as `only`, it is asked only about
 * targets that have it, and other hits stay fast. Returns the function that removes the rule.
 */
export function addDamageRule(world: World, rule: DamageRule, options?: ScopeOptions): () => void {
  const combat = combatState(world)
  checkValue('addDamageRule', 'the callback', rule, is.function)
  const remove = combat.rules.add({ rule, scope: scopeOf(world, 'addDamageRule', options) })
  indexDefended(combat)
  return () => {
    remove()
    indexDefended(combat)
  }
}

/**
 * Lets users' rules change `hit.amount`. They are not asked about a target that an earlier one has removed, and a
 * source or attacker that one removes becomes 0, since its id may be reused.
 */
export function askRules(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { core } = combat
  const epoch = core.epochs[hit.target]
  for (const { rule, scope } of combat.rules.list) {
    if (scope !== undefined && resolveWho(scope, hit.target) === 0) continue
    const sourceEpoch = core.epochs[hit.source]
    const attackerEpoch = core.epochs[hit.attacker]
    const answer = rule(showHit(combat, hit))
    if (core.epochs[hit.source] !== sourceEpoch) hit.source = 0
    if (core.epochs[hit.attacker] !== attackerEpoch) hit.attacker = 0
    if (!isPoints(answer))
      return refuse('core.bad-answer', mustBe("a damage rule's answer", 'a number of at least 0', answer))
    changeAmount(hit, 'rule', answer, hit.steps && rule.name)
    if (answer === 0) return VETOED
    if (core.epochs[hit.target] !== epoch) break
  }
  return undefined
}

function showHit({ core }: CombatState, hit: Hit): DamageHit {
  const { shown } = hit
  shown.target = hit.target
  shown.amount = hit.amount
  shown.type = core.tags.names[hit.type]
  shown.source = hit.source
  shown.attacker = hit.attacker
  shown.attackerPlayerId = core.tags.names[hit.playerId]
  shown.direction = hit.direction ?? NO_DIRECTION
  return shown
}
