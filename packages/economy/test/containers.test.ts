import * as play from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { expect, test } from 'vitest'
import * as economy from '../src/index.ts'
import { acceptTrade, cancelCraft, craft, getTrade, offerStack } from '../src/index.ts'
import { carried, createGame, ITEMS, join, must, reasonOf, reload, stackOf } from './game.ts'

const items = { ...ITEMS, pack: { holds: { slots: 2 } }, pike: { size: [1, 2] as [number, number] } }

const contentsOf = (world: World, who: number) => play.getStacks(world, who).find(({ contents }) => contents)!.contents!

/** `b` wears a sword, and has a pack that holds gems and a pack of ore. */
function createCamp(slots = 4) {
  const world = createGame({ items })
  const [a, b] = [join(world, 'a', slots), join(world, 'b', slots, { sword: 1 })]
  const sword = stackOf(world, b, 'sword')
  play.addEquipment(world, play.getCharacter(world, b), { slots: { hand: ['weapon'] }, carried: true })
  must(play.equipItem(world, b, sword))
  must(play.giveItem(world, b, 'pack'))
  const outer = contentsOf(world, b)
  for (const item of ['gem', 'pack']) must(play.giveItem(world, outer, item))
  const inner = contentsOf(world, outer)
  must(play.giveItem(world, inner, 'ore', 5, { traits: { pure: true } }))
  const stacks = { sword, pack: stackOf(world, b, 'pack'), ore: stackOf(world, inner, 'ore') }
  return { world, a, b, outer, inner, ...stacks }
}

function createOffer() {
  const camp = createCamp()
  const { world, a, b, sword, pack } = camp
  must(economy.openTrade(world, a, b))
  for (const stack of [sword, pack]) must(offerStack(world, b, stack))
  must(acceptTrade(world, a))
  return camp
}

test.each(['b', 'a'])('a worn item, and a pack with all that it shows, change hands when %s accepts last', (last) => {
  const { world, a, b, pack } = createOffer()
  expect(getTrade(world, a)!.theirs.offer).toMatchObject([
    { item: 'sword' },
    { item: 'pack', contents: [{ item: 'gem' }, { item: 'pack', contents: [{ item: 'ore', count: 5 }] }] },
  ])
  if (last === 'a') for (const change of [economy.withdrawStack, offerStack]) must(change(world, b, pack))
  must(acceptTrade(world, b))
  if (last === 'a') must(acceptTrade(world, a))
  play.step(world, 0)
  expect([carried(world, a), play.countItems(world, a, 'ore')]).toEqual([{ sword: 1, pack: 1 }, 5])
  expect([carried(world, b), play.getEquipment(world, b)]).toEqual([{}, []])
})

test.each<[string, (camp: ReturnType<typeof createCamp>) => play.Result]>([
  ['a worn item wears down', ({ world, b, sword }) => play.setStackTraits(world, b, sword, { edge: 1 })],
  ['an item deep in a pack goes bad', ({ world, b, ore }) => play.setStackTraits(world, b, ore, {})],
  ['a pack loses an item', ({ world, b, ore }) => play.removeStack(world, b, ore, 1)],
  ['a pack is emptied into the pockets', ({ world, b, ore }) => play.moveStack(world, b, ore, b)],
  ['a pack gains an item', ({ world, inner }) => play.giveItem(world, inner, 'anvil')],
])('no acceptance stands when %s', (_, change) => {
  const camp = createOffer()
  const { revision } = getTrade(camp.world, camp.a)!
  must(change(camp))
  expect(getTrade(camp.world, camp.a)!.mine.accepted).toBe(false)
  expect(reasonOf(acceptTrade(camp.world, camp.a, revision))).toBe('economy.offer-changed')
})

test('an acceptance of a pack outlasts a save, and a move to another of its slots', () => {
  const { world, a, b, inner, ore } = createOffer()
  must(play.moveStack(world, b, ore, inner, { slot: 1 }))
  expect(getTrade(world, a)!.mine.accepted).toBe(true)
  const loaded = reload(world, createGame({ items }))
  expect(must(acceptTrade(loaded, play.findPlayer(loaded, 'b'))).completed).toBe(true)
})

