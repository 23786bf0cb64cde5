import { addHealth, combatOf } from '@bitplay/combat'
import { addCharacter, addPlayer, coreOf, getController, has, setCharacter, transact } from '@bitplay/core'
import { checkOptions, createEntity, is, isAuthority, show, type Checks } from '@bitplay/core/plugin'
import { addTrigger } from '@bitplay/interaction'
import { addInventory, inventoryOf } from '@bitplay/inventory'
import { addTeam } from '@bitplay/teams'
import type { World } from 'bitecs'

/** The options of `createPlayer`. */
export interface CreatePlayerOptions {
  /** Names the player across deaths, connections and saves. Unique in the world. */
  id: string
  /** A tag such as `team.red`, or `''` for none. Default: the `playerTeam` setting. */
  team?: string
  /**
   * A character of yours that has no controller, or a function that makes one, such as respawn's `createCharacter`.
   * Default: a new one of the default size.
   */
  character?: number | ((world: World, player: number) => number)
  /** The character's maximum health, unless it comes with health. Default 100. */
  health?: number
  /** The slots of the character's inventory, unless it comes with one. Default 20. */
  slots?: number
}

const CHECKS: Checks<CreatePlayerOptions> = {
  id: is.required(is.name),
  team: is.tagOrEmpty,
  character: is.either(is.positive, is.function),
  health: is.positive,
  slots: is.nonNegative,
}

/**
 * Makes a player and its character, which has health and an inventory, sets off touch pickups, and is nowhere until
 * it spawns. For the authority. If it throws, it leaves nothing behind but the bare entities that `character` added.
 */
export function createPlayer(world: World, options: CreatePlayerOptions): { player: number; character: number } {
  checkOptions('createPlayer', options, CHECKS)
  if (!isAuthority(world)) throw new Error('createPlayer: only the authority makes players')
  const { id, team, health = 100, slots = 20 } = options
  return transact(world, () => {
    const player = addPlayer(world, createEntity(world), { id })
    if (team !== undefined) addTeam(world, player, { team })
    const character = obtainCharacter(world, player, options.character)
    if (!has(world, character, combatOf(world).Health)) addHealth(world, character, { max: health })
    if (!has(world, character, inventoryOf(world).Inventory)) addInventory(world, character, { slots })
    addTrigger(world, character)
    const linked = setCharacter(world, player, character)
    if (!linked.ok) throw new Error(`createPlayer: ${linked.message}`)
    return { player, character }
  })
}

function obtainCharacter(world: World, player: number, given: CreatePlayerOptions['character']): number {
  if (given === undefined) return addCharacter(world, createEntity(world))
  const character = typeof given === 'function' ? given(world, player) : given
  if (typeof character !== 'number' || !has(world, character, coreOf(world).Character))
    throw new Error(`createPlayer: the character must be an entity that has had addCharacter, got ${show(character)}`)
  const controller = getController(world, character)
  if (controller !== 0 && controller !== player)
    throw new Error(`createPlayer: the character ${character} is controlled by entity ${controller} already`)
  return character
}
