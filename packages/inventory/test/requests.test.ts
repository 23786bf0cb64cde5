import {
  addCharacter,
  addPlayer,
  columnPositions,
  getPosition,
  setCharacter,
  setInPlay,
  setPosition,
  step,
  type CoreOptions,
} from '@bitplay/core'
import { addInteractable, addTrigger, interact } from '@bitplay/interaction'
import { addEntity, query, type World } from 'bitecs'
import { expect, test } from 'vitest'
import * as api from '../src/index.ts'
import { addChest, createGame, idAt, listed, reasonOf } from './world.ts'

function join(world: World, id: string): number {
  const player = addPlayer(world, addEntity(world), { id })
  const body = addCharacter(world, addChest(world), { position: [0, 0, 0] })
  setCharacter(world, player, api.addEquipment(world, addTrigger(world, body), { slots: { finger: ['ring'] } }))
  return player
}

function createScene(core?: CoreOptions): { world: World; player: number; chest: number; gold: number } {
  const world = createGame(core)
  const chest = addInteractable(world, addChest(world), { text: 'Open', position: [1, 0, 0] })
  api.giveItem(world, chest, 'gold', 10)
  return { world, player: join(world, 'a'), chest, gold: idAt(world, chest, 0) }
}

test("by default no request touches another's inventory, from either side", async () => {
  const { world, player, chest, gold } = createScene()
  api.giveItem(world, player, 'ore', 5)
  const ore = idAt(world, player, 0)
  const results = await Promise.all([
    api.requestMoveStack(world, player, chest, gold, player),
    api.requestMoveStack(world, player, player, ore, join(world, 'b')),
    api.requestSplitStack(world, player, player, ore, 1, { to: chest }),
    api.requestMergeStacks(world, player, player, ore, chest, gold),
    api.requestSwapStacks(world, player, player, ore, chest, gold),
    api.requestSplitStack(world, player, chest, gold, 1, { to: player }),
    api.requestMergeStacks(world, player, chest, gold, player, ore),
    api.requestSwapStacks(world, player, chest, gold, player, ore),
    api.requestSortInventory(world, player, chest),
  ])
  expect(results.map(reasonOf)).toEqual(Array(9).fill('inventory.no-access'))
  expect(api.maySeeInventory(world, player, chest)).toBe(false)
})

test('an open chest is checked anew for range, life, rights and the stack at each request', async () => {
  const { world, player, chest, gold } = createScene()
  const isChest = (_player: number, holder: number): true | undefined => holder === chest || undefined
  const close = api.addInventoryAccess(world, { maySee: isChest, mayChange: isChest })
  const take = async (count?: number): Promise<string> =>
    reasonOf(await api.requestMoveStack(world, player, chest, gold, player, { count }))
  expect(await take(1)).toBe('ok')
  expect(await take(0)).toBe('core.bad-argument')
  expect(await take(NaN)).toBe('core.bad-argument')
  setPosition(world, player, [100, 0, 0])
  expect(await take()).toBe('interaction.out-of-range')
  setInPlay(world, player, false)
  expect(await take()).toBe('core.out-of-play')
  expect(api.maySeeInventory(world, player, chest)).toBe(true)
  setInPlay(world, player, true)
  setPosition(world, player, [0, 0, 0])
  expect(await take()).toBe('ok')
  api.giveItem(world, chest, 'ring')
  expect(await take()).toBe('inventory.no-stack')
  close()
  expect(await take()).toBe('inventory.no-access')
  expect(listed(world, player)).toEqual(['0: 10 gold'])
})

test.each([
  [false, 'inventory.no-access'],
  [{ ok: false, reason: 'game.stunned', message: 'Stunned.' }, 'game.stunned'],
  [1, 'core.bad-answer'],
])("a hook that answers %j closes even a player's own inventory", async (answer, reason) => {
  const { world, player } = createScene()
  api.addInventoryAccess(world, { mayChange: () => answer as boolean })
  expect(reasonOf(await api.requestSortInventory(world, player, player))).toBe(reason)
})

test("a player splits, equips and drops by request, with the host's own positions", async () => {
  const Position = { x: [] as number[], y: [] as number[], z: [] as number[] }
  const { world, player } = createScene({ positions: columnPositions(Position) })
  setPosition(world, player, [7, 0, 2])
  api.giveItem(world, player, 'ring', 3, { traits: { gem: 'ruby' } })
  const rings = idAt(world, player, 0)
  expect(await api.requestSplitStack(world, player, player, rings, 1, { slot: 2 })).toEqual({ ok: true, slot: 2 })
  expect(await api.requestEquipItem(world, player, idAt(world, player, 2))).toEqual({ ok: true, slot: 'finger' })
  expect(reasonOf(await api.requestDropStack(world, player, rings, { position: [99, 0, 0] } as object))).toBe(
    'core.bad-argument',
  )
  expect(await api.requestDropStack(world, player, rings)).toEqual({ ok: true, pickup: expect.any(Number) as number })
  step(world, 1)
  const [pickup] = query(world, [api.inventoryOf(world).Pickup])
  expect(getPosition(world, pickup)).toEqual([7, 0, 2])
  expect(listed(world, player)).toEqual([])
  interact(world, player, pickup)
  await api.requestUnequipItem(world, player, 'finger')
  api.dropStack(world, player, idAt(world, player, 0), { count: 2, mode: 'touch' })
  step(world, 1)
  expect(api.getStacks(world, player)).toMatchObject([{ count: 3, traits: { gem: 'ruby' } }])
})

test('a client refuses every action on stacks and equipment', () => {
  const world = createGame({ authority: false })
  const who = addChest(world)
  const results = [
    api.moveStack(world, who, 1, who),
    api.splitStack(world, who, 1, 1),
    api.mergeStacks(world, who, 1, who, 2),
    api.swapStacks(world, who, 1, who, 2),
    api.sortInventory(world, who),
    api.resizeInventory(world, who, {}),
    api.setInventoryTraits(world, who, {}),
    api.equipItem(world, who, 1),
    api.unequipItem(world, who, 'hand'),
    api.dropStack(world, who, 1),
  ]
  expect(results.map(reasonOf)).toEqual(Array(10).fill('core.not-authority'))
})

test('a player who is out of play can neither equip, unequip nor drop', async () => {
  const { world, player } = createScene()
  api.giveItem(world, player, 'ring', 2)
  const rings = idAt(world, player, 0)
  api.equipItem(world, player, rings)
  setInPlay(world, player, false)
  const results = await Promise.all([
    api.requestEquipItem(world, player, rings),
    api.requestUnequipItem(world, player, 'finger'),
    api.requestDropStack(world, player, rings),
  ])
  expect(results.map(reasonOf)).toEqual(Array(3).fill('core.out-of-play'))
})
