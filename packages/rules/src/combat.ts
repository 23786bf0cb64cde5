import { matchesTag } from './tags.ts'
import type { Relation } from './teams.ts'
import { roundTime } from './time.ts'

/** What is left below this is a rounding error: ten hits of 0.1 must use up 1. */
const DUST = 1e-6
/** Above this, a double cannot count billionths. */
const EXACT_BELOW = 4e6

/** What is left of health or a shield after losing `amount`. Less than a millionth of a point counts as none. */
export function spendPoints(points: number, amount: number): number {
  const left = points - amount
  return left > DUST || amount === 0 ? left : 0
}

/** Health or a shield after gaining `rate` a second, up to `max`. Many short steps give what one long one does. */
export function regeneratePoints(points: number, max: number, rate: number, seconds: number): number {
  if (!(rate > 0 && seconds > 0 && max > 0)) return points
  const sum = points + rate * seconds
  return Math.min(max, sum < EXACT_BELOW ? Math.max(points, Math.round(sum * 1e9) / 1e9) : sum)
}

/** For how many of the seconds from `since` to `now` a shield recharges, which it does from `delay` after a hit. */
export function shieldRechargeTime(since: number, now: number, hitAt: number, delay: number): number {
  return Math.max(0, roundTime(now - Math.max(since, hitAt + delay)))
}

/** What a hit takes from a shield and from health, and what it leaves, in points. */
export interface DamageSplit {
  /** What the shield absorbed. */
  shieldLost: number
  /** The shield afterwards. */
  shieldLeft: number
  /** Never more than there was. */
  healthLost: number
  /** 0 if the hit kills. */
  healthLeft: number
}

/** Spends the shield first and health with the rest. Fills `out`, if it is given, and returns it. */
export function splitDamage(amount: number, health: number, shield: number, out = {} as DamageSplit): DamageSplit {
  out.shieldLost = Math.min(shield, amount)
  out.shieldLeft = spendPoints(shield, out.shieldLost)
  out.healthLost = Math.min(health, amount - out.shieldLost)
  out.healthLeft = spendPoints(health, out.healthLost)
  return out
}

/** The share of a hit that its target takes, by how the attacker stands towards it. Self-damage applies in full. */
export function friendlyFireShare(relation: Relation, isSelfInflicted: boolean, friendlyFire: number): number {
  return relation === 'friendly' && !isSelfInflicted ? friendlyFire : 1
}

/** Whether a damage type is at or below one of the types that pierce a defence. */
export function isPiercing(type: string, piercingTypes: readonly string[]): boolean {
  for (let i = 0; i < piercingTypes.length; i++) if (matchesTag(type, piercingTypes[i])) return true
  return false
}

/** A hit after armour has taken its points off. Negative armour counts as none. */
export function damageAfterArmour(amount: number, armour: number): number {
  return armour > 0 ? Math.max(0, amount - armour) : amount
}

/** A hit after a resistance has taken its share off: 1 or more leaves nothing, and -1 doubles it. */
export function damageAfterResistance(amount: number, share: number): number {
  return scale(amount, 1 - share)
}

/** A hit after an effect's factor. Each stack changes as much as the first: three of 1.2 give 1.6, three of 0.5 give 0. */
export function damageAfterEffect(amount: number, factor: number, stacks: number): number {
  return scale(amount, factor + (factor - 1) * (stacks - 1))
}

/** Keeps the product finite and at least 0. A factor of NaN changes nothing. */
function scale(amount: number, factor: number): number {
  return amount === 0 || Number.isNaN(factor) ? amount : Math.min(amount * Math.max(0, factor), Number.MAX_VALUE)
}

/** The stacks of an effect after one more application. `stacks` is 0 for an effect that is not borne yet. */
export function addEffectStack(stacks: number, maxStacks: number): number {
  return Math.min(maxStacks, stacks + 1)
}

/** One application of an effect, as `effectStrength` needs it. */
export interface EffectDose {
  /** Points for each tick. */
  readonly damage: number
  /** Points for each tick. */
  readonly healing: number
  /** Seconds between ticks. */
  readonly interval: number
  /** All that it multiplies and adds: to hits dealt and taken, and to stats. */
  readonly changes: readonly { readonly add: number; readonly multiply: number }[]
}

/** What doses of one effect are ranked by: the points a second, plus how far each change is from none. */
export function effectStrength({ damage, healing, interval, changes }: EffectDose): number {
  const perSecond = (damage + healing) / interval
  return changes.reduce((sum, { add, multiply }) => sum + Math.abs(add) + Math.abs(multiply - 1), perSecond)
}

/** How a blast weakens with distance. */
export interface BlastShape {
  /** How far it reaches. */
  readonly radius: number
  /** Up to this distance it deals the whole amount. */
  readonly innerRadius: number
  /** The share, from 0 to 1, that is left at `radius`. */
  readonly edgeShare: number
}

/** The share of a blast, from 0 to 1, that reaches a distance. */
export function blastFalloff({ radius, innerRadius, edgeShare }: BlastShape, distance: number): number {
  if (distance <= innerRadius) return 1
  if (distance > radius) return 0
  return edgeShare + (1 - edgeShare) * ((radius - distance) / (radius - innerRadius))
}

/** A death, as `creditKill` needs it. Players are named by their ids, with `''` for none. */
export interface KillFacts {
  /** The victim's player. */
  readonly victim: string
  /** The player behind the last hit. */
  readonly attacker: string
  /** Whether the last hit was a hazard's or the victim's own. */
  readonly isUnearned: boolean
  /** The players that hurt the victim earlier, latest first, each with the time of its last hit, and whether it is a friend now. */
  readonly hits: readonly { readonly player: string; readonly time: number; readonly isFriend?: boolean }[]
}

/** Who gets the credit for a death. */
export interface KillCredit {
  /** A player's id, or `''`. */
  readonly killer: string
  /** Whether that is an earlier attacker, in place of whatever dealt the last hit. */
  readonly isPassedOn: boolean
  /** The other players that count, latest first. */
  readonly assists: string[]
}

/**
 * The last hit earns the kill; an unearned one leaves it to the latest attacker within `assistWindow` seconds.
 * The earlier hits of one who has become a friend earn nothing.
 */
export function creditKill(death: KillFacts, now: number, assistWindow: number): KillCredit {
  const since = roundTime(now - assistWindow)
  const recent = death.hits
    .filter((hit) => hit.time >= since && !hit.isFriend && hit.player !== death.victim)
    .map((hit) => hit.player)
  const isPassedOn = death.isUnearned && recent.length > 0
  const killer = isPassedOn ? recent[0] : death.attacker
  return { killer, isPassedOn, assists: recent.filter((player) => player !== killer) }
}
