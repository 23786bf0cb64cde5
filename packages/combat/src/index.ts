export { applyBlast, queueBlast, type BlastOptions } from './blasts.ts'
export type { Resistances } from './components.ts'
export { attributeTo } from './credit.ts'
export { addDamageRule, type DamageHit, type DamageRule } from './damage-rules.ts'
export { damageSystem } from './damage-system.ts'
export {
  applyDamage,
  checkDamage,
  explainDamage,
  queueDamage,
  type DamageExplanation,
  type DamageOptions,
  type DamageOutcome,
} from './damage.ts'
export { effectSystem } from './effect-system.ts'
export {
  applyEffect,
  checkEffect,
  getEffects,
  removeEffects,
  type ActiveEffect,
  type EffectOptions,
  type EffectReason,
} from './effects.ts'
export { Damaged, Died, EffectApplied, EffectEnded, Healed, Revived } from './events.ts'
export { addHealth, checkHeal, getHealth, getShield, heal, type HealthOptions } from './health.ts'
export type { DamageStep } from './hit.ts'
export { combatOf, installCombat, type Combat, type CombatSettings } from './install.ts'
export { isInvulnerable, setInvulnerable } from './invulnerability.ts'
export { checkRevive, isAlive, kill, revive, type ReviveOptions, type ReviveReason } from './life.ts'
export { healthCost, healthReward } from './parts.ts'
export type { DamageReason, HealthReason } from './refusals.ts'
export { regenSystem } from './regen.ts'
export { onAttack, onDeath, onRevival } from './reactions.ts'
