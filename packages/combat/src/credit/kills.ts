import { findPlayer, getController, getOwner, getPlayerId, getTime, tagName, type Values } from '@bitplay/core'
import { getPartner } from '@bitplay/core/plugin'
import { creditKill } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Hit } from '../damage/hit.ts'
import type { Died } from '../events.ts'
import { bodyOf } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { isFighter } from './sources.ts'

/**
 * Whether the target brought a hit on itself. That includes a character whose health its controller holds, and a
 * player's shot from before the player got a new character.
 */
export function isSelfInflicted(combat: CombatState, { target, attacker, playerId }: Hit): boolean {
  if (combat.living.has(attacker)) return attacker === target
  if (bodyOf(combat, attacker) === target) return true
  const { world } = combat
  const isPet = getOwner(world, attacker) !== 0
  return playerId !== 0 && !isPet && bodyOf(combat, characterOfPlayer(world, tagName(world, playerId))) === target
}

/** The death that a hit causes. */
export function describeDeath(combat: CombatState, hit: Hit): Values<typeof Died.fields> {
  const { world, history, installed } = combat
  const isHazard = hit.playerId === 0 && !isFighter(combat, hit.attacker)
  const death = {
    victim: getPlayerId(world, hit.target),
    attacker: tagName(world, hit.playerId),
    isUnearned: isHazard || isSelfInflicted(combat, hit),
    hits: history.attackersOf(hit.target).map(({ playerId, time }) => ({ player: tagName(world, playerId), time })),
  }
  const { killer, isPassedOn, assists } = creditKill(death, getTime(world), installed.settings.assistWindow)
  return {
    victim: hit.target,
    killer: isPassedOn ? characterOfPlayer(world, killer) : hit.attacker,
    source: hit.source,
    type: tagName(world, hit.type),
    victimPlayerId: death.victim,
    killerPlayerId: killer,
    assistPlayerIds: Object.freeze(assists),
  }
}

/** The character that a player controls, or else the player. 0 for one that has left. */
function characterOfPlayer(world: World, playerId: string): number {
  const player = findPlayer(world, playerId)
  const partner = getPartner(world, player)
  return getController(world, partner) === player ? partner : player
}
