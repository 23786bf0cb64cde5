// What the server and every client share.

import { addEntity, createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import { addLoot, defineLoot, installEconomy } from 'bitplay/economy'
import { defineWeapon, installWeapons } from 'bitplay/weapons'
import { installRaids, type Raids } from './raids.ts'

const AXIS = play.f32(0, { min: -1, max: 1 })
export const Move = play.defineInput('game.move', { x: AXIS, z: AXIS }, { rate: 20 })
const SPEED = 5

export interface Game extends Raids {
  readonly world: World
}

export function createGame(core: play.CoreOptions): Game {
  const world = createWorld()
  play.installGameplay(world, { core, deathBags: { publicAfter: 0 } })
  play.installDowned(world)
  installWeapons(world)
  installEconomy(world)
  const raids = installRaids(world)
  defineItems(world)
  for (const z of [0, 1]) play.addStart(world, addEntity(world), { id: `start-${z}`, position: [0, 0, z] })
  addCrate(world)
  addGuard(world)
  // Without `inPlay: true`, which would stop the downed too.
  play.registerInput(world, Move, (player, keys, dt) => walk(world, player, keys, dt))
  play.predictRequests(world)
  return { world, ...raids }
}

/** Makes a raider with its first kit and an empty stash, on the server. */
export function join({ world, addStash }: Game, id: string): number {
  const { player, character } = play.createPlayer(world, { id, team: 'team.raiders' })
  play.addInventory(world, character, { grid: [4, 3] })
  play.addEquipment(world, character, { slots: { gun: ['rifle'], back: ['backpack'] }, carried: true })
  play.giveItem(world, player, 'rifle')
  play.giveItem(world, player, 'backpack')
  play.giveItem(world, player, 'ammo', 12)
  addStash(player)
  play.spawn(world, player)
  return player
}

function defineItems(world: World): void {
  play.defineItem(world, 'ammo', { maxStack: 30 })
  play.defineItem(world, 'gold', { maxStack: 50 })
  play.defineItem(world, 'badge')
  play.defineItem(world, 'rifle', { size: [3, 1] })
  play.defineItem(world, 'pouch', { holds: { slots: 2, acceptsOnly: ['gold'] } })
  play.defineItem(world, 'backpack', { size: [2, 2], holds: { grid: [4, 3] } })
  defineWeapon(world, 'rifle', { damage: 50, interval: 0.2, magazine: 5, ammo: 'ammo', reloadTime: 1 })
  defineLoot(world, 'crate', { allOf: [{ item: 'gold', count: [20, 40] }, { item: 'pouch' }] })
}

function addCrate(world: World): void {
  const crate = play.addInventory(world, addEntity(world), { grid: [3, 2] })
  play.setStableId(world, crate, 'crate')
  play.addInteractable(world, crate, { text: 'Search', position: [2, 0, 0] })
  addLoot(world, crate, { table: 'crate', on: 'interact' })
  const isCrate = (_player: number, holder: number): true | undefined => holder === crate || undefined
  play.addInventoryAccess(world, { maySee: isCrate, mayChange: isCrate })
}

function addGuard(world: World): void {
  const guard = play.addHealth(world, play.addCharacter(world, addEntity(world), { position: [10, 0, 0] }))
  play.setStableId(world, guard, 'guard')
  play.addTeam(world, guard, { team: 'team.guards' })
  play.addInventory(world, guard, { slots: 2 })
  play.addDeathDrop(world, guard)
  // A client refuses these two, and gets from the server what it may see of them.
  play.giveItem(world, guard, 'rifle', 1, { traits: { loaded: 5 } })
  play.giveItem(world, guard, 'badge')
}

function walk(world: World, player: number, { x, z }: { x: number; z: number }, dt: number): void {
  const at = play.getPosition(world, player)
  if (!at || !play.isInPlay(world, player)) return
  const speed = play.isDowned(world, player) ? SPEED / 5 : SPEED
  const stride = (speed * dt) / Math.max(1, Math.sqrt(x * x + z * z))
  play.setPosition(world, player, [at[0] + x * stride, 0, at[2] + z * stride])
}
