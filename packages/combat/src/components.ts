import {
  bool,
  data,
  deadline,
  detach,
  entity,
  f64,
  oneOf,
  tag,
  text,
  u16,
  type Component,
  type Pool,
  type StatModifiers,
  type Values,
} from '@bitplay/core'
import { is, mustBe, packed, STAT_MODIFIERS, type Check, type Unpacked } from '@bitplay/core/plugin'
import { combatState } from './state.ts'

const POINTS = { min: 0 }
const ABOVE_ZERO = { min: Number.MIN_VALUE }

/** Seconds. Below 0 only for what comes from a later clock, and never by more than the clock can hold. */
export const EARLIEST = -1e12

/** The fields of `Health`. */
export const HEALTH = {
  // Nothing here is marked as set-up: `addHealth` changes all of it in play, and a save must bring it back as one.

  /** Points left; 0 when dead. */
  current: f64(100, POINTS),
  /** Points. */
  max: f64(100, ABOVE_ZERO),
  /** Only a revival clears it. */
  dead: bool(),
  /** Points of health a second. */
  regen: f64(0, POINTS),
  /** Points that are spent before health. */
  shield: f64(0, POINTS),
  /** Points. */
  maxShield: f64(0, POINTS),
  /** Seconds from the latest hit until the shield starts to come back. */
  shieldDelay: f64(0, POINTS),
  /** Points of shield a second. */
  shieldRate: f64(0, POINTS),
  /** The time of the latest hit. */
  hitAt: packed(f64()),
  /** The time up to which it has regenerated, if that is later than the last run of `regenSystem`. */
  regenAt: f64(),
  /** The ids of the last four players that hurt it, latest first, each with the time of its last hit. */
  attacker0: packed(text()),
  attackedAt0: packed(f64()),
  attacker1: packed(text()),
  attackedAt1: packed(f64()),
  attacker2: packed(text()),
  attackedAt2: packed(f64()),
  attacker3: packed(text()),
  attackedAt3: packed(f64()),
}

/** A row for each player that hurt an entity lately, and is not among the last four. */
export const EARLIER_ATTACKER = { playerId: text(), time: f64() }

/** What `addHealth` gave, on those whose maximums stats have changed. */
export const BASE_LIMITS = { max: HEALTH.max, maxShield: HEALTH.maxShield }

/** By damage type: the share of a hit that is taken off, at most 1. Below 0 it is a weakness. */
export type Resistances = Readonly<Record<string, number>>

export const RESISTANCES: Check = {
  expected: 'shares of at most 1 by tag, such as { "damage.fire": 0.5 }',
  test: (value) =>
    is.object.test(value) &&
    Object.entries(value).every(([tag, share]) => is.tag.test(tag) && is.number.test(share) && Number(share) <= 1),
}

/** The fields of `Defence`. Apart from `Health`, so that those who have neither of these pay nothing for them. */
export const DEFENCE = {
  /** Points that are taken off each hit. */
  armour: f64(0, POINTS),
  /** Shares by damage type. */
  resistances: data<Resistances>({}),
}

/** The fields of `Invulnerable`. */
export const INVULNERABLE = {
  /** The stamp at which it ends; `Infinity` for never. */
  until: deadline((world, eid) => detach(world, eid, combatState(world).installed.Invulnerable)),
}

/** Who stands behind a shot or an effect, as it was when that began. */
export const CREDIT = {
  /** 0 for nobody, and once it is removed. */
  attacker: entity(),
  /** Its team then, or `''`. */
  team: tag(),
  /** The id of its player, or `''`. */
  playerId: text(),
}

/** The ways in which applications of one effect meet. */
export const STACKINGS = ['replace', 'strongest', 'perSource'] as const

/** The fields of a row of `Effect`. Those that `EffectOptions` has too mean the same. */
export const EFFECT = {
  effect: tag(),
  stacks: u16(1, { min: 1 }),
  /** Points for each tick and stack. */
  damage: f64(0, POINTS),
  healing: f64(0, POINTS),
  type: tag(),
  /** Factors on the hits that the bearer deals and takes, of the types at or below `modifies`. */
  dealt: f64(1, POINTS),
  taken: f64(1, POINTS),
  modifies: tag(),
  /** For each stack; `null` for none. */
  stats: data<StatModifiers>(),
  stacking: oneOf(STACKINGS),
  /** Whether a stronger dose holds it back. Its time runs all the same. */
  dormant: bool(),
  source: entity(),
  ...CREDIT,
  /** Seconds between ticks. */
  interval: f64(1, { min: 0.001, max: 1e9 }),
  /** Tick `n` falls at `startedAt + n * interval`, so rounding does not add up. */
  startedAt: f64(0, { min: EARLIEST }),
  /** Not a `u32`, which an endless effect with a short interval would overflow within weeks. */
  nextTick: f64(1, { min: 0, max: Number.MAX_SAFE_INTEGER }),
  /** The stamp at which it runs out; `Infinity` for never. */
  endsAt: f64(Infinity, { min: EARLIEST }),
  /** Stops the clock at the next tick or the end. Core then tells the row's followers, which list it as due. */
  wakeAt: deadline(() => {}),
}

/** The time of the last run of `regenSystem`. */
export const REGENERATED = { until: f64(0, { min: 0 }) }

/** Health and a shield. Read its columns, and change them through the actions: a direct write kills nobody. */
export type HealthComponent = Component<Unpacked<typeof HEALTH>>
/** The armour and resistances that `addHealth` gave. Only those who have some have it. */
export type DefenceComponent = Component<typeof DEFENCE>
/** What `setInvulnerable` puts on an entity while it lasts. */
export type InvulnerableComponent = Component<typeof INVULNERABLE>
/** What `attributeTo` puts on a shot. */
export type AttributionComponent = Component<typeof CREDIT>
/** Timed effects, in the order they began. */
export type EffectPool = Pool<typeof EFFECT>

export function validateHealth({ current, max, dead, shield, maxShield }: Values<typeof HEALTH>): string | undefined {
  if (current > max) return `current must be at most max (${max}), got ${current}`
  if (shield > maxShield) return `shield must be at most maxShield (${maxShield}), got ${shield}`
  if (dead !== (current === 0))
    return `current must be 0 for the dead and only for them, got ${current}; use kill or revive`
  return undefined
}

export function validateEffect({ effect, nextTick, stats }: Values<typeof EFFECT>): string | undefined {
  if (stats !== null && !STAT_MODIFIERS.test(stats)) return mustBe('stats', STAT_MODIFIERS.expected, stats)
  if (effect === '') return mustBe('effect', is.tag.expected, effect)
  return Number.isInteger(nextTick) ? undefined : mustBe('nextTick', 'a whole number', nextTick)
}

export function validateDefence({ resistances }: Values<typeof DEFENCE>): string | undefined {
  return RESISTANCES.test(resistances) ? undefined : mustBe('resistances', RESISTANCES.expected, resistances)
}
