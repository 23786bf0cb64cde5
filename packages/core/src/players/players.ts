import type { World } from 'bitecs'
import { checkOptions, checkValue, is } from '../checks/checks.ts'
import { show } from '../checks/values.ts'
import { sortBySerial } from '../determinism/serials.ts'
import { checkEntity } from '../entities/existence.ts'
import { runReactions } from '../events/reactions.ts'
import { notePlacement } from '../space/positions.ts'
import { attach } from '../storage/components.ts'
import { storeOf } from '../storage/store.ts'
import { coreState } from '../world.ts'
import { playerOf } from './lookups.ts'
import { onPlayerAdded } from './reactions.ts'

/** The options of `addPlayer`. */
export interface PlayerOptions {
  /** Names this player across deaths, connections and saves, such as an account's id. Unique in the world. */
  id: string
}

/** Makes an entity a player. Returns `eid`. */
export function addPlayer(world: World, eid: number, options: PlayerOptions): number {
  const core = coreState(world)
  const { players } = core
  checkEntity(core, 'addPlayer', eid)
  checkOptions('addPlayer', options, { id: is.required(is.name) })
  if (players.playerStore.has[eid] === 1) throw new Error(`addPlayer: entity ${eid} is a player already`)
  if (findPlayer(world, options.id) !== 0) throw new Error(`addPlayer: another player has the id ${show(options.id)}`)
  core.queue.batch(() => {
    attach(world, eid, players.Player, options)
    if (!core.setUp.isOver) core.setUp.add(eid)
    runReactions(world, onPlayerAdded, eid)
  })
  return eid
}

/** The player behind an entity: itself, its controller, or the player at the end of its owners. 0 for none. */
export function getPlayer(world: World, eid: number): number {
  return playerOf(coreState(world), eid)
}

/** The id of the player behind an entity, or `''`. */
export function getPlayerId(world: World, eid: number): string {
  const core = coreState(world)
  const player = playerOf(core, eid)
  return player === 0 ? '' : core.tags.names[core.players.Player.id[player]]
}

/** The player with this id, or 0. */
export function findPlayer(world: World, id: string): number {
  return coreState(world).players.byPlayerId.find(id)
}

/** All players, oldest first, as a new array. */
export function getPlayers(world: World): number[] {
  const core = coreState(world)
  return sortBySerial(core, core.players.all.toArray())
}

/** Says which player sits at this machine; 0 for none. */
export function setLocalPlayer(world: World, player: number): void {
  const { players } = coreState(world)
  if (player !== 0 && players.playerStore.has[player] !== 1)
    throw new Error(`setLocalPlayer: entity ${show(player)} is no player`)
  players.local = player
}

/** The player that sits at this machine, or 0. */
export function getLocalPlayer(world: World): number {
  const { players } = coreState(world)
  return players.playerStore.has[players.local] === 1 ? players.local : 0
}

/** Names an entity across saves and machines. Throws if another entity has the name. */
export function setStableId(world: World, eid: number, id: string): void {
  const core = coreState(world)
  checkEntity(core, 'setStableId', eid)
  checkValue('setStableId', 'id', id, is.name)
  const holder = findByStableId(world, id)
  if (holder !== 0 && holder !== eid) throw new Error(`setStableId: entity ${holder} has the id ${show(id)} already`)
  // The level would bring a second entity under the old name. A name that is in use again is never saved as retired.
  const former = getStableId(world, eid)
  if (former !== '' && core.setUp.isOver) core.saves.retired.add(former)
  core.queue.batch(() => {
    attach(world, eid, core.players.StableId, { id })
    if (!core.setUp.isOver) core.setUp.add(eid)
    notePlacement(core, eid)
  })
}

/** An entity's stable id, or `''`. */
export function getStableId(world: World, eid: number): string {
  const { StableId } = coreState(world).players
  return storeOf(StableId).has[eid] === 1 ? StableId.id[eid] : ''
}

/** The entity with this stable id, or 0. */
export function findByStableId(world: World, id: string): number {
  return coreState(world).players.byStableId.find(id)
}
