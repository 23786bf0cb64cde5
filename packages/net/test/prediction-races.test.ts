// Predictions that overlap each other, or that the server's own changes overtake.

import { parent } from '@bitplay/core/plugin'
import * as economy from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import * as arms from '@bitplay/weapons'
import { addEntity, getAllEntities, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { getClientStats, getDrawPosition, rewind } from '../src/index.ts'
import { createPredictedGame, FRAME, Move, startMatch } from './predicted-game.ts'

const SLOW = { latency: 0.15 }

function definePacks(world: World) {
  play.defineItem(world, 'pack', { weight: 1, holds: { grid: [3, 3] }, tags: ['pack'], stats: { armour: 2 } })
  play.defineItem(world, 'plank', { weight: 2, size: [1, 2] })
}

function treeOf(world: World, who: number): unknown[] {
  return [...play.getStacks(world, who), ...play.getEquipment(world, who)].map(({ contents, ...stack }) => ({
    ...stack,
    inside: contents && treeOf(world, contents),
  }))
}

function holdersIn(world: World, who: number): number[] {
  const stacks = [...play.getStacks(world, who), ...play.getEquipment(world, who)]
  return [who, ...stacks.flatMap(({ contents }) => (contents ? holdersIn(world, contents) : []))]
}

test('an entity that a replay ties to one that has just gone does not go with it', () => {
  const Tie = play.defineRequest('game.tie', { boat: play.entity(), post: play.entity() })
  const setUp = (world: World) => {
    const Tied = play.createComponent(world, 'game.tied', { post: parent() }, { replicate: 'all' })
    const tie = (_: number, { boat, post }: { boat: number; post: number }) =>
      post === 0 ? play.refuse('game.no-post', 'It has gone.') : (play.attach(world, boat, Tied, { post }), play.OK)
    play.registerRequest(world, Tie, tie, { predict: true })
  }
  const { network, server, world, me } = startMatch(SLOW, { setUp })
  for (const id of ['boat', 'post'])
    play.setStableId(server, play.addInteractable(server, addEntity(server), { text: id, position: [1, 0, 0] }), id)
  network.run(1)
  const [boat, post] = ['boat', 'post'].map((id) => play.findByStableId(world, id))
  void play.request(world, me, Tie, { boat, post })
  play.destroy(server, play.findByStableId(server, 'post'))
  network.run(1)
  expect(play.findByStableId(world, 'boat')).toBe(boat)
})

test('a bag whose looting is confirmed does not come back on its way out', () => {
  const { network, server, player, world, me } = startMatch(SLOW)
  play.giveItem(server, player, 'gold', 5)
  play.kill(server, player)
  play.revive(server, player)
  network.run(1)
  const [{ bag }] = play.getDeathBags(world, me)
  const log: string[] = []
  play.watch(world, play.inventoryOf(world).Inventory, {
    enter: (eid) => eid === bag && log.push('enter'),
    exit: (eid) => eid === bag && log.push('exit'),
  })
  void play.requestInteract(world, me, bag)
  play.on(world, play.InventoryChanged, () => log.push('changed'))
  network.run(1)
  expect(log).toEqual(['enter', 'exit'])
})

test('a predicted projectile strays the same way in each replay', () => {
  const setUp = (world: World) => {
    play.defineItem(world, 'bow')
    arms.defineWeapon(world, 'bow', { damage: 1, interval: 1, spread: 0.2, projectile: { speed: 30, lifetime: 5 } })
  }
  const { network, server, player, world, me } = startMatch(SLOW, { setUp })
  play.giveItem(server, player, 'bow')
  arms.wield(server, player, play.getStacks(server, player)[0].id)
  play.setInput(world, me, Move, {})
  network.run(1)
  void arms.requestStartFiring(world, me)
  const [{ velocity }] = arms.getProjectiles(world)
  network.run(0.2)
  expect([arms.getProjectiles(world)[0].velocity, velocity[0] < 30]).toEqual([velocity, true])
})

test('a replay has the arguments as they were sent', () => {
  const { network, server, player, world, me } = startMatch(SLOW)
  play.giveItem(server, player, 'gold', 5)
  play.setInput(world, me, Move, {})
  network.run(1)
  const options = { slot: 5 }
  void play.requestPlaceStack(world, me, me, play.getStacks(world, me)[0].id, me, options)
  options.slot = 6
  network.run(0.1)
  expect(play.getStacks(world, me)[0].slot).toBe(5)
})

test("taking a prediction back gives no serial of the client's own entities out again", () => {
  const { network, server, player, world, me } = startMatch(SLOW)
  play.giveItem(server, player, 'gold', 5)
  network.run(1)
  const place = () => play.addInteractable(world, addEntity(world), { text: 'Look', position: [9, 0, 9] })
  void play.requestDropStack(world, me, play.getStacks(world, me)[0].id)
  const first = place()
  network.run(1)
  expect(play.getSerial(world, place())).toBeGreaterThan(play.getSerial(world, first))
})

test.each(['requests', 'deadlines'])('like events of %s that are not replicated are each heard once', (source) => {
  const Knock = play.defineRequest('game.knock', { times: play.u32() })
  const Knocked = play.defineEvent('game.knocked', {})
  const setUp = (world: World) => {
    const knock = (_: World, player: number, left = Knocker.left[player]) => {
      play.emit(world, Knocked, {})
      if (left > 0) play.attach(world, player, Knocker, { left: left - 1, at: play.getTime(world) + 0.1 })
    }
    const fields = { left: play.u32(), at: play.deadline(knock, { predict: true }) }
    const Knocker: play.Component = play.createComponent(world, 'game.knocker', fields, { replicate: 'all' })
    play.registerRequest(world, Knock, (player, { times }) => (knock(world, player, times), play.OK), { predict: true })
  }
  const { network, world, me } = startMatch(SLOW, { setUp })
  let heard = 0
  play.on(world, Knocked, () => heard++, { predicted: true })
  for (let i = 0; i < 20; i++, network.run(0.1))
    if (source === 'requests' || i === 0) void play.request(world, me, Knock, { times: source === 'requests' ? 0 : 19 })
  network.run(1)
  expect(heard).toBe(20)
})

test('samples that the server sheds unread are taken back all the same', () => {
  const { network, server, player, world, me } = startMatch({})
  play.setInput(world, me, Move, { x: 1 })
  network.run(1)
  // So many come at once that the last are beyond the limit on messages.
  for (let frame = 0; frame < 2000; frame++) {
    play.step(world, FRAME)
    if (frame % 400 === 0) network.run(FRAME)
  }
  play.setInput(world, me, Move, undefined)
  network.run(2)
  expect([getClientStats(world)!.predicted, play.getPosition(world, me)]).toEqual([0, play.getPosition(server, player)])
})

test.each([
  ['a teleport', 100, () => {}],
  ['a new life', 2, (world: World, who: number) => (play.kill(world, who), play.revive(world, who))],
])('a rewind does not reach across %s since the last update', (_name, distance, change) => {
  const { network, server, clients } = startMatch(SLOW, {}, 2)
  const [shooter, runner] = clients
  for (const { world, me } of clients) play.setInput(world, me, Move, { x: 1 })
  network.run(1)
  change(server, runner.player)
  const to = [play.getPosition(server, runner.player)![0] + distance, 0, 10]
  play.setPosition(server, runner.player, to)
  expect(rewind(server, shooter.player, () => play.getPosition(server, runner.player))).toEqual(to)
})

test("one's own teleport by an input is not drawn halfway", () => {
  const Blink = play.defineInput('game.blink', {}, { rate: 10 })
  const setUp = (world: World) => play.registerInput(world, Blink, (who) => play.setPosition(world, who, [50, 0, 0]))
  const { network, world, me } = startMatch(SLOW, { setUp })
  play.setInput(world, me, Blink, {})
  network.run(FRAME)
  expect(getDrawPosition(world, me)).toEqual([50, 0, 0])
})

test('a game that predicts only its input leaves firing to the server', () => {
  const { network, server, player, world, me } = startMatch(SLOW, { predictsRequests: false })
  play.giveItem(server, player, 'rifle', 1, { traits: { loaded: 30 } })
  arms.wield(server, player, play.getStacks(server, player)[0].id)
  play.setInput(world, me, Move, {})
  const heard = [0, 0]
  ;[world, server].forEach((each, i) => play.on(each, arms.Fired, () => heard[i]++, { predicted: true }))
  void arms.requestStartFiring(world, me)
  network.run(1)
  void arms.requestStopFiring(world, me)
  network.run(1)
  expect(heard[0]).toBe(heard[1])
})

test.each([1, 2, 3])('after a scramble for packs, each client has what the server has: seed %i', (seed) => {
  const setUp = (world: World) => {
    definePacks(world)
    const costs = [play.itemCost('gold', 2)]
    economy.defineRecipe(world, 'plank', { costs, rewards: [play.itemReward('plank')], seconds: 0.3 })
    const rewards = [play.itemReward('pack')]
    for (const holdDuration of [0, 0.2]) {
      const shop = play.addInteractable(world, addEntity(world), { text: 'Buy', position: [1, 0, 0], costs, rewards })
      if (holdDuration > 0) play.write(world, shop, play.interactionOf(world).Interactable, { holdDuration })
      play.setStableId(world, shop, `shop${holdDuration}`)
    }
  }
  const { network, server, clients } = startMatch({ latency: 0.1, jitter: 0.1, seed }, { setUp }, 2)
  let state = seed
  const below = (n: number) => Math.floor(((state = (state * 48271) % 0x7fffffff) / 0x7fffffff) * n)
  const pick = <T>(list: readonly T[]) => list[below(list.length)]
  for (const { player } of clients) {
    play.setPosition(server, player, [0, 0, 0])
    play.addEquipment(server, play.getCharacter(server, player), { slots: { back: ['pack'] }, carried: true })
    play.giveItem(server, player, 'gold', 200)
    play.giveItem(server, player, 'rifle', 1, { traits: { loaded: 5 } })
  }
  network.run(1)
  const act = ({ world, me, player }: (typeof clients)[0]) => {
    const holders = [me, ...play.getDeathBags(world, me).map(({ bag }) => bag)].flatMap((who) => holdersIn(world, who))
    const [from, to] = [pick(holders), pick(holders)]
    const stack = pick(play.getStacks(world, from))?.id ?? 1
    const own = pick(play.getStacks(world, me))?.id ?? 1
    void pick<() => unknown>([
      () => play.requestPlaceStack(world, me, from, stack, to, { slot: below(6), rotated: below(2) === 0 }),
      () => play.requestMoveStack(world, me, from, stack, to),
      () => play.requestSplitStack(world, me, from, stack, 1),
      () => play.requestSortInventory(world, me, from),
      () => play.requestEquipItem(world, me, own),
      () => play.requestUnequipItem(world, me, 'back'),
      () => play.requestDropStack(world, me, own),
      () => play.requestInteract(world, me, play.findByStableId(world, pick(['shop0', 'shop0.2']))),
      () => play.requestInteract(world, me, pick(getAllEntities(world))),
      () => play.requestInteract(world, me, pick(getAllEntities(world))),
      () => economy.requestCraft(world, me, 'plank'),
      () => economy.requestCancelCraft(world, me),
      () => [arms.requestWield(world, me, own), arms.requestStartFiring(world, me), arms.requestReload(world, me)],
      () => play.removeItem(server, player, pick(['pack', 'gold'])),
      () => below(4) === 0 && [play.kill(server, player), play.revive(server, player)],
    ])()
  }
  for (let turn = 0; turn < 250; turn++, network.run(below(4) * FRAME)) act(pick(clients))
  network.run(6)
  const summaryOf = (world: World, who: number) => [
    treeOf(world, who),
    play.getCarriedWeight(world, who),
    play.getStat(world, who, 'armour'),
    arms.getWeaponState(world, who),
  ]
  for (const { world, me, player } of clients) {
    expect(summaryOf(world, me)).toEqual(summaryOf(server, player))
    const fresh = createPredictedGame(false, { setUp })
    const allOf = (each: World) => getAllEntities(each).map((eid) => JSON.stringify(treeOf(each, eid)))
    const before = allOf(world)
    network.connect(server, player, fresh)
    network.run(2)
    expect(before.sort()).toEqual(allOf(fresh).sort())
  }
})
