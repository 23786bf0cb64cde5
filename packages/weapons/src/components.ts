import {
  bool,
  deadline,
  entity,
  f32,
  f64,
  tag,
  text,
  u32,
  u8,
  type Component,
  type Field,
  type Pool,
} from '@bitplay/core'
import type { World } from 'bitecs'

type Stamp = Field<number, Readonly<Float64Array>>
type OnDue = (world: World, eid: number) => void

const PREDICTED = { predict: 'optional' } as const
const AXIS = { min: -1, max: 1 }

const WIELDING = {
  /** The weapon in hand, or `''`. */
  item: tag(),
  /** Where it aims, of length 1 as far as 32 bits allow. */
  aimX: f32(1, AXIS),
  aimY: f32(0, AXIS),
  aimZ: f32(0, AXIS),
}

/** The fields of `Wielding`. */
export type WieldingFields = typeof WIELDING & {
  /** When the reload under way ends, or `Infinity`. */
  reloadedAt: Stamp
}

export const wieldingFields = (onReloaded: OnDue): WieldingFields => ({
  ...WIELDING,
  reloadedAt: deadline(onReloaded, PREDICTED),
})

/** On a character that has wielded or aimed: what everyone can see of that. */
export type WieldingComponent = Component<WieldingFields>

const TRIGGER = {
  /** The weapon's stack id, or 0. */
  stack: f64(0, { min: 0, max: Number.MAX_SAFE_INTEGER }),
  /** Whether another shot is wanted as soon as one is due. */
  isPulled: bool(),
  /** The shots of the burst under way that are still to come. */
  burstLeft: u8(),
  /** When the heat is gone. It is a deadline so that a load moves it with the clock. */
  coolAt: deadline(() => {}),
  /** When the next throw is due. */
  throwsAt: deadline(() => {}),
}

/** What only the wielder knows. `readyAt` is when the next shot is due, or `Infinity` once that has passed. */
export type TriggerFields = typeof TRIGGER & { readyAt: Stamp }

export const triggerFields = (onReady: OnDue): TriggerFields => ({ ...TRIGGER, readyAt: deadline(onReady, PREDICTED) })

/** The fields of a row of `Projectile`. */
export const PROJECTILE = {
  /** Tells it from all others in flight, on every machine. */
  id: u32(),
  /** The weapon that fired it. */
  item: tag(),
  /** When it was at `x`, `y` and `z`, with the velocity below. */
  startedAt: f64(),
  /** When its lifetime is over. */
  endsAt: f64(),
  x: f64(),
  y: f64(),
  z: f64(),
  velocityX: f64(),
  velocityY: f64(),
  velocityZ: f64(),
  /** Whether it has landed, and waits to go off. */
  isResting: bool(),
  /** Its shooter, as `getCredit` gave that when it was fired. */
  attacker: entity(),
  team: tag(),
  playerId: text(),
}

/** A row for each projectile. `getProjectiles` works out where they are. */
export type ProjectilePool = Pool<typeof PROJECTILE>

/** On the entity that holds the projectiles, which must outlive their shooters. */
export type CarrierFields = { lastId: Field<number, Uint32Array>; sweptAt: Field<number, Float64Array>; sweepAt: Stamp }

export const carrierFields = (onSweep: OnDue): CarrierFields => ({
  lastId: u32(),
  sweptAt: f64(),
  sweepAt: deadline(onSweep),
})
