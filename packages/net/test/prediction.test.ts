import { setImmediate } from 'node:timers/promises'
import { createEntity } from '@bitplay/core/plugin'
import * as economy from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import * as arms from '@bitplay/weapons'
import { addEntity, getAllEntities, type World } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { getClientStats } from '../src/index.ts'
import { netState } from '../src/state.ts'
import { FRAME, Move, startMatch, type GameOptions } from './predicted-game.ts'

const LINKS = [
  { latency: 0 },
  { latency: 0.05, jitter: 0.03 },
  { latency: 0.15, jitter: 0.05 },
  { latency: 0.3, jitter: 0.1 },
]
const SLOW = { latency: 0.15 }

const layoutOf = (world: World, who: number) =>
  play.getStacks(world, who).map(({ slot, item, count }) => `${slot}:${count} ${item}`)

function count(world: World, event: play.GameEvent, options?: play.ListenOptions) {
  const heard = { times: 0 }
  play.on(world, event, () => heard.times++, options)
  return heard
}

function watchPickups(world: World) {
  const log: string[] = []
  play.watch(world, play.inventoryOf(world).Pickup, {
    enter: () => void log.push('enter'),
    exit: () => void log.push('exit'),
  })
  return log
}

function withGold(link = SLOW as object, options?: GameOptions, players = 1) {
  const match = startMatch(link, options, players)
  play.giveItem(match.server, match.player, 'gold', 60)
  match.network.run(1)
  return { ...match, stack: play.getStacks(match.world, match.me)[0].id }
}

describe.each(LINKS)('on a link of $latency s', (link) => {
  test('a drag shows at once and ever after, with one event', async () => {
    const { network, server, player, world, me, stack } = withGold(link)
    const heard = [undefined, { predicted: true }].map((options) => count(world, play.InventoryChanged, options))
    const answer = play.requestPlaceStack(world, me, me, stack, me, { slot: 5 })
    for (let frame = 0; frame < 70; frame++, network.run(FRAME)) expect(layoutOf(world, me)).toEqual(['5:60 gold'])
    expect([await answer, layoutOf(server, player)]).toMatchObject([{ ok: true, action: 'move' }, ['5:60 gold']])
    expect(heard).toEqual([{ times: 1 }, { times: 1 }])
  })

  test('a stack that was just split can be moved and dropped, and its pickup taken', async () => {
    const { network, server, player, world, me, stack } = withGold(link)
    const log = watchPickups(world)
    const answers: Promise<play.Result>[] = [play.requestSplitStack(world, me, me, stack, 10)]
    const split = play.getStacks(world, me)[1].id
    answers.push(play.requestMoveStack(world, me, me, split, me, { slot: 7 }))
    network.run(0.2)
    answers.push(play.requestDropStack(world, me, split, { count: 3 }))
    expect(layoutOf(world, me)).toEqual(['0:50 gold', '7:7 gold'])
    answers.push(play.requestInteract(world, me, play.findInteractable(world, me)))
    for (let frame = 0; frame < 70; frame++, network.run(FRAME))
      expect(layoutOf(world, me)).toEqual(['0:53 gold', '7:7 gold'])
    expect((await Promise.all(answers)).map(({ ok }) => ok)).toEqual([true, true, true, true])
    expect(play.getStacks(world, me)).toEqual(play.getStacks(server, player))
    expect([log, getAllEntities(world).length]).toEqual([['enter', 'exit'], 2])
  })

  test('automatic fire, its rounds and a reload are predicted, and each shot is heard once', () => {
    const { network, server, player, world, me } = withGold(link)
    play.giveItem(server, player, 'rifle', 1, { traits: { loaded: 30 } })
    network.run(1)
    const heard = [count(world, arms.Fired, { predicted: true }), count(world, arms.Fired), count(server, arms.Fired)]
    const loaded = () => arms.getWeaponState(world, me)?.loaded
    void arms.requestWield(world, me, play.getStacks(world, me)[1].id)
    void arms.requestStartFiring(world, me)
    expect([loaded(), heard[0].times, heard[1].times]).toEqual([29, 1, 0])
    network.run(0.25)
    expect(loaded()).toBe(27)
    network.run(4)
    expect([loaded(), ...heard.map(({ times }) => times)]).toEqual([0, 30, 30, 30])
    void arms.requestReload(world, me)
    expect(arms.getWeaponState(world, me)?.reloading).toBe(true)
    network.run(1.15)
    expect([loaded(), play.countItems(world, me, 'gold')]).toEqual([30, 30])
    network.run(2)
    expect(play.getStacks(world, me)).toEqual(play.getStacks(server, player))
  })
})

