import { getStableId } from '@bitplay/core'
import { addInteractable } from '@bitplay/interaction'
import { addInventory, addInventoryAccess } from '@bitplay/inventory'
import type { World } from 'bitecs'
import type { LevelExtras } from './extras.ts'
import type { LevelChest } from './level.ts'

export function addChest(world: World, eid: number, chest: LevelChest, { addLoot }: LevelExtras): void {
  const { position, loot, slots = 12, text = 'Open' } = chest
  addInventory(world, eid, { slots })
  addInteractable(world, eid, { text, position })
  if (loot !== undefined) addLoot!(world, eid, { table: loot, on: 'interact' })
}

/**
 * Gives all players rights to these chests, and returns what undoes that. It goes by stable id, since loading makes a
 * removed chest anew.
 */
export function openChests(world: World, stableIds: readonly string[]): () => void {
  const chests = new Set<string | undefined>(stableIds)
  const isChest = (_player: number, holder: number): true | undefined =>
    chests.has(getStableId(world, holder)) || undefined
  return addInventoryAccess(world, { maySee: isChest, mayChange: isChest })
}
