import {
  defineItem,
  equipItem,
  getEquipment,
  getStacks,
  InventoryChanged,
  on,
  type ItemOptions,
} from '@bitplay/gameplay'
import type { Level } from '@bitplay/levels'
import type { World } from 'bitecs'

export const GOLD = 'gold'
export const GRENADE = 'grenade'
export const RIFLE = 'rifle'
export const RATION = 'food.ration'
/** What the `grant` cheat gives, and the arena's own locks ask for. */
const KEY = 'key.example'
const VEST = 'armour.vest'

const ITEMS = new Map<string, ItemOptions>([
  [GOLD, { name: 'Gold', maxStack: 999 }],
  [GRENADE, { name: 'Grenade', maxStack: 20 }],
  [KEY, { name: 'Key', maxStack: 20 }],
  [RATION, { name: 'Ration', maxStack: 20 }],
  [RIFLE, { name: 'Rifle' }],
  [VEST, { name: 'Vest', stats: { armour: 2, 'resist.damage.blast': 0.5 } }],
])

/** Defines the arena's own items, and whatever else the map leaves lying about. Whoever gets a vest puts it on. */
export function installItems(world: World, level: Level): void {
  const items = new Set([...ITEMS.keys(), ...level.pickups.map(({ item }) => item)])
  for (const item of items) defineItem(world, item, ITEMS.get(item) ?? { maxStack: 20 })

  on(world, InventoryChanged, ({ holder }) => {
    const vest = getStacks(world, holder).find(({ item }) => item === VEST)
    if (vest && getEquipment(world, holder).length === 0) equipItem(world, holder, vest.id)
  })
}