test('a dropped pickup enters once, and is the very entity that the server answers with', async () => {
  const { network, world, me, stack } = withGold()
  const log = watchPickups(world)
  play.setInput(world, me, Move, {})
  const answer = play.requestDropStack(world, me, stack)
  const pickup = play.findInteractable(world, me)
  network.run(1)
  expect([await answer, log]).toEqual([{ ok: true, pickup }, ['enter']])
})

test('a refused drop puts the item back, and leaves no pickup', async () => {
  const setUp = (world: World, authority: boolean) =>
    authority && play.addInventoryAccess(world, { mayChange: () => false })
  const { network, world, me, stack } = withGold(SLOW, { setUp })
  const [log, before, changes] = [watchPickups(world), play.getStacks(world, me), count(world, play.InventoryChanged)]
  const answer = play.requestDropStack(world, me, stack)
  expect([layoutOf(world, me), log]).toEqual([[], ['enter']])
  network.run(1)
  expect(await answer).toMatchObject({ reason: 'inventory.no-access' })
  expect([play.getStacks(world, me), log, changes.times, getAllEntities(world).length]).toEqual([
    before,
    ['enter', 'exit'],
    2,
    2,
  ])
})

test('of two who take one pickup, the loser ends without it', async () => {
  const { network, server, clients } = withGold(SLOW, {}, 2)
  play.setPosition(server, clients[1].player, [1, 0, 0])
  play.addPickup(server, addEntity(server), { item: 'rifle', position: [0, 0, 1], mode: 'interact' })
  network.run(1)
  const rifles = () => clients.map(({ world, me }) => play.countItems(world, me, 'rifle'))
  const answers = clients.map(({ world, me }) => play.requestInteract(world, me, play.findInteractable(world, me)))
  expect(rifles()).toEqual([1, 1])
  network.run(1)
  expect([rifles(), (await Promise.all(answers)).map(({ ok }) => ok)]).toEqual([
    [1, 0],
    [true, false],
  ])
})

test('a bag that a refused take emptied is whole again', () => {
  const { network, server, player, world, me } = withGold()
  play.kill(server, player)
  play.revive(server, player)
  network.run(1)
  const [{ bag }] = play.getDeathBags(world, me)
  void play.requestInteract(world, me, bag)
  expect([layoutOf(world, me), play.getDeathBags(world, me)]).toEqual([['0:60 gold'], []])
  play.setPosition(server, player, [50, 0, 0])
  network.run(1)
  expect([layoutOf(world, me), layoutOf(world, bag)]).toEqual([[], ['0:60 gold']])
})

test('a shop, a hold and a craft are predicted, and a door is left to the server', () => {
  const setUp = (world: World) => {
    const trade = { costs: [play.itemCost('gold', 10)], rewards: [play.itemReward('rifle')] }
    economy.defineRecipe(world, 'rifle', { ...trade, seconds: 5 })
    const [shop, press, door] = [1, 2, 3].map(() => addEntity(world))
    play.addInteractable(world, shop, { text: 'Buy', position: [1, 0, 0], ...trade })
    play.addInteractable(world, press, { text: 'Press', position: [1, 0, 0], holdDuration: 1, ...trade })
    play.addDoor(world, door, { position: [0, 0, 1] })
    Object.entries({ shop, press, door }).forEach(([id, eid]) => play.setStableId(world, eid, id))
  }
  const { network, world, me } = withGold(SLOW, { setUp })
  const use = (id: string) => void play.requestInteract(world, me, play.findByStableId(world, id))
  const tally = () => ['gold', 'rifle'].map((item) => play.countItems(world, me, item))
  const isOpen = () => play.getDoorState(world, play.findByStableId(world, 'door'))?.open
  for (const id of ['shop', 'door', 'press']) use(id)
  void economy.requestCraft(world, me, 'rifle')
  expect([tally(), isOpen(), economy.getCrafts(world, me)[0].secondsLeft]).toEqual([[40, 1], false, 5])
  network.run(0.5)
  expect([play.getHold(world, me)?.progress, isOpen()]).toEqual([expect.closeTo(0.5, 1), true])
  network.run(0.55)
  expect(tally()).toEqual([30, 2])
  network.run(5)
  expect(tally()).toEqual([30, 3])
})

