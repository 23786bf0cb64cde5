import { refuse, type Refusal, type ScopeOptions } from '@bitplay/core'
import { mustBe } from '@bitplay/core/plugin'
import type { Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { VETOED, type DamageReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'
import { NO_DIRECTION } from './direction.ts'
import { changeAmount, isPoints, type Hit } from './hit.ts'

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

export type ShownHit = { -readonly [Key in keyof DamageHit]: DamageHit[Key] }

/** Answers the points that a hit should deal. 0 vetoes it. Anything but a finite number of at least 0 refuses it. */
export type DamageRule = (hit: DamageHit) => number

/**
 * Adds a rule that every hit passes, after armour and before the shield. Rules run in the order they were
 * added, also for `checkDamage`, so they should change nothing. With a component as `only`, it is asked only about
 * targets that have it, and other hits stay fast. Returns the function that removes the rule.
 */
export function addDamageRule(world: World, rule: DamageRule, options?: ScopeOptions): () => void {
  return combatState(world).rules.add(world, 'addDamageRule', rule, options)
}

/**
 * Lets users' rules change `hit.amount`. They are not asked about a target that an earlier one has removed, and a
 * source or attacker that was removed since `mark` becomes 0, since its id may be reused.
 */
export function askRules(combat: CombatState, hit: Hit, mark: number): Refusal<DamageReason> | undefined {
  const { removals, rules } = combat
  const { list } = rules
  for (let i = 0; i < list.length; i++) {
    if (!rules.asks(list[i], hit.target)) continue
    const rule = list[i].hook
    const shown = showHit(combat, hit)
    const answer = rule(shown)
    combat.spareShown = shown
    hit.source = removals.unlessRemoved(hit.source, mark)
    hit.attacker = removals.unlessRemoved(hit.attacker, mark)
    if (!isPoints(answer))
      return refuse('core.bad-answer', mustBe("a damage rule's answer", 'a number of at least 0', answer))
    changeAmount(hit, 'rule', answer, hit.steps && rule.name)
    if (answer === 0) return VETOED
    if (removals.unlessRemoved(hit.target, mark) === 0) break
  }
  return undefined
}

function showHit(combat: CombatState, hit: Hit): ShownHit {
  const { tagNames } = combat.view
  const shown = combat.spareShown ?? ({} as ShownHit)
  combat.spareShown = undefined
  shown.target = hit.target
  shown.amount = hit.amount
  shown.type = tagNames[hit.type]
  shown.source = hit.source
  shown.attacker = hit.attacker
  shown.attackerPlayerId = tagNames[hit.playerId]
  shown.direction = hit.direction ?? NO_DIRECTION
  return shown
}
