export { applyBlast, queueBlast, type BlastOptions } from './blasts/actions.ts'
export type { Resistances } from './components.ts'
export { attributeTo, getCredit, type Credit } from './credit/sources.ts'
export { addLethalHook, type LethalHook } from './damage/lethal.ts'
export type { DamageOutcome } from './damage/outcome.ts'
export type { DamageOptions } from './damage/parse.ts'
export { addDamageRule, type DamageHit, type DamageRule, type DamageRuleOptions } from './damage/rules.ts'
export { damageSystem } from './damage/system.ts'
export { applyDamage, checkDamage, explainDamage, queueDamage, type DamageExplanation } from './damage/actions.ts'
export { effectSystem } from './effects/system.ts'
export {
  applyEffect,
  checkEffect,
  getEffects,
  removeEffects,
  type ActiveEffect,
  type EffectOptions,
  type EffectReason,
} from './effects/actions.ts'
export { Damaged, Died, EffectApplied, EffectEnded, Healed, HitExplained, Revived } from './events.ts'
export {
  addHealth,
  checkHeal,
  configureHealth,
  getHealth,
  getShield,
  heal,
  setHealth,
  type HealthOptions,
} from './health/health.ts'
export type { DamageStage, DamageStep } from './damage/hit.ts'
export { combatOf, installCombat, type Combat, type CombatSettings } from './install.ts'
export { isInvulnerable, setInvulnerable } from './health/invulnerability.ts'
export {
  checkRevive,
  isAlive,
  kill,
  revive,
  type KillOptions,
  type ReviveOptions,
  type ReviveReason,
} from './health/life.ts'
export { healthCost, healthReward } from './health/parts.ts'
export type { DamageReason, HealthReason } from './refusals.ts'
export { regenSystem } from './health/regen.ts'
export { onAttack, onDeath, onRevival } from './reactions.ts'
