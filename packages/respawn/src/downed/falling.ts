// Going down, and the ways to die of it.

import { getCredit, isAlive, kill, type DamageHit } from '@bitplay/combat'
import { attach, batch, detach, emit, getCharacter, getPlayerId, getTime, isInPlay, read } from '@bitplay/core'
import { isAuthority, isDestroyed, sortBySerial } from '@bitplay/core/plugin'
import { addInteractable, interactionOf } from '@bitplay/interaction'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { Downed } from './components.ts'
import { downedState, type DownedWorld } from './state.ts'

/** The lethal hook: answers the health that the target is left with. */
export function takeLethalHit(state: DownedWorld, hit: DamageHit): number {
  const { world, handle, interactables } = state
  const { DownedState, settings } = state.installed
  const { source, attacker, attackerPlayerId, type, part } = hit
  const victim = getCharacter(world, hit.target)
  if (victim === 0 || handle.has(victim) || !isInPlay(world, victim) || !hasStandingFriend(state, victim)) return 0
  const isPromptLent = !interactables.has(victim)
  if (isPromptLent) addInteractable(world, victim, { text: settings.text })
  const credit = { attacker, team: getCredit(world, source || attacker).team, playerId: attackerPlayerId }
  const bleedsOutAt = roundTime(getTime(world) + settings.bleedOut)
  attach(world, victim, DownedState, { ...credit, isPromptLent, bleedsOutAt })
  emit(world, Downed, { victim, attacker, type, part, victimPlayerId: getPlayerId(world, victim), attackerPlayerId })
  return settings.health
}

/** Whether `helper` is on a side that would help `character` up. */
export function isFriendOf({ teams }: DownedWorld, helper: number, character: number): boolean {
  return teams.relation(teams.idOf(helper), teams.idOf(character)) === 'friendly'
}

function hasStandingFriend(state: DownedWorld, character: number): boolean {
  const { world, eligible, handle } = state
  for (let i = 0; i < eligible.size; i++) {
    const other = getCharacter(world, eligible.items[i])
    const stands = other !== character && isInPlay(world, other) && !handle.has(other) && !isDestroyed(world, other)
    if (stands && isFriendOf(state, other, character)) return true
  }
  return false
}

/** Kills the downed who have no teammate standing. A death does that at once; this sees to leavers and changes of team. */
export function downedSystem(world: World): void {
  const state = downedState(world)
  if (state.downed.size === 0 || !isAuthority(world)) return
  batch(world, () => {
    for (const character of sortBySerial(world, state.downed.toArray())) {
      if (state.handle.has(character) && !hasStandingFriend(state, character)) bleedOut(world, character)
    }
  })
}

/** Kills one who is down, in the name of whoever downed it. */
export function bleedOut(world: World, character: number): void {
  const state = downedState(world)
  const { attacker, team, playerId } = read(world, character, state.installed.DownedState)
  if (isAlive(world, character))
    kill(world, character, { credit: { attacker, team, playerId }, type: 'damage.bleed-out' })
  // The host may have taken its health away.
  endDowned(state, character)
}

export function endDowned({ world, handle, interactables, installed }: DownedWorld, character: number): void {
  if (!handle.has(character)) return
  const isPromptLent = installed.DownedState.isPromptLent[character] === 1
  detach(world, character, installed.DownedState)
  if (isPromptLent && interactables.has(character)) detach(world, character, interactionOf(world).Interactable)
}
