import { refuse, type Refusal, type ScopeOptions } from '@bitplay/core'
import { mustBe } from '@bitplay/core/plugin'
import { splitDamage } from '@bitplay/rules'
import type { World } from 'bitecs'
import { healthOf, shieldOf } from '../health/regen.ts'
import { combatState, type CombatState } from '../state.ts'
import { isPoints, type Hit } from './hit.ts'
import { ask, type DamageHit } from './rules.ts'

/** Answers the health that the target of a lethal hit is left with, at most its maximum. 0 lets it die. */
export type LethalHook = (hit: DamageHit) => number

/**
 * Adds a hook that may take a hit which would kill, before it lands. The first to answer more than 0 has taken it. It may
 * change state, such as use up a charm: `checkDamage` rolls that back. `kill` asks no hook. Returns the function that removes it.
 */
export function addLethalHook(world: World, hook: LethalHook, options?: ScopeOptions): () => void {
  return combatState(world).lethalHooks.add(world, 'addLethalHook', hook, options)
}

/** Fills in `hit.spared` for a hit that has passed all else. */
export function askLethalHooks(combat: CombatState, hit: Hit, mark: number): Refusal<'core.bad-answer'> | undefined {
  const { lethalHooks } = combat
  for (const scoped of lethalHooks.list) {
    if (!isLethal(combat, hit, mark)) break
    if (!lethalHooks.asks(scoped, hit.target)) continue
    const answer = ask(combat, scoped.hook, hit, mark)
    if (!isPoints(answer))
      return refuse('core.bad-answer', mustBe("a lethal hook's answer", 'a number of at least 0', answer))
    if (answer === 0) continue
    const max = combat.Health.max[hit.target]
    hit.spared = answer > max ? max : answer
    break
  }
  return undefined
}

function isLethal(combat: CombatState, { target, amount }: Hit, mark: number): boolean {
  if (!combat.living.has(combat.removals.unlessRemoved(target, mark))) return false
  return splitDamage(amount, healthOf(combat, target), shieldOf(combat, target)).healthLeft === 0
}
