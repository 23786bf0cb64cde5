import * as play from '@bitplay/gameplay'
import { hashWorld } from '@bitplay/save'
import { addEntity, getAllEntities, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import * as economy from '../src/index.ts'
import { acceptTrade, cancelTrade, getTrade, inviteToTrade, offerStack, openTrade } from '../src/index.ts'
import { carried, createGame, ITEMS, join, must, reasonOf, record, reload, stackOf } from './game.ts'

/** `a` offers its sword, and has accepted `b`'s ore. */
function createMarket(slots = 4, options: Parameters<typeof createGame>[0] = {}) {
  const world = createGame(options)
  const [a, b] = [join(world, 'a', slots, { sword: 1 }), join(world, 'b', slots, { ore: 8 })]
  const [sword, ore] = [stackOf(world, a, 'sword'), stackOf(world, b, 'ore')]
  must(openTrade(world, a, b))
  must(offerStack(world, a, sword))
  must(offerStack(world, b, ore))
  must(acceptTrade(world, a))
  return { world, a, b, sword, ore }
}

type Market = ReturnType<typeof createMarket>

const acceptances = (world: World, who: number) => {
  const { mine, theirs } = getTrade(world, who)!
  return [mine.accepted, theirs.accepted]
}

test('two full inventories swap one for one, once both have accepted', () => {
  const { world, a, b } = createMarket(1)
  const entities = getAllEntities(world).length
  const completed = record(world, economy.TradeCompleted)
  expect([carried(world, a), acceptances(world, a)]).toEqual([{ sword: 1 }, [true, false]])
  expect(economy.checkAcceptTrade(world, b)).toEqual({ ok: true, completed: true })
  expect(acceptTrade(world, b)).toEqual({ ok: true, completed: true })
  expect([carried(world, a), carried(world, b), getTrade(world, a)]).toEqual([{ ore: 8 }, { sword: 1 }, undefined])
  expect(completed).toMatchObject([{ player: b, partner: a, gave: [{ item: 'ore' }], got: [{ item: 'sword' }] }])
  expect(getAllEntities(world)).toHaveLength(entities)
})

test('part of a stack changes hands with its traits, and the rest stays', () => {
  const { world, a, b, ore } = createMarket()
  must(economy.withdrawStack(world, b, ore))
  play.giveItem(world, b, 'gem', 5, { traits: { cut: true } })
  must(offerStack(world, b, stackOf(world, b, 'gem'), 2))
  for (const who of [b, a]) must(acceptTrade(world, who))
  expect(play.getStacks(world, a)).toMatchObject([{ item: 'gem', count: 2, traits: { cut: true } }])
  expect(carried(world, b)).toEqual({ ore: 8, gem: 3, sword: 1 })
})

test.each([
  ['a', 'economy.partner-full'],
  ['b', 'inventory.too-heavy'],
] as const)('if %s cannot carry its share, nothing moves and the trade stays open', (weak, reason) => {
  const market = createMarket()
  const { world, a, b } = market
  const giver = weak === 'a' ? b : a
  must(play.resizeInventory(world, market[weak], { maxWeight: 10 }))
  play.giveItem(world, giver, 'anvil')
  must(offerStack(world, giver, stackOf(world, giver, 'anvil')))
  must(acceptTrade(world, a))
  const before = hashWorld(world)
  expect([reasonOf(acceptTrade(world, b)), hashWorld(world)]).toEqual([reason, before])
  must(play.resizeInventory(world, market[weak], { maxWeight: 50 }))
  expect(must(acceptTrade(world, b)).completed).toBe(true)
})

test.each<[string, (market: Market) => play.Result]>([
  ['offers fewer', ({ world, b, ore }) => offerStack(world, b, ore, 1)],
  ['withdraws', ({ world, b, ore }) => economy.withdrawStack(world, b, ore)],
  ['splits', ({ world, b, ore }) => play.splitStack(world, b, ore, 3)],
  ['uses up', ({ world, b }) => play.runExchange(world, b, { costs: [play.itemCost('ore', 8)] })],
  ['drops', ({ world, b, ore }) => play.dropStack(world, b, ore)],
  [
    'swaps',
    ({ world, b, ore }) => {
      const chest = play.addInventory(world, addEntity(world), { slots: 1 })
      play.giveItem(world, chest, 'ore', 8, { traits: { fake: true } })
      return play.swapStacks(world, b, ore, chest, stackOf(world, chest, 'ore'))
    },
  ],
])('when the partner %s what it offered, no acceptance stands, nor one on its way', (_, change) => {
  const market = createMarket()
  const { world, a } = market
  const seen = getTrade(world, a)!
  must(change(market))
  expect(acceptances(world, a)).toEqual([false, false])
  expect(getTrade(world, a)!.theirs.offer).not.toEqual(seen.theirs.offer)
  expect(reasonOf(acceptTrade(world, a, seen.revision))).toBe('economy.offer-changed')
  must(acceptTrade(world, a, getTrade(world, a)!.revision))
})

test('what leaves the offer as it is leaves the acceptance too', () => {
  const { world, a, b, ore } = createMarket()
  must(offerStack(world, b, ore))
  must(play.giveItem(world, b, 'ore', 2))
  must(play.moveStack(world, b, ore, b, { slot: 3 }))
  play.dryRun(world, () => must(play.removeItem(world, b, 'ore', 10)))
  must(acceptTrade(world, b))
  expect([carried(world, a), carried(world, b)]).toEqual([{ ore: 8 }, { ore: 2, sword: 1 }])
})

test('an acceptance of one trade does not fit the next', async () => {
  const world = createGame()
  const [a, b] = [join(world, 'a'), join(world, 'b')]
  must(openTrade(world, a, b))
  const { revision } = getTrade(world, a)!
  must(cancelTrade(world, b))
  must(openTrade(world, a, b))
  for (const stale of [revision, undefined as never])
    expect(reasonOf(await economy.requestAcceptTrade(world, a, stale))).toBe('economy.offer-changed')
})

test('an offer that changed without an action is not completed', () => {
  const { world, a, b } = createMarket()
  const body = play.getCharacter(world, b)
  play.detach(world, body, play.inventoryOf(world).Inventory)
  play.addInventory(world, body, { slots: 4 })
  expect([reasonOf(acceptTrade(world, b)), carried(world, a)]).toEqual(['economy.offer-changed', { sword: 1 }])
})

test.each<[string, string, (market: Market) => unknown]>([
  ['a cancel', 'cancelled', ({ world, b }) => cancelTrade(world, b)],
  ['distance', 'too-far', ({ world, b }) => play.setPosition(world, b, [5.1, 0, 0])],
  ['a death', 'out-of-play', ({ world, b }) => play.kill(world, b)],
  [
    'another character',
    'out-of-play',
    ({ world, b }) => play.setCharacter(world, b, play.addCharacter(world, addEntity(world), { position: [0, 0, 0] })),
  ],
  ['removePlayer', 'left', ({ world, b }) => play.removePlayer(world, b)],
  ['removeEntity', 'left', ({ world, b }) => removeEntity(world, b)],
])('%s ends a trade, once, and nothing changes hands', (_, cause, end) => {
  const market = createMarket()
  const { world, a, b } = market
  const cancelled = record(world, economy.TradeCancelled)
  end(market)
  expect(acceptTrade(world, b).ok).toBe(false)
  play.step(world, 0)
  expect(cancelled).toMatchObject([{ cause }])
  expect([getTrade(world, a), carried(world, a)]).toEqual([undefined, { sword: 1 }])
})

test('a death ends a trade even if a revival follows before the step', () => {
  const { world, a, b } = createMarket(4, { deathBags: { drop: false } })
  play.kill(world, b)
  must(play.revive(world, b))
  expect(getTrade(world, a)).toBeUndefined()
})

test('an invitation binds nobody until it is returned', () => {
  const world = createGame()
  const [a, b, pest] = ['a', 'b', 'pest'].map((id) => join(world, id))
  const invited = record(world, economy.TradeInvited)
  for (const who of [pest, pest, a]) expect(inviteToTrade(world, who, b)).toEqual({ ok: true, opened: false })
  expect([getTrade(world, b), economy.getTradeInvites(world, b), invited.length]).toEqual([undefined, [a, pest], 2])
  expect(inviteToTrade(world, b, play.getCharacter(world, a))).toEqual({ ok: true, opened: true })
  expect(getTrade(world, b)!.theirs.player).toBe(a)
  must(cancelTrade(world, a))
  expect(inviteToTrade(world, b, a)).toEqual({ ok: true, opened: false })
})

test('an invitation lapses, and can be taken back', () => {
  const world = createGame({ economy: { inviteSeconds: 5 } })
  const [a, b, c] = ['a', 'b', 'c'].map((id) => join(world, id))
  for (const who of [a, c]) must(inviteToTrade(world, who, b))
  must(cancelTrade(world, c))
  expect(economy.getTradeInvites(world, b)).toEqual([a])
  play.step(world, 5)
  expect(economy.getTradeInvites(world, b)).toEqual([])
})

test('bad input is refused, and changes nothing', async () => {
  const { world, a, b, sword, ore } = createMarket(4, { economy: { maxOffers: 1 } })
  const [c, far] = [join(world, 'c'), join(world, 'far')]
  const pet = addEntity(world)
  play.setOwner(world, pet, c)
  play.setPosition(world, far, [50, 0, 0])
  play.giveItem(world, b, 'gem')
  const before = hashWorld(world)
  const cases: [play.Result, string][] = [
    [openTrade(world, c, a), 'economy.busy'],
    [openTrade(world, c, play.getCharacter(world, c)), 'economy.same-player'],
    [openTrade(world, c, far), 'economy.too-far'],
    [openTrade(world, pet, far), 'core.no-player'],
    [inviteToTrade(world, c, 999), 'core.no-entity'],
    [offerStack(world, c, ore), 'economy.no-trade'],
    [offerStack(world, b, sword), 'inventory.no-stack'],
    [offerStack(world, b, ore, 9), 'inventory.missing-items'],
    [offerStack(world, b, ore, -1), 'core.bad-argument'],
    [await economy.requestOfferStack(world, b, ore, 0), 'core.bad-argument'],
    [offerStack(world, b, stackOf(world, b, 'gem')), 'economy.offer-full'],
    [economy.withdrawStack(world, b, sword), 'inventory.no-stack'],
    [acceptTrade(world, b, NaN), 'core.bad-argument'],
    [cancelTrade(world, c), 'economy.no-trade'],
  ]
  expect(cases.map(([result]) => reasonOf(result))).toEqual(cases.map(([, reason]) => reason))
  expect(hashWorld(world)).toBe(before)
})

test('an inventory that the game closes after its player accepted is not traded from', async () => {
  const { world, a, b } = createMarket()
  play.addInventoryAccess(world, { mayChange: (player) => player !== a })
  const answer = await economy.requestAcceptTrade(world, b, getTrade(world, b)!.revision)
  expect(reasonOf(answer)).toBe('inventory.no-access')
})

test('a trade goes on across a save', () => {
  const world = reload(createMarket().world, createGame())
  expect(must(acceptTrade(world, play.findPlayer(world, 'b'))).completed).toBe(true)
})

test('an update that changes an offered stack clears the acceptances', () => {
  const world = reload(createMarket().world, createGame({ items: { ...ITEMS, ore: { maxStack: 5 } } }))
  const a = play.findPlayer(world, 'a')
  expect([getTrade(world, a)!.theirs.offer[0].count, acceptances(world, a)]).toEqual([5, [false, false]])
})
