// Who holds which weapon, as every action needs to know.

import { isAlive } from '@bitplay/combat'
import { attach, checkCanAct, getCharacter, getTime, refuse, tagName, type Result } from '@bitplay/core'
import { exists, noEntity } from '@bitplay/core/plugin'
import { findStack } from '@bitplay/inventory'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { WeaponDefinition } from '../definitions/define.ts'
import type { WeaponReason } from '../reasons.ts'
import type { WeaponsState } from '../state.ts'

/** A weapon in someone's hands. */
export interface HeldWeapon {
  readonly ok: true
  /** The character, or a turret or the like. */
  readonly body: number
  readonly item: string
  readonly weapon: WeaponDefinition
  readonly stack: number
  readonly traits: Traits
  /** `Infinity` without a magazine. */
  readonly loaded: number
}

const NO_WEAPON = Object.freeze(refuse('weapons.no-weapon', 'You have no weapon in hand.'))
const DEAD = Object.freeze(refuse('core.out-of-play', 'You are not in play.'))

/** The entity that stands in the world for `who`. */
export function bodyOf(world: World, who: number): number {
  return getCharacter(world, who) || who
}

/** Gives a body both components, if it lacks them. */
export function giveHands({ world, wielders, triggers, Wielding, Trigger }: WeaponsState, body: number): void {
  if (!wielders.has(body)) attach(world, body, Wielding)
  if (!triggers.has(body)) attach(world, body, Trigger)
}

/** Whether `who` exists, lives and can act. */
export function checkAble({ world, health }: WeaponsState, who: number): Result<object, WeaponReason> {
  if (!exists(world, who)) return noEntity(who)
  // A turret is no character, so its death takes nothing out of play.
  return health.holderOf(who) !== 0 && !isAlive(world, who) ? DEAD : checkCanAct(world, who)
}

/** The weapon that a body holds. The stack is looked up each time, since it may have gone in any way. */
export function findHeldWeapon(state: WeaponsState, body: number): HeldWeapon | undefined {
  const { world, wielders, triggers, Wielding, Trigger, definitions } = state
  if (!wielders.has(body) || !triggers.has(body)) return undefined
  const weapon = definitions.get(Wielding.item[body])
  const found = weapon && findStack(world, body, Trigger.stack[body])
  if (!found || found.item !== tagName(world, Wielding.item[body])) return undefined
  const { item, id: stack, traits } = found
  return { ok: true, body, item, weapon, stack, traits, loaded: roundsIn(weapon, traits) }
}

/** The weapon with which `who` can do something now. */
export function findUsableWeapon(state: WeaponsState, who: number): Result<HeldWeapon, WeaponReason> {
  const able = checkAble(state, who)
  return able.ok ? (findHeldWeapon(state, bodyOf(state.world, who)) ?? NO_WEAPON) : able
}

/** The trait `loaded` is open to users and saves, so anything but a count is none. */
function roundsIn({ magazine }: WeaponDefinition, { loaded }: Traits): number {
  if (magazine === undefined) return Infinity
  return typeof loaded === 'number' && loaded >= 1 ? Math.floor(loaded) : 0
}

/** Whether a deadline's stamp is still to come. It reads the clock, because deadlines do not run on a client. */
export function isAhead(world: World, stamp: number): boolean {
  return stamp < Infinity && stamp > getTime(world)
}
