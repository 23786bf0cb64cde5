import { CraftFinished, LootRolled } from '@bitplay/economy'
import { engineOf } from '@bitplay/core/engine'
import { isDestroyed } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { Reloaded } from '@bitplay/weapons'
import { getAllEntities, type World } from 'bitecs'
import { AMMO } from './actions/weapons.ts'
import { PRODUCTS } from './economy.ts'

export const ITEMS: Record<string, play.ItemOptions> = {
  gold: { maxStack: 20, weight: 0.1 },
  ore: { maxStack: 3, weight: 1 },
  key: { maxStack: 5 },
  rod: { size: [2, 1], tags: ['armour'] },
  pack: { size: [2, 2], weight: 0.5, holds: { grid: [3, 2], maxWeight: 6 } },
  vest: { weight: 2, tags: ['armour'], stats: { armour: 3, 'resist.damage.fire': 0.5, maxHealth: { multiply: 1.2 } } },
}
export const ITEM_NAMES = Object.keys(ITEMS)

/** What this very entity carries, wears or is. The mine grows back, and so holds nothing: it makes items when taken. */
export function itemsOn(world: World, eid: number): { item: string; count: number }[] {
  const { Inventory, Equipment, Pickup } = play.inventoryOf(world)
  const carried = play.has(world, eid, Inventory) ? play.getStacks(world, eid) : []
  const worn = play.has(world, eid, Equipment) ? play.getEquipment(world, eid) : []
  const pickup = play.has(world, eid, Pickup) ? play.read(world, eid, Pickup) : undefined
  const lying = pickup && play.getStableId(world, eid) !== 'mine' ? [{ item: pickup.item, count: pickup.left }] : []
  return [...carried, ...worn.map(({ item }) => ({ item, count: 1 })), ...lying]
}

/** The same for the containers in an entity, at any depth, which go when it does. */
export function itemsInside(world: World, eid: number): { item: string; count: number }[] {
  return engineOf(world)
    .childrenOf(eid)
    .flatMap((child) => [...itemsOn(world, child), ...itemsInside(world, child)])
}

/** Without the destroyed, and their parts at any depth, which go only with the next action. */
export function listStaying(world: World): number[] {
  const withParts = (eid: number): number[] => [eid, ...engineOf(world).childrenOf(eid).flatMap(withParts)]
  const all = getAllEntities(world)
  const going = new Set(all.filter((eid) => isDestroyed(world, eid)).flatMap(withParts))
  return all.filter((eid) => !going.has(eid))
}

/** Which items should exist and who should be dead. It is declared state, so it is rolled back and saved with the rest. */
export class Books {
  readonly Ledger
  readonly Mourned
  /** What the listeners heard that cannot be. */
  readonly faults: string[] = []

  constructor(private readonly world: World) {
    const counts = Object.fromEntries(ITEM_NAMES.map((item) => [item, play.f64()]))
    this.Ledger = play.createResource(world, 'books.ledger', counts)
    this.Mourned = play.createComponent(world, 'books.mourned', { at: play.f64() })
    this.followItems()
    this.followEconomy()
    this.followLives()
  }

  enter(item: string, count: number): void {
    if (!ITEM_NAMES.includes(item)) return
    play.writeResource(this.world, this.Ledger, { [item]: play.readResource(this.world, this.Ledger)[item] + count })
  }

  writeOff(stacks: readonly { item: string; count: number }[]): void {
    for (const { item, count } of stacks) this.enter(item, -count)
  }

  private followItems(): void {
    const { world } = this
    play.on(world, play.BagExpired, ({ bag, stacks }) => this.writeOff([...stacks, ...itemsInside(world, bag)]))
    play.on(world, play.PickupTaken, ({ pickup, item, count }) => {
      if (play.getStableId(world, pickup) === 'mine') this.enter(item, count)
    })
    play.on(world, Reloaded, ({ rounds }) => this.enter(AMMO, -rounds))
    play.on(world, play.LockChanged, ({ target, action, by }) => {
      if (action === 'unlock' && by !== 0 && play.getStableId(world, target) === 'vault') this.enter('key', -1)
    })
    play.on(world, play.Interacted, ({ target }) => {
      if (play.getStableId(world, target) !== 'shop') return
      this.enter('gold', -2)
      this.enter('key', 1)
    })
  }

  private followEconomy(): void {
    const { world } = this
    play.on(world, LootRolled, ({ given, dropped }) => {
      for (const { item, count } of [...given, ...dropped]) this.enter(item, count)
    })
    play.on(world, CraftFinished, ({ recipe, materials }) => {
      this.writeOff([...itemsOn(world, materials), ...itemsInside(world, materials)])
      this.enter(PRODUCTS[recipe as keyof typeof PRODUCTS], 1)
    })
  }

  private followLives(): void {
    const { world, Mourned, faults } = this
    play.on(world, play.Died, ({ victim }) => {
      if (play.has(world, victim, Mourned)) faults.push(`entity ${victim} died twice in one life`)
      else if (victim !== 0) play.attach(world, victim, Mourned, { at: play.getTime(world) })
    })
    play.on(world, play.Revived, ({ target }) => {
      if (play.has(world, target, Mourned)) play.detach(world, target, Mourned)
      else if (target !== 0) faults.push(`entity ${target} was revived without a death`)
    })
  }
}
