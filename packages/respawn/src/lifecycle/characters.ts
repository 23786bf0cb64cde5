import { checkRevive, combatOf, isAlive, revive, setHealth } from '@bitplay/combat'
import {
  destroy,
  getCharacter,
  refuse,
  setCharacter,
  setInPlay,
  write,
  type Position,
  type Result,
} from '@bitplay/core'
import { createEntity, handleOf, isDestroyed, writePosition, whenInstalled } from '@bitplay/core/plugin'
import { addTrigger, interactionOf } from '@bitplay/interaction'
import {
  copyInventoryLayout,
  getCarriedWeight,
  hasStacks,
  inventoryOf,
  moveAllStacks,
  moveEquipment,
  takeWhatFits,
} from '@bitplay/inventory'
import { addTeam, getTeam, teamsOf } from '@bitplay/teams'
import type { World } from 'bitecs'
import type { RespawnWorld } from '../state.ts'

/** Why a character cannot be replaced. */
export type BodyReason = 'core.bad-answer' | 'respawn.no-room'

const HEALTH_LOST = 'createCharacter must call addHealth: the old character had health, and the new one has none.'

export function joinOptionalPlugins({ world, optional }: RespawnWorld): void {
  whenInstalled(world, 'combat', () => (optional.health = handleOf(world, combatOf(world).Health)))
  whenInstalled(world, 'inventory', () => (optional.inventory = handleOf(world, inventoryOf(world).Inventory)))
  whenInstalled(world, 'interaction', () => (optional.trigger = handleOf(world, interactionOf(world).Trigger)))
  whenInstalled(world, 'teams', () => (optional.team = handleOf(world, teamsOf(world).Team)))
}

/** Whether combat decides this character's life: it or its controller has `Health`. */
export function hasHealth({ optional }: RespawnWorld, character: number): boolean {
  return !!optional.health?.holderOf(character)
}

/** Whether combat says that a character is dead. */
export function isCorpse(state: RespawnWorld, character: number): boolean {
  return hasHealth(state, character) && !isAlive(state.world, character)
}

/** The character that a respawn would bring back, or 0 if it needs a new one. */
export function keptCharacterOf({ world, installed }: RespawnWorld, controller: number): number {
  const character = getCharacter(world, controller)
  if (isDestroyed(world, character)) return 0
  // Replacing a character that is its own controller would remove the player.
  return installed.settings.mode === 'revive' || character === controller ? character : 0
}

/** Has the host make a new character, hands it what the old one still holds, and destroys the old one. */
export function replaceCharacter(state: RespawnWorld, controller: number): Result<{ character: number }, BodyReason> {
  const { world, installed, optional } = state
  const old = getCharacter(world, controller)
  const hadHealth = hasHealth(state, old)
  const overload = overloadOf(state, old)
  const character = createEntity(world, () => installed.settings.createCharacter!(world, controller))
  const topUp = planTopUp(state, character)
  if (character === 0 || !setCharacter(world, controller, character).ok)
    return refuse('core.bad-answer', 'createCharacter must return a new entity that has had addCharacter.')
  if (hadHealth && !hasHealth(state, character)) return refuse('core.bad-answer', HEALTH_LOST)
  if (!moveItems(state, old, character, overload))
    return refuse('respawn.no-room', 'The new character has no room for what the old one holds.')
  const { trigger, team } = optional
  if (trigger?.has(old)) addTrigger(world, character)
  if (team?.has(old) && !team.has(character) && !team.has(controller))
    addTeam(world, character, { team: getTeam(world, old) })
  destroy(world, old)
  topUp?.()
  return { ok: true, character }
}

/** For a new character that is whole: the function that makes it so again, once its gear has raised the maximums. */
function planTopUp({ world, optional }: RespawnWorld, character: number): (() => void) | undefined {
  if (!optional.health?.has(character)) return undefined
  const { Health } = combatOf(world)
  if (Health.current[character] < Health.max[character]) return undefined
  const isShieldFull = Health.shield[character] >= Health.maxShield[character]
  return () => {
    if (
      setHealth(world, character, Number.MAX_VALUE).ok &&
      isShieldFull &&
      Number.isFinite(Health.maxShield[character])
    )
      write(world, character, Health, { shield: Health.maxShield[character] })
  }
}

/** How much more than its limit a character carries, as it may after an update of the game. */
function overloadOf({ world, optional }: RespawnWorld, character: number): number {
  const holder = optional.inventory?.holderOf(character) ?? 0
  const maxWeight = holder === 0 ? Infinity : inventoryOf(world).Inventory.maxWeight[holder]
  return maxWeight === Infinity ? 0 : Math.max(0, getCarriedWeight(world, holder) - maxWeight)
}

/** The new character may be as overloaded as the old one was, or its controller could never come back. */
function moveItems(
  { world, optional: { inventory } }: RespawnWorld,
  old: number,
  character: number,
  overload: number,
): boolean {
  if (!inventory) return true
  if (inventory.has(old) && !inventory.has(character)) copyInventoryLayout(world, old, character)
  const move = (): boolean =>
    (!inventory.has(old) || moveStacks(world, old, character)) && moveEquipment(world, old, character)
  const holder = overload > 0 ? inventory.holderOf(character) : 0
  return holder === 0 ? move() : withHigherLimit(world, holder, overload, move)
}

function withHigherLimit(world: World, holder: number, extra: number, move: () => boolean): boolean {
  const { Inventory } = inventoryOf(world)
  const maxWeight = Inventory.maxWeight[holder]
  write(world, holder, Inventory, { maxWeight: maxWeight + extra })
  const moved = move()
  // A reaction may have set a limit of its own.
  if (Inventory.maxWeight[holder] === maxWeight + extra) write(world, holder, Inventory, { maxWeight })
  return moved
}

/** Stacks keep their slots, unless the new character's own kit or a smaller inventory is in the way. */
function moveStacks(world: World, old: number, character: number): boolean {
  if (!hasStacks(world, old) || moveAllStacks(world, old, character).ok) return true
  takeWhatFits(world, old, character)
  return !hasStacks(world, old)
}

/** Moves a character and puts it in play, through combat if it is a corpse. */
export function bringToLife(state: RespawnWorld, character: number, position: Position, yaw: number): void {
  const { world, installed } = state
  writePosition(world, character, position, yaw)
  // It knows the maximum also if effects have ended within this action.
  const whole = isCorpse(state, character) && checkRevive(world, character)
  // The product of two tiny numbers can be 0, which `revive` would refuse.
  if (whole && whole.ok)
    revive(world, character, { health: whole.health * installed.settings.health || Number.MIN_VALUE })
  setInPlay(world, character, true)
}
