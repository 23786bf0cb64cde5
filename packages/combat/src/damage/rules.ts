import { refuse, type Refusal, type ScopeOptions } from '@bitplay/core'
import { checkOptions, checkValue, is, mustBe, noEntity, type Checks } from '@bitplay/core/plugin'
import type { Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { VETOED, type DamageReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'
import { NO_DIRECTION } from './direction.ts'
import { changeAmount, isPoints, STAGES, type DamageStage, type Hit } from './hit.ts'

/** A hit as a damage rule sees it. The object is reused: copy what you want to keep. */
export interface DamageHit {
  /** The entity that has the health. */
  readonly target: number
  /** Points, after the earlier stages and rules. Always above 0. */
  readonly amount: number
  /** A tag, or `''`. */
  readonly type: string
  /** Where it hits, such as `part.head`, or `''`. */
  readonly part: string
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

/** The options of `addDamageRule`. */
export interface DamageRuleOptions extends ScopeOptions {
  /** What `explainDamage` calls it. Default: the name of its function. */
  name?: string
  /** The stage that it runs before. Default `'shield'`, which is after armour. */
  before?: DamageStage
  /** What a hit that it vetoes is refused with. Default: "A damage rule stopped the hit." */
  message?: string
}

/** A rule as a world keeps it. */
export interface AddedRule {
  (hit: DamageHit): number
  readonly label: string
  readonly before: DamageStage
  readonly veto: Refusal<'combat.vetoed'>
}

const CHECKS: Checks<DamageRuleOptions> = {
  only: is.object,
  name: is.name,
  before: is.oneOf(...STAGES),
  message: is.name,
}

/**
 * Adds a rule that every hit passes, by default after armour and before the shield. Rules before one stage run in the order
 * they were added, also for `checkDamage`, so they should change nothing. With a component as `only`, it is asked only about
 * targets that have it, and other hits stay fast. Returns the function that removes the rule.
 */
export function addDamageRule(world: World, rule: DamageRule, options: DamageRuleOptions = {}): () => void {
  const combat = combatState(world)
  checkValue('addDamageRule', 'the callback', rule, is.function)
  checkOptions('addDamageRule', options, CHECKS)
  const { only, name = rule.name, before = 'shield', message } = options
  const veto = message === undefined ? VETOED : Object.freeze(refuse('combat.vetoed', message))
  const added: AddedRule = Object.assign(rule.bind(undefined), { label: name, before, veto })
  const remove = combat.rules.add(world, 'addDamageRule', added, { only })
  combat.hasPlacedRules ||= before !== 'shield'
  return remove
}

/**
 * Lets the rules before a stage change `hit.amount`, while there are points left. A source or attacker that was removed
 * since `mark` becomes 0, since its id may be reused.
 */
export function askRules(
  combat: CombatState,
  hit: Hit,
  stage: DamageStage,
  mark: number,
): Refusal<DamageReason> | undefined {
  const { rules } = combat
  const { list } = rules
  for (let i = 0; i < list.length && hit.amount > 0; i++) {
    const rule = list[i].hook
    if (rule.before !== stage || !rules.asks(list[i], hit.target)) continue
    const answer = ask(combat, rule, hit, mark)
    if (!isPoints(answer))
      return refuse('core.bad-answer', mustBe("a damage rule's answer", 'a number of at least 0', answer))
    changeAmount(hit, 'rule', answer, rule.label)
    if (answer === 0) return rule.veto
    if (combat.removals.unlessRemoved(hit.target, mark) === 0) return noEntity(hit.target)
  }
  return undefined
}

/** Shows a hit to a callback of users. */
export function ask(combat: CombatState, callback: (hit: DamageHit) => number, hit: Hit, mark: number): unknown {
  const shown = showHit(combat, hit)
  const answer = callback(shown)
  combat.spareShown = shown
  hit.source = combat.removals.unlessRemoved(hit.source, mark)
  hit.attacker = combat.removals.unlessRemoved(hit.attacker, mark)
  return answer
}

function showHit(combat: CombatState, hit: Hit): ShownHit {
  const { tagNames } = combat.view
  const shown = combat.spareShown ?? ({} as ShownHit)
  combat.spareShown = undefined
  shown.target = hit.target
  shown.amount = hit.amount
  shown.type = tagNames[hit.type]
  shown.part = tagNames[hit.part]
  shown.source = hit.source
  shown.attacker = hit.attacker
  shown.attackerPlayerId = tagNames[hit.playerId]
  shown.direction = hit.direction ?? NO_DIRECTION
  return shown
}
