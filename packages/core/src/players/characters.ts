import { OK, refuse, type Position, type Result, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, checkValue, is, type Checks } from '../checks/checks.ts'
import { noCharacter, noEntity, NOT_AUTHORITY, refuseValue, type CoreReason } from '../checks/refusals.ts'
import { isPosition } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { checkEntity, exists } from '../entities/existence.ts'
import { runReactions } from '../events/reactions.ts'
import { movePosition, readPosition } from '../space/positions.ts'
import { write } from '../storage/access.ts'
import { attach, putComponent } from '../storage/components.ts'
import { storeOf } from '../storage/store.ts'
import { touch } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import { characterOf, controllerOf, resolveWho } from './lookups.ts'
import { onPlayChanged } from './reactions.ts'

/** The options of `addCharacter`. */
export interface CharacterOptions {
  /** The room that it needs to stand. Default 0.4 m. */
  radius?: number
  /** How far its eyes are above its feet. Default 1.6 m. */
  eyeHeight?: number
  /** Where its feet are. Default: nowhere until it spawns or `setPosition` places it. */
  position?: Position
  /** Radians about the up axis, used with `position`. Default 0. */
  yaw?: number
}

const CHECKS: Checks<CharacterOptions> = {
  radius: is.nonNegative,
  eyeHeight: is.nonNegative,
  position: is.position,
  yaw: is.number,
}

/** Makes an entity a character: it stands, sees and is seen while it is placed and in play. Returns `eid`. */
export function addCharacter(world: World, eid: number, options: CharacterOptions = {}): number {
  const core = coreState(world)
  checkEntity(core, 'addCharacter', eid)
  checkOptions('addCharacter', options, CHECKS)
  const { unitsPerMetre } = core.settings
  const { radius = 0.4 * unitsPerMetre, eyeHeight = 1.6 * unitsPerMetre, position, yaw } = options
  const { Character, characterStore } = core.players
  core.queue.batch(() => {
    // A second call resizes the character, and must not bring a dead one back into play.
    if (characterStore.has[eid] === 1) write(world, eid, Character, { radius, eyeHeight })
    else attach(world, eid, Character, { radius, eyeHeight })
    if (position) movePosition(core, eid, position, yaw)
  })
  return eid
}

/** `who` if it is a character, or else the character that it controls. 0 for none. */
export function getCharacter(world: World, who: number): number {
  return characterOf(coreState(world), who)
}

/** The player or AI that controls a character, or 0. */
export function getController(world: World, character: number): number {
  return controllerOf(coreState(world), character)
}

/** Whether `who` has a character that is in play. Death takes a character out of play. */
export function isInPlay(world: World, who: number): boolean {
  const core = coreState(world)
  return core.players.inPlay.has(characterOf(core, who))
}

/**
 * Takes a character out of play or brings it back, for a spectator or a life model of your own. Out of play it
 * neither blocks, sees nor interacts. Combat and respawn do this by themselves.
 */
export function setInPlay(
  world: World,
  who: number,
  inPlay: boolean,
): Result<object, CoreReason | 'core.no-character' | 'core.dead'> {
  const core = coreState(world)
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, who)) return noEntity(who)
  const refusal = refuseValue('inPlay', inPlay, is.boolean)
  if (refusal) return refusal
  const character = characterOf(core, who)
  if (character === 0) return noCharacter(who)
  if (inPlay && core.players.playVetoes.list.some((isDead) => isDead(character))) {
    return refuse('core.dead', 'Only a revival or a respawn brings the dead back into play.')
  }
  if (core.players.inPlay.has(character) !== inPlay) core.queue.batch(() => changePlay(core, character, inPlay))
  return OK
}

function changePlay(core: CoreState, character: number, inPlay: boolean): void {
  const { players, world } = core
  const { characterStore, LeftPlay } = players
  touch(characterStore, character)
  characterStore.column('inPlay').set(character, Number(inPlay))
  characterStore.reindex(character)
  const at: Vec3 = [0, 0, 0]
  if (!inPlay && readPosition(core, character, at) && isPosition(at))
    putComponent(storeOf(LeftPlay), controllerOf(core, character) || character, at)
  runReactions(world, onPlayChanged, character, inPlay)
}

/** Where `who`, or an earlier character of its controller, last left play. `undefined` if it never has. */
export function getLeftPlayPosition(world: World, who: number): Vec3 | undefined {
  const core = coreState(world)
  const { LeftPlay } = core.players
  const holder = resolveWho(storeOf(LeftPlay), controllerOf(core, who) || who)
  return holder === 0 ? undefined : [LeftPlay.x[holder], LeftPlay.y[holder], LeftPlay.z[holder]]
}

/**
 * For a life model: while `isDead` holds for a character, `setInPlay` refuses to bring it back, with `core.dead`.
 * Returns the function that removes the veto.
 */
export function addPlayVeto(world: World, isDead: (character: number) => boolean): () => void {
  checkValue('addPlayVeto', 'the callback', isDead, is.function)
  return coreState(world).players.playVetoes.add(isDead)
}
