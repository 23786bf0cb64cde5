import { handleOf } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { hashWorld } from '@bitplay/save'
import { addEntity, createWorld, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { addLoot, checkRollLoot, defineLoot, installEconomy, lootReward, LootRolled, rollLoot } from '../src/index.ts'
import { addThing, carried, createGame, join, must, reasonOf, record, reload } from './game.ts'

function lying(world: World) {
  const { Pickup } = play.inventoryOf(world)
  return handleOf(world, Pickup)
    .list()
    .map((eid) => [play.read(world, eid, Pickup).item, Pickup.left[eid], play.getPosition(world, eid)])
}

function createCave(seed = 1) {
  const world = createGame({ core: { seed } })
  defineLoot(world, 'purse', { item: 'coin', count: [1, 1000] })
  const chest = play.addInventory(world, addThing(world, 'chest'), { slots: 4 })
  addLoot(world, chest, { table: 'purse', on: 'interact' })
  return { world, chest, player: join(world, 'a') }
}

test('loot that does not fit falls at the feet, with its traits', () => {
  const world = createGame()
  const player = join(world, 'a', 1)
  const heard = record(world, LootRolled)
  const traits = { pure: true }
  defineLoot(world, 'vein', { item: 'ore', count: 7, rolls: 2, traits })
  const { given, dropped, lost } = must(rollLoot(world, 'vein', player))
  expect([given, lost]).toEqual([[{ item: 'ore', count: 10, traits }], []])
  expect(lying(world)).toEqual([['ore', 4, [0, 0, 0]]])
  expect(play.read(world, dropped[0].pickup, play.inventoryOf(world).Pickup)).toMatchObject({
    traits,
    mode: 'interact',
  })
  expect(heard).toEqual([
    { table: 'vein', source: player, who: player, given, dropped: [{ item: 'ore', count: 4, traits }], lost },
  ])
})

test('loot that has neither room nor a place is reported as lost', () => {
  const world = createGame()
  defineLoot(world, 'rack', { item: 'sword', count: 3 })
  const box = play.addInventory(world, addEntity(world), { slots: 1 })
  expect(must(rollLoot(world, 'rack', box))).toMatchObject({ given: [{ count: 1 }], dropped: [], lost: [{ count: 2 }] })
})

test('a rollback takes back the items, the pickups and the random numbers', () => {
  const { world } = createCave()
  const full = join(world, 'b', 0)
  const before = hashWorld(world)
  play.dryRun(world, () => must(rollLoot(world, 'purse', full)))
  expect(hashWorld(world)).toBe(before)
})

test('a chest is rolled when it is first used, and never again, also across saves', () => {
  const { world, chest, player } = createCave()
  const unopened = createCave(2)
  reload(world, unopened.world)
  expect(carried(world, chest)).toEqual({})
  must(play.interact(world, player, chest))
  const { coin } = carried(world, chest)
  must(play.takeWhatFits(world, chest, player))
  must(play.interact(world, player, chest))
  expect(carried(world, chest)).toEqual({})

  const emptied = createCave(3)
  reload(world, emptied.world)
  for (const copy of [emptied, unopened]) must(play.interact(copy.world, copy.player, copy.chest))
  expect([carried(emptied.world, emptied.chest), carried(unopened.world, unopened.chest)]).toEqual([{}, { coin }])
})

test('a chest that set-up fills holds what the save says', () => {
  const build = (seed: number) => {
    const cave = createCave(seed)
    must(rollLoot(cave.world, 'purse', cave.chest))
    return cave
  }
  const [played, fresh] = [build(1), build(2)]
  must(play.takeWhatFits(played.world, played.chest, played.player))
  expect(carried(reload(played.world, fresh.world), fresh.chest)).toEqual({})
})

test('checks and prompts roll nothing, not even to take it back', () => {
  const { world, chest, player } = createCave()
  const shrine = play.addInteractable(world, addEntity(world), {
    text: 'Pray',
    position: [0, 0, 1],
    rewards: [lootReward('purse')],
  })
  const changes: number[] = []
  play.onInventoryChanged(world, (holder) => changes.push(holder))
  const before = hashWorld(world)
  expect([chest, shrine].map((target) => play.getPrompt(world, player, target).available)).toEqual([true, true])
  expect(play.checkExchange(world, player, { rewards: [lootReward('purse')] })).toEqual({ ok: true })
  expect(checkRollLoot(world, 'purse', player)).toEqual({ ok: true })
  expect([changes, hashWorld(world)]).toEqual([[], before])

  const seen: number[] = []
  play.on(world, play.Interacted, () => seen.push(play.countItems(world, player, 'coin')))
  must(play.interact(world, player, shrine))
  expect(seen[0]).toBeGreaterThan(0)
})

test('whether an exchange goes through does not depend on its loot, and a refused one rolls none', () => {
  const { world } = createCave()
  const player = join(world, 'b', 1)
  const exchange = { rewards: [lootReward('purse'), play.itemReward('sword')] }
  must(play.runExchange(world, player, exchange))
  expect(carried(world, player)).toEqual({ sword: 1 })
  expect(reasonOf(play.runExchange(world, player, exchange))).toBe('inventory.no-room')
  expect(lying(world)).toHaveLength(1)
  expect(reasonOf(play.runExchange(world, player, { rewards: [lootReward('nope')] }))).toBe('economy.unknown-loot')
})

test('each death drops loot where it happened, by conditions on the killer', () => {
  const world = createGame()
  const hunter = join(world, 'a', 4, { sword: 1 })
  defineLoot(world, 'wolf', { allOf: [{ item: 'ore' }, { item: 'gem', conditions: [play.hasItem('weapon')] }] })
  const wolf = play.addHealth(world, play.addCharacter(world, addEntity(world), { position: [5, 0, 0] }))
  addLoot(world, play.addInventory(world, wolf, { slots: 4 }), { table: 'wolf', on: 'death' })
  play.applyDamage(world, wolf, { amount: 1000, source: hunter })
  must(play.revive(world, wolf))
  play.batch(world, () => [play.kill(world, wolf), play.setPosition(world, wolf, [9, 0, 9])])
  expect(lying(world)).toEqual(['ore', 'gem', 'ore'].map((item) => [item, 1, [5, 0, 0]]))
})

test('a crate that its death destroys drops its loot in a world without respawns', () => {
  const world = createWorld()
  for (const install of [play.installCore, play.installInteraction, play.installInventory]) install(world)
  installEconomy(world, { pickupMode: 'touch' })
  play.installCombat(world)
  play.defineItem(world, 'ore')
  defineLoot(world, 'crate', { item: 'ore' })
  const crate = addLoot(world, play.addHealth(world, addEntity(world)), { table: 'crate', on: 'death' })
  play.setPosition(world, crate, [2, 0, 0])
  play.onDeath(world, (victim) => play.destroy(world, victim))
  play.kill(world, crate)
  expect(lying(world)).toEqual([['ore', 1, [2, 0, 0]]])
})

test('addLoot throws for a table that is not defined', () => {
  const { world, chest } = createCave()
  expect(() => addLoot(world, chest, { table: 'nope', on: 'death' })).toThrow('addLoot: No loot table "nope"')
})