describe("a user's handler", () => {
  const Cast = play.defineRequest('game.cast', { spell: play.oneOf(['spark', 'gamble', 'smite', 'summon', 'litter']) })
  const Sparked = play.defineEvent('game.sparked', { who: play.entity() })
  const MANA = { points: play.f64(10), glow: play.local(play.f32()) }

  function startCasting() {
    const tables = new Map<World, play.Component<typeof MANA>>()
    const setUp = (world: World) => {
      const Mana = play.createComponent(world, 'game.mana', MANA, { replicate: 'all' })
      tables.set(world, Mana)
      play.replicateEvent(world, Sparked)
      const cast = (player: number, { spell }: { spell: string }) => {
        play.write(world, player, Mana, { points: Mana.points[player] - 1 })
        if (spell === 'spark') play.emit(world, Sparked, { who: player })
        if (spell === 'gamble') play.random(world)
        if (spell === 'smite') play.applyDamage(world, player, { amount: 500 })
        if (spell === 'summon') play.attach(world, createEntity(world), Mana)
        if (spell === 'litter') play.attach(world, addEntity(world), Mana)
        return play.OK
      }
      play.registerRequest(world, Cast, cast, { predict: true })
    }
    const match = startMatch(SLOW, { setUp }, 2)
    for (const { player } of match.clients) play.attach(match.server, player, tables.get(match.server)!)
    play.setInput(match.world, match.me, Move, {})
    match.network.run(1)
    const cast = (spell: string, { world, me } = match.clients[0]) =>
      play.request(world, me, Cast, { spell: spell as never })
    return { ...match, cast, Mana: tables.get(match.world)! }
  }

  test("is heard once by each listener, whose own events are not taken for another's", () => {
    const { network, world, clients, cast } = startCasting()
    const heard = [count(world, Sparked, { predicted: true }), count(world, Sparked)]
    for (const client of [clients[1], clients[0], clients[0]]) void cast('spark', client)
    expect(heard).toEqual([{ times: 2 }, { times: 0 }])
    network.run(1)
    expect(heard).toEqual([{ times: 3 }, { times: 3 }])
  })

  test('is not predicted past a random draw, and never deals damage', async () => {
    const { network, world, me, cast, Mana } = startCasting()
    const answer = cast('gamble')
    expect(Mana.points[me]).toBe(10)
    void cast('smite')
    expect([Mana.points[me], play.getHealth(world, me)]).toEqual([9, 100])
    network.run(1)
    expect([await answer, Mana.points[me], play.isAlive(world, me)]).toEqual([play.OK, 8, false])
  })

  test('leaves local fields alone, and no entity behind', () => {
    const { network, world, me, cast, Mana } = startCasting()
    const before = getAllEntities(world).length
    for (const spell of ['summon', 'litter']) void cast(spell)
    Mana.glow[me] = 0.5
    network.run(1)
    expect([Mana.glow[me], getAllEntities(world).length - before]).toEqual([0.5, 2])
  })

  test('is taken back when the link ends', async () => {
    const { world, me, cast, Mana, connection } = startCasting()
    const before = getAllEntities(world).length
    const answer = cast('summon')
    connection.client.close()
    expect([await answer, Mana.points[me], getAllEntities(world).length]).toMatchObject([
      { reason: 'net.disconnected' },
      10,
      before,
    ])
  })

  test('made inside a transaction that is rolled back is still sent, and predicted from the next update on', () => {
    const { network, world, me, cast, Mana } = startCasting()
    play.transact(world, () => (void cast('spark'), play.refuse('game.no', 'No.')))
    network.run(0.05)
    expect([Mana.points[me], getClientStats(world)!.predicted > 0]).toEqual([9, true])
    network.run(1)
    expect(Mana.points[me]).toBe(9)
  })
})

test("one's own projectile leaves at once, and flies on through the server's answer", () => {
  const setUp = (world: World) => {
    play.defineItem(world, 'bow')
    arms.defineWeapon(world, 'bow', { damage: 1, interval: 1, projectile: { speed: 30, lifetime: 5 } })
  }
  const { network, server, player, world, me } = startMatch(SLOW, { setUp })
  play.giveItem(server, player, 'bow')
  arms.wield(server, player, play.getStacks(server, player)[0].id)
  play.setInput(world, me, Move, {})
  network.run(2)
  void arms.requestStartFiring(world, me)
  for (let frame = 0; frame < 60; frame++, network.run(FRAME))
    expect(arms.getProjectiles(world).map(({ position }) => position[0])).toEqual([expect.closeTo(frame / 2, -0.1)])
})

test('a request resolves when its link ends, though a listener throws as the prediction is taken back', async () => {
  const { world, me, stack } = withGold()
  const answer = play.requestPlaceStack(world, me, me, stack, me, { slot: 5 })
  const net = netState(world)
  const errors: unknown[] = []
  net.settings = { ...net.settings, onError: (error) => errors.push(error) }
  play.on(world, play.InventoryChanged, () => JSON.parse('{'))
  net.client!.endpoint.close('net.closed', 'Bye.')
  expect(errors).toHaveLength(1)
  expect(await Promise.race([answer, setImmediate('never')])).toMatchObject({ reason: 'net.disconnected' })
})
