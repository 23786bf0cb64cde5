import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, type World } from 'bitecs'
import { exportPlayer, importPlayer, type ImportOutcome } from '../../src/index.ts'
import { declareGame, type Game } from '../core-worlds.ts'

/** A game with every package, whose clock stands at `time`. */
export function gameAt(time: number, options: play.GameplayOptions = {}): Game {
  const world = createWorld()
  play.installGameplay(world, { ...options, core: { seed: time, debug: true, ...options.core } })
  play.defineItem(world, 'gold', { maxStack: 10 })
  play.defineItem(world, 'vest', { tags: ['armour'], stats: { armour: 5 } })
  const game = declareGame(world)
  play.step(world, time)
  return game
}

export function join(world: World, id = 'ann'): { player: number; character: number } {
  const joined = play.createPlayer(world, { id })
  play.setPosition(world, joined.player, [1, 0, 2])
  return joined
}

/** A new entity that belongs to `owner`. */
export function ownedBy(world: World, owner: number, stableId?: string): number {
  const eid = addEntity(world)
  play.setOwner(world, eid, owner)
  if (stableId) play.setStableId(world, eid, stableId)
  return eid
}

export function arrive(world: World, bytes: Uint8Array): ImportOutcome {
  const result = importPlayer(world, bytes)
  if (!result.ok) throw new Error(result.message)
  return result
}

/** Takes a player out of one world and into another. Returns its entity there. */
export function move(from: World, to: World, id = 'ann'): number {
  const player = play.findPlayer(from, id)
  const bytes = exportPlayer(from, player)
  play.removePlayer(from, player)
  return arrive(to, bytes).player
}
