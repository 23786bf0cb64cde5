import { data, defineEvent, entity, f64, oneOf, tag, text, u16 } from '@bitplay/core'
import type { Vec3 } from '@bitplay/rules'

/** A hit took health or shield. It comes before the `Died` that it causes. Only the authority hears it. */
export const Damaged = defineEvent('combat.damaged', {
  target: entity(),
  /** Who stands behind `source`: the thrower of a grenade, say. */
  attacker: entity(),
  source: entity(),
  type: tag(),
  /** Where it hit, such as `part.head`, or `''`. */
  part: tag(),
  /** The health that was lost. */
  amount: f64(),
  /** The shield that was lost. */
  absorbed: f64(),
  attackerPlayerId: text(),
  /** The way that the hit travelled, of length 1: away from a blast. `[0, 0, 0]` if it had none. */
  direction: data<Readonly<Vec3>>([0, 0, 0]),
})

/** `heal` or an effect gave `amount` points of health. Regeneration is silent. Only the authority hears it. */
export const Healed = defineEvent('combat.healed', { target: entity(), amount: f64() })

/** A life ended. Clients hear it too. A player id is `''` where there is no player. */
export const Died = defineEvent('combat.died', {
  victim: entity(),
  /** Who gets the credit. 0 for nobody, or for one that has been removed. */
  killer: entity(),
  /** What dealt the last hit: the killer itself, or its shot. */
  source: entity(),
  type: tag(),
  /** Where the last hit landed, or `''`. */
  part: tag(),
  victimPlayerId: text(),
  killerPlayerId: text(),
  /** Other players that hurt the victim within `assistWindow`, latest first. */
  assistPlayerIds: data<readonly string[]>([]),
})

/** A new life began, with `health` points. Only the authority hears it. */
export const Revived = defineEvent('combat.revived', { target: entity(), health: f64() })

/** An effect began, was refreshed or gained a stack. Only the authority hears it. */
export const EffectApplied = defineEvent('combat.effect.applied', { target: entity(), effect: tag(), stacks: u16() })

/** The last dose of an effect ran out, was removed, or ended with its bearer's life. Only the authority hears it. */
export const EffectEnded = defineEvent('combat.effect.ended', {
  target: entity(),
  effect: tag(),
  cause: oneOf(['expired', 'removed', 'died']),
})

/**
 * For debugging: `explainDamage`'s `text` for each hit on the living, also one that is refused, before its `Damaged`.
 * `amount` is what it set out with. Hits are slower while anyone listens. Only the authority hears it.
 */
export const HitExplained = defineEvent('debug.hit-explained', {
  target: entity(),
  attacker: entity(),
  amount: f64(),
  type: tag(),
  text: text(),
})
