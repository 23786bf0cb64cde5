import * as bp from '@bitplay/gameplay'
import { installMatch, TEAM_DEATHMATCH } from '@bitplay/match'
import { defineWeapon, installWeapons, wield } from '@bitplay/weapons'
import { addEntity, type World } from 'bitecs'

/** What every machine of a stocked game sets up. */
export function installStock(world: World): void {
  installWeapons(world)
  bp.installDowned(world)
  installMatch(world, TEAM_DEATHMATCH)
  bp.defineItem(world, 'ammo.rifle', { name: 'Rifle rounds', maxStack: 60, weight: 0.02 })
  bp.defineItem(world, 'bread', { name: 'Bread', maxStack: 10, weight: 0.2 })
  bp.defineItem(world, 'weapon.rifle', { name: 'Hunting rifle', size: [3, 1], weight: 4 })
  bp.defineItem(world, 'armour.vest', { name: 'Plate vest', size: [2, 2], weight: 5 })
  bp.defineItem(world, 'pack', { name: 'Satchel', size: [1, 2], weight: 1, holds: { slots: 4 } })
  bp.defineItem(world, 'anvil', { name: '<b>Anvil</b>', weight: 90 })
  defineWeapon(world, 'weapon.rifle', { damage: 30, interval: 0.5, magazine: 8, ammo: 'ammo', reloadTime: 2 })
  const isOpen = (_: number, holder: number) => bp.getPlayer(world, holder) === 0 || undefined
  bp.addInventoryAccess(world, { maySee: isOpen, mayChange: isOpen })
}

/** Fills a player's grid of 6 by 4, and returns a chest beside it. */
export function handOutStock(world: World, player: number): number {
  const body = bp.getCharacter(world, player)
  bp.detach(world, body, bp.inventoryOf(world).Inventory)
  bp.addInventory(world, body, { grid: [6, 4], maxWeight: 30 })
  bp.addEquipment(world, body, { slots: { head: ['helmet'], body: ['armour'], 'main-hand': ['weapon'] } })
  bp.giveItem(world, player, 'weapon.rifle', 1, { slot: 0, traits: { loaded: 5 } })
  bp.giveItem(world, player, 'ammo.rifle', 40, { slot: 3 })
  bp.giveItem(world, player, 'pack', 1, { slot: 5 })
  bp.giveItem(world, player, 'armour.vest', 1, { slot: 12 })
  wield(world, player, bp.getStacks(world, player)[0].id)
  const chest = bp.addInventory(world, addEntity(world), { slots: 10 })
  bp.addInteractable(world, chest, { text: 'Open', position: [0, 0, 1] })
  bp.giveItem(world, chest, 'bread', 7)
  bp.giveItem(world, chest, 'anvil')
  return chest
}
