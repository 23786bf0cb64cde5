// Protection is a state of its own, not combat's invulnerability: that has one stamp for all who set it, so either
// would cut the other short.

import { addDamageRule, combatOf, onAttack, type DamageRule } from '@bitplay/combat'
import { attach, detach, OK, type CoreReason, type Result } from '@bitplay/core'
import { characterOf, exists, noEntity, NOT_AUTHORITY } from '@bitplay/core/internal'
import { matchesTag, roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { respawnState, type RespawnWorld } from '../state.ts'

export function protect({ core, installed }: RespawnWorld, character: number): void {
  const { protection } = installed.settings
  if (protection === 0 || character === 0) return
  attach(core.world, character, installed.SpawnProtection, { until: roundTime(core.clock.time + protection) })
}

export function unprotect({ core, installed, protectionStore }: RespawnWorld, character: number): void {
  if (protectionStore.has[character] === 1) detach(core.world, character, installed.SpawnProtection)
}

/** It reads the clock, because deadlines do not run on a client. */
function secondsLeft({ core, installed, protectionStore }: RespawnWorld, character: number): number {
  if (protectionStore.has[character] !== 1) return 0
  return Math.max(0, roundTime(installed.SpawnProtection.until[character] - core.clock.time))
}

/** Makes combat spare the protected, and tell of their attacks. */
export function enforceProtection(state: RespawnWorld): void {
  const { piercesInvulnerability } = combatOf(state.core.world).settings
  const pierces = (type: string): boolean => piercesInvulnerability.some((parent) => matchesTag(type, parent))
  // An explained hit shows the rule by this name.
  const spawnProtection: DamageRule = ({ target, type, amount }) =>
    secondsLeft(state, target) === 0 || pierces(type) ? amount : 0
  addDamageRule(state.core.world, spawnProtection, { only: state.installed.SpawnProtection })
  if (state.installed.settings.attackEndsProtection)
    onAttack(state.core.world, (attacker) => unprotect(state, attacker))
}

/** The seconds of spawn protection that `who` has left, or 0. */
export function getSpawnProtection(world: World, who: number): number {
  const state = respawnState(world)
  return secondsLeft(state, characterOf(state.core, who))
}

/**
 * Ends spawn protection, if `who` has any. Call it when a weapon is used: bitplay knows only of hits that hurt, not of
 * those that miss or are refused.
 */
export function endSpawnProtection(world: World, who: number): Result<object, CoreReason> {
  const state = respawnState(world)
  if (!state.core.authority) return NOT_AUTHORITY
  if (!exists(state.core, who)) return noEntity(who)
  unprotect(state, characterOf(state.core, who))
  return OK
}
