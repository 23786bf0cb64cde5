// Protection is a state of its own, not combat's invulnerability: that has one stamp for all who set it, so either
// would cut the other short.

import { addDamageRule, combatOf, onAttack, type DamageRule } from '@bitplay/combat'
import { attach, detach, getCharacter, getTime, OK, type CoreReason, type Result } from '@bitplay/core'
import { exists, isAuthority, noEntity, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { matchesTag, roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { respawnState, type RespawnWorld } from '../state.ts'

export function protect({ world, installed }: RespawnWorld, character: number): void {
  const { protection } = installed.settings
  if (protection === 0 || character === 0) return
  attach(world, character, installed.SpawnProtection, { until: roundTime(getTime(world) + protection) })
}

export function unprotect({ world, installed, protectionHandle }: RespawnWorld, character: number): void {
  if (protectionHandle.has(character)) detach(world, character, installed.SpawnProtection)
}

/** It reads the clock, because deadlines do not run on a client. */
function secondsLeft({ world, installed, protectionHandle }: RespawnWorld, character: number): number {
  if (!protectionHandle.has(character)) return 0
  return Math.max(0, roundTime(installed.SpawnProtection.until[character] - getTime(world)))
}

/** Blocks damage to the protected, and ends their protection when they attack. */
export function enforceProtection(state: RespawnWorld): void {
  const { world, installed } = state
  const { piercesInvulnerability } = combatOf(world).settings
  const pierces = (type: string): boolean => piercesInvulnerability.some((parent) => matchesTag(type, parent))
  const spawnProtection: DamageRule = ({ target, type, amount }) =>
    secondsLeft(state, target) === 0 || pierces(type) ? amount : 0
  addDamageRule(world, spawnProtection, {
    only: installed.SpawnProtection,
    name: 'spawnProtection',
    message: 'The target has spawn protection.',
  })
  if (installed.settings.attackEndsProtection) onAttack(world, (attacker) => unprotect(state, attacker))
}

/** The seconds of spawn protection that `who` has left, or 0. */
export function getSpawnProtection(world: World, who: number): number {
  return secondsLeft(respawnState(world), getCharacter(world, who))
}

/**
 * Ends spawn protection, if `who` has any. Call it when a weapon is used: bitplay knows only of hits that hurt, not of
 * those that miss or are refused.
 */
export function endSpawnProtection(world: World, who: number): Result<object, CoreReason> {
  const state = respawnState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, who)) return noEntity(who)
  unprotect(state, getCharacter(world, who))
  return OK
}
