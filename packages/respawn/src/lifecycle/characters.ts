import { combatOf, isAlive, revive } from '@bitplay/combat'
import { destroy, has, refuse, setCharacter, type Result } from '@bitplay/core'
import { changePlay, characterOf, isDoomed } from '@bitplay/core/internal'
import { handleOf, isInstalled } from '@bitplay/core/plugin'
import { addTrigger, interactionOf } from '@bitplay/interaction'
import {
  copyInventoryLayout,
  getStacks,
  inventoryOf,
  moveAllStacks,
  moveEquipment,
  takeWhatFits,
} from '@bitplay/inventory'
import { addTeam, getTeam, teamsOf } from '@bitplay/teams'
import type { World } from 'bitecs'
import { adoptEntity } from '../adopt.ts'
import type { RespawnWorld } from '../state.ts'

/** Why a character cannot be replaced. */
export type BodyReason = 'core.bad-answer' | 'respawn.no-room'

/** The entity whose `Health` is this character's: itself or its controller. 0 for none. */
function healthHolderOf(world: World, character: number): number {
  return isInstalled(world, 'combat') ? handleOf(world, combatOf(world).Health).holderOf(character) : 0
}

/** Whether combat decides this character's life. */
export function hasHealth(world: World, character: number): boolean {
  return healthHolderOf(world, character) !== 0
}

/** Whether combat holds a character dead. */
export function isCorpse(world: World, character: number): boolean {
  return hasHealth(world, character) && !isAlive(world, character)
}

/** The character that a respawn would bring back, or 0 if it needs a new one. */
export function keptCharacterOf({ core, installed }: RespawnWorld, controller: number): number {
  const character = characterOf(core, controller)
  if (isDoomed(core, character)) return 0
  // Replacing a character that is its own controller would remove the player.
  return installed.settings.mode === 'revive' || character === controller ? character : 0
}

/** Has the host make a new character, hands it what the old one still holds, and lets the old one go. */
export function replaceCharacter(
  { core, installed }: RespawnWorld,
  controller: number,
): Result<{ character: number }, BodyReason> {
  const { world } = core
  const old = characterOf(core, controller)
  const hadHealth = hasHealth(world, old)
  const character = adoptEntity(core, () => installed.settings.createCharacter!(world, controller))
  if (character === 0 || !setCharacter(world, controller, character).ok) {
    return refuse('core.bad-answer', 'createCharacter must return a new entity that has had addCharacter.')
  }
  if (hadHealth && !hasHealth(world, character)) {
    return refuse(
      'core.bad-answer',
      'createCharacter must call addHealth: the old character had health, and the new one has none.',
    )
  }
  if (!carryOver(world, old, character) || (isInstalled(world, 'inventory') && !moveEquipment(world, old, character))) {
    return refuse('respawn.no-room', 'The new character has no room for what the old one holds.')
  }
  carryRole(world, controller, old, character)
  destroy(world, old)
  return { ok: true, character }
}

/** The new character sets off what the old one did, and keeps a team that would otherwise go with the old one. */
function carryRole(world: World, controller: number, old: number, character: number): void {
  if (isInstalled(world, 'interaction') && has(world, old, interactionOf(world).Trigger)) addTrigger(world, character)
  const holdsTeam = (eid: number): boolean => isInstalled(world, 'teams') && has(world, eid, teamsOf(world).Team)
  if (!holdsTeam(old) || holdsTeam(character) || holdsTeam(controller)) return
  addTeam(world, character, { team: getTeam(world, old) })
}

/** Stacks keep their slots, unless the new character's own kit or a smaller inventory is in the way. */
function carryOver(world: World, old: number, character: number): boolean {
  if (!isInstalled(world, 'inventory') || !has(world, old, inventoryOf(world).Inventory)) return true
  if (!has(world, character, inventoryOf(world).Inventory)) copyInventoryLayout(world, old, character)
  if (getStacks(world, old).length === 0 || moveAllStacks(world, old, character).ok) return true
  takeWhatFits(world, old, character)
  return getStacks(world, old).length === 0
}

/** Puts a character in play, through combat if that holds it dead. */
export function bringToLife({ core, installed }: RespawnWorld, character: number): void {
  const { world } = core
  if (isCorpse(world, character)) {
    const health = combatOf(world).Health.max[healthHolderOf(world, character)] * installed.settings.health
    // The product of two tiny numbers can be 0, which `revive` would refuse.
    revive(world, character, { health: health || Number.MIN_VALUE })
  }
  changePlay(core, character, true)
}
