import type { Position, Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import * as serials from '../determinism/serials.ts'
import { isDoomed } from '../entities/destroy.ts'
import * as existence from '../entities/existence.ts'
import * as lookups from '../players/lookups.ts'
import * as positions from '../space/positions.ts'
import { coreState } from '../world.ts'

/** Whether an entity is in this world. False from the moment that its removal begins, and for anything but a number. */
export function exists(world: World, eid: number): boolean {
  return existence.exists(coreState(world), eid)
}

/** Throws, for the set-up function named `call`, unless the entity exists. */
export function checkEntity(world: World, call: string, eid: number): void {
  existence.checkEntity(coreState(world), call, eid)
}

/** Whether `destroy` was called for an entity that is still there. Put nothing into it: that would be lost. */
export function isDestroyed(world: World, eid: number): boolean {
  return isDoomed(coreState(world), eid)
}

/** A number that changes when an entity comes or goes. Keep it beside an id, to tell later that the id was reused. */
export function getEpoch(world: World, eid: number): number {
  const { epochs } = coreState(world)
  return eid < epochs.length ? epochs[eid] : 0
}

/** Sorts entities in place, oldest first, which is the same order on every machine. */
export function sortBySerial(world: World, entities: number[]): number[] {
  return serials.sortBySerial(coreState(world), entities)
}

/** Whether `who` has a character and that one is out of play. Something without a character never is. */
export function isOutOfPlay(world: World, who: number): boolean {
  return lookups.isOutOfPlay(coreState(world), who)
}

/** The character of a controller, or else the controller of a character. 0 for none. */
export function getPartner(world: World, eid: number): number {
  return lookups.partnerOf(coreState(world), eid)
}

/**
 * Asks `pick` about `eid` and then each of its owners, and returns its first answer that is not 0, or else 0. From an
 * entity without an owner the walk goes on to the controller.
 */
export function walkOwners(world: World, eid: number, pick: (eid: number) => number): number {
  return lookups.walkOwners(coreState(world), eid, pick)
}

/** Fills `out` with this very entity's position, not its character's, and allocates nothing. False if it is nowhere. */
export function readPosition(world: World, eid: number, out: Vec3): boolean {
  return positions.readPosition(coreState(world), eid, out)
}

/** `setPosition` without its checks, for this very entity and not its character. */
export function writePosition(world: World, eid: number, position: Position, yaw?: number): void {
  positions.movePosition(coreState(world), eid, position, yaw)
}

/** Gives a thing that your plugin places a `Transform`, even where the host keeps its own positions, or moves it. */
export function setTransform(world: World, eid: number, position: Position, yaw?: number): void {
  positions.place(coreState(world), eid, position, yaw)
}
