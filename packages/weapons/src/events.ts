import { bool, data, defineEvent, entity, f64, tag, text, u32, type Vec3 } from '@bitplay/core'

const VECTOR = data<Readonly<Vec3>>([0, 0, 0])

/** A weapon was fired or swung, before any `Damaged` that this causes. Clients hear it too. */
export const Fired = defineEvent('weapons.fired', {
  shooter: entity(),
  playerId: text(),
  item: tag(),
  from: VECTOR,
  /** The aim, of length 1. */
  direction: VECTOR,
  /** For a hitscan weapon: where each pellet stopped, to draw its trace. */
  ends: data<readonly Readonly<Vec3>[]>([]),
})

/** A projectile hit something or ran out of time, before any `Damaged` that this causes. Clients hear it too. */
export const ProjectileEnded = defineEvent('weapons.projectile-ended', {
  id: u32(),
  item: tag(),
  /** The character that fired it, or 0 if that is gone. */
  shooter: entity(),
  position: VECTOR,
  /** The character that it hit, or 0. */
  target: entity(),
  /** Whether its blast went off. */
  exploded: bool(),
})

/** A reload ended, and moved `rounds` into the weapon. Only the authority hears it. */
export const Reloaded = defineEvent('weapons.reloaded', { who: entity(), item: tag(), rounds: f64() })
