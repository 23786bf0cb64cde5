import { findPlayer, getController, getOwner, getPlayerId, getTime, tagName, type Values } from '@bitplay/core'
import { deferError, getPartner } from '@bitplay/core/plugin'
import { creditKill, type KillFacts } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Hit } from '../damage/hit.ts'
import type { Died } from '../events.ts'
import { bodyOf } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { isHazard } from './sources.ts'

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
  const { world, installed } = combat
  const isSuicide = isSelfInflicted(combat, hit)
  const isDisowned = !isSuicide && isFromNewFriend(combat, hit)
  const death = {
    victim: getPlayerId(world, hit.target),
    attacker: isDisowned ? '' : tagName(world, hit.playerId),
    isUnearned: isSuicide || isDisowned || isHazard(combat, hit),
    hits: listEarlierHits(combat, hit.target),
  }
  const { killer, isPassedOn, assists } = creditKill(death, getTime(world), installed.settings.assistWindow)
  const attacker = isDisowned ? 0 : hit.attacker
  return {
    victim: hit.target,
    killer: isPassedOn ? characterOfPlayer(world, killer) : attacker,
    source: hit.source,
    type: tagName(world, hit.type),
    part: tagName(world, hit.part),
    victimPlayerId: death.victim,
    killerPlayerId: killer,
    assistPlayerIds: Object.freeze(assists),
  }
}

function listEarlierHits(combat: CombatState, victim: number): KillFacts['hits'] {
  const { world } = combat
  return combat.history.attackersOf(victim).map(({ playerId, time }) => {
    const player = tagName(world, playerId)
    return { player, time, isFriend: isFriend(combat, characterOfPlayer(world, player), victim) }
  })
}

/** Whether an enemy's shot or poison has outlasted the enmity. A hit that was friendly fire all along keeps its killer. */
function isFromNewFriend(combat: CombatState, hit: Hit): boolean {
  if (hit.friendly || isHazard(combat, hit)) return false
  const attacker = hit.attacker || characterOfPlayer(combat.world, tagName(combat.world, hit.playerId))
  return isFriend(combat, attacker, hit.target)
}

/** By the teams of the present. The death is under way, so the error of a team hook has to wait. */
function isFriend({ world, teams }: CombatState, attacker: number, victim: number): boolean {
  try {
    const team = attacker === 0 ? 0 : teams.idOf(attacker)
    return team !== 0 && teams.relation(team, teams.idOf(victim)) === 'friendly'
  } catch (error) {
    deferError(world, error)
    return false
  }
}

/** The character that a player controls, or else the player. 0 for one that has left. */
function characterOfPlayer(world: World, playerId: string): number {
  const player = findPlayer(world, playerId)
  const partner = getPartner(world, player)
  return getController(world, partner) === player ? partner : player
}
