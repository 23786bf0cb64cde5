import { OK, refuse, type Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import { noCharacter, noEntity, NOT_AUTHORITY, type CoreReason } from '../checks/refusals.ts'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import { runReactions } from '../events/reactions.ts'
import { attach } from '../storage/components.ts'
import { coreState } from '../world.ts'
import { controlledBy, controllerOf, ownerOf, walkOwners } from './lookups.ts'
import { onCharacterChanged } from './reactions.ts'

/** Whether `goal` can be reached from `start` by way of owners and controllers. */
function leadsTo(core: CoreState, start: number, goal: number): boolean {
  if (ownerOf(core, start) === 0 && controllerOf(core, start) === 0) return start === goal
  // A walk follows a character's owner, so its controller begins another. Iterating a set visits what is added meanwhile.
  const starts = new Set([start])
  const pickGoal = (eid: number): number => {
    starts.add(controllerOf(core, eid))
    return eid === goal ? eid : 0
  }
  for (const from of starts) if (walkOwners(core, from, pickGoal) !== 0) return true
  return false
}

/**
 * Gives a player or an AI its character, or with 0 none. A character has one controller, so its last one loses it.
 * An entity may be its own controller.
 */
export function setCharacter(
  world: World,
  controller: number,
  character: number,
): Result<object, CoreReason | 'core.no-character' | 'core.circle'> {
  const core = coreState(world)
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, controller)) return noEntity(controller)
  if (character !== 0) {
    if (!exists(core, character)) return noEntity(character)
    if (core.players.characterStore.has[character] !== 1) return noCharacter(character)
    if (character !== controller && leadsTo(core, controller, character)) {
      return refuse('core.circle', `Entity ${controller} belongs to ${character}, so it cannot control it.`)
    }
  }
  core.queue.batch(() => {
    const last = controllerOf(core, character)
    if (last !== 0 && last !== controller) handOver(core, last, 0)
    handOver(core, controller, character)
  })
  return OK
}

function handOver(core: CoreState, controller: number, character: number): void {
  const previous = controlledBy(core, controller)
  attach(core.world, controller, core.players.Controller, { character })
  if (previous !== character) runReactions(core.world, onCharacterChanged, controller, previous)
}

/** Says whose a weapon, shot or pet is, or with 0 nobody's. It then has that owner's player and team. */
export function setOwner(world: World, eid: number, owner: number): Result<object, CoreReason | 'core.circle'> {
  const core = coreState(world)
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, eid)) return noEntity(eid)
  if (owner !== 0 && !exists(core, owner)) return noEntity(owner)
  if (leadsTo(core, owner, eid)) return refuse('core.circle', `Entity ${owner} belongs to ${eid}, so it cannot own it.`)
  attach(world, eid, core.players.Owned, { owner })
  return OK
}

/** An entity's direct owner, or 0. */
export function getOwner(world: World, eid: number): number {
  return ownerOf(coreState(world), eid)
}