test('a stack in a pack is offered by itself or with the pack, never twice', () => {
  const { world, a, b, pack, ore } = createCamp()
  must(economy.openTrade(world, a, b))
  const offered = () => getTrade(world, b)!.mine.offer.map(({ item }) => item)
  must(offerStack(world, b, ore))
  expect(offered()).toEqual(['ore'])
  must(offerStack(world, b, pack))
  expect([offered(), reasonOf(offerStack(world, b, ore))]).toEqual([['pack'], 'inventory.no-stack'])
})

test('two full grids swap what has the same shape', () => {
  const world = createGame({ items })
  const players = ['a', 'b'].map((id) => join(world, id))
  for (const [mark, who] of players.entries()) {
    play.addInventory(world, play.getCharacter(world, who), { grid: mark === 0 ? [1, 2] : [2, 1] })
    must(play.giveItem(world, who, 'pike', 1, { traits: { mark } }))
  }
  must(economy.openTrade(world, players[0], players[1]))
  for (const who of players) must(offerStack(world, who, stackOf(world, who, 'pike')))
  for (const who of players) must(acceptTrade(world, who))
  expect(players.map((who) => play.getStacks(world, who)[0].traits.mark)).toEqual([1, 0])
})

test('a cancel gives back what the costs took from packs and from the hand', () => {
  const { world, b } = createCamp()
  const costs = [play.itemCost('ore', 2), play.itemCost('weapon')]
  economy.defineRecipe(world, 'reforge', { costs, rewards: [], seconds: 1 })
  must(craft(world, b, 'reforge'))
  must(cancelCraft(world, b))
  expect(play.getStacks(world, b).slice(1)).toMatchObject([
    { item: 'ore', count: 2, traits: { pure: true } },
    { item: 'sword' },
  ])
  expect(play.countItems(world, b, 'ore')).toBe(5)
})

test('a held craft is handed over when a pack gets lighter', () => {
  const { world, b, inner } = createCamp()
  must(play.giveItem(world, inner, 'anvil'))
  must(play.resizeInventory(world, b, { maxWeight: 60 }))
  economy.defineRecipe(world, 'anvil', { costs: [], rewards: [play.itemReward('anvil')], seconds: 0 })
  must(craft(world, b, 'anvil'))
  expect(carried(world, b)).toEqual({ pack: 1 })
  must(play.removeItem(world, inner, 'anvil'))
  expect(carried(world, b)).toEqual({ pack: 1, anvil: 1 })
})

test('loot for a full pack falls at the feet of its carrier, and several packs can be taken up', () => {
  const { world, a, b, outer } = createCamp()
  play.setPosition(world, b, [1, 0, 0])
  economy.defineLoot(world, 'packs', { item: 'pack', count: 2 })
  const { dropped } = must(economy.rollLoot(world, 'packs', outer))
  expect(play.getPosition(world, dropped[0].pickup)).toEqual([1, 0, 0])
  for (const { pickup } of dropped) must(play.interact(world, a, pickup))
  expect(carried(world, a)).toEqual({ pack: 2 })
})

test('a rule that reads the owner of an escrow binds an item, which a cancel still gives back', () => {
  const { world, a, b, sword } = createCamp()
  const { Escrow } = economy.economyOf(world)
  const playerOf = (eid: number) => (play.has(world, eid, Escrow) ? Escrow.owner[eid] : play.getPlayer(world, eid))
  play.addPlacementRule(world, ({ from, holder }) => from === 0 || playerOf(from) === playerOf(holder))
  must(economy.openTrade(world, a, b))
  must(offerStack(world, b, sword))
  must(acceptTrade(world, a))
  expect(reasonOf(acceptTrade(world, b))).toBe('inventory.vetoed')
  economy.defineRecipe(world, 'melt', { costs: [play.itemCost('sword')], rewards: [], seconds: 1 })
  must(craft(world, b, 'melt'))
  must(cancelCraft(world, b))
  expect(carried(world, b)).toEqual({ pack: 1, sword: 1 })
})
