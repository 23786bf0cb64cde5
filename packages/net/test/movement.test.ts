import * as play from '@bitplay/gameplay'
import * as arms from '@bitplay/weapons'
import { addEntity, type World } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { getClientStats, getDrawPosition, rewind } from '../src/index.ts'
import { createPredictedGame, FRAME, Move, SPEED, startMatch } from './predicted-game.ts'

const LINKS = [
  { latency: 0 },
  { latency: 0.05, jitter: 0.03 },
  { latency: 0.15, jitter: 0.05 },
  { latency: 0.3, jitter: 0.1 },
]
const xOf = (world: World, who: number) => play.getPosition(world, who)![0]

describe.each([false, true])("with the host's own columns: %s", (isHosted) => {
  test.each(LINKS)('walking shows in the same frame, and needs no correction at $latency s', (link) => {
    const { network, server, player, world, me } = startMatch(link, { isHosted })
    play.setInput(world, me, Move, { x: 1 })
    network.run(FRAME)
    expect([xOf(world, me), getDrawPosition(world, me)![0]]).toEqual([SPEED * FRAME, SPEED * FRAME])
    for (let turn = 0; turn < 20; turn++) {
      play.setInput(world, me, Move, { x: Math.sin(turn), z: Math.cos(turn) })
      network.run(0.25)
      if (turn === 10) network.stall(0.1)
    }
    play.setInput(world, me, Move, undefined)
    network.run(1)
    expect(getClientStats(world)).toMatchObject({ corrections: 0, predicted: 0 })
    expect(play.getPosition(world, me)).toEqual(play.getPosition(server, player))
  })

  test('a rollback of what was done in the past leaves everyone in the present', () => {
    const { network, server, clients } = startMatch({ latency: 0.1 }, { isHosted }, 2)
    const [shooter, runner] = clients
    play.setInput(runner.world, runner.me, Move, { x: 1 })
    play.setInput(shooter.world, shooter.me, Move, {})
    network.run(1)
    const present = xOf(server, runner.player)
    const shove = () => {
      expect(xOf(server, runner.player)).toBeLessThan(present)
      play.setPosition(server, runner.player, [-5, 0, 0])
    }
    play.dryRun(server, () => rewind(server, shooter.player, shove))
    expect(xOf(server, runner.player)).toBe(present)
  })

  test.each(LINKS.slice(0, 3))('a shot at where a running target is drawn hits it at $latency s', (link) => {
    const { network, server, clients } = startMatch(link, { isHosted }, 2)
    const [shooter, runner] = clients
    play.giveItem(server, shooter.player, 'rifle', 1, { traits: { loaded: 30 } })
    arms.wield(server, shooter.player, play.getStacks(server, shooter.player)[0].id)
    const seen = () => getDrawPosition(shooter.world, play.findPlayer(shooter.world, 'p1'))!
    for (let shot = 0; shot < 20; shot++) {
      play.setInput(runner.world, runner.me, Move, { x: shot % 4 < 2 ? 1 : -1 })
      network.run(0.4)
      const [x, , z] = seen()
      void arms.requestStartFiring(shooter.world, shooter.me, [x, -0.6, z])
      void arms.requestStopFiring(shooter.world, shooter.me)
    }
    network.run(1)
    expect(play.getHealth(server, runner.player)).toBe(80)
  })
})

test('without rewinding, such shots miss', () => {
  const { network, server, clients } = startMatch({ latency: 0.1 }, { net: { maxRewind: 0 } }, 2)
  const [shooter, runner] = clients
  play.setInput(runner.world, runner.me, Move, { x: 1 })
  play.setInput(shooter.world, shooter.me, Move, {})
  network.run(1)
  const drawn = getDrawPosition(shooter.world, play.findPlayer(shooter.world, 'p1'))![0]
  expect(rewind(server, shooter.player, () => xOf(server, runner.player)) - drawn).toBeGreaterThan(1)
})

test.each([
  [0.02, 0.3],
  [0.3, 0.5],
])('a client that lies about time on a link of %f s gains at most %f s', (latency, most) => {
  const { network, server, clients } = startMatch({ latency }, {}, 2)
  const [liar, runner] = clients
  // It draws, and so claims to see, five seconds in the past.
  const world = createPredictedGame(false, { net: { viewDelay: 5 } })
  network.connect(server, liar.player, world)
  play.setInput(runner.world, runner.me, Move, { x: 1 })
  network.run(3)
  getDrawPosition(world, play.findPlayer(world, 'p1'))
  play.setInput(world, play.getLocalPlayer(world), Move, {})
  network.run(5)
  play.step(server, FRAME)
  const present = xOf(server, runner.player)
  const gained = (present - rewind(server, liar.player, () => xOf(server, runner.player))) / SPEED
  expect(gained).toBeGreaterThan(0.2)
  expect(gained).toBeLessThanOrEqual(most + 1e-6)
  expect(xOf(server, runner.player)).toBe(present)
})

test.each([20, 60, 144, 1000])('a client at %i frames a second walks as fast as any, and stays connected', (rate) => {
  const { network, server, player, world, me, connection } = startMatch({ latency: 0.05 })
  play.setInput(world, me, Move, { x: 1 })
  const drawn: number[] = []
  for (let frame = 0, served = 0; frame < 3 * rate; frame++) {
    play.step(world, 1 / rate)
    drawn.push(getDrawPosition(world, me)![0])
    for (; served < ((frame + 1) * 60) / rate; served++) play.step(server, FRAME)
    network.step(1 / rate)
  }
  play.setInput(world, me, Move, undefined)
  network.run(1)
  expect([xOf(server, player), connection.client.closed]).toEqual([expect.closeTo(3 * SPEED, 6), undefined])
  expect(Math.max(...drawn.map((x, frame) => Math.abs(x - (SPEED * (frame + 1)) / rate)))).toBeLessThan(1e-3)
})

test('a flood of samples makes nobody faster, and closes no link', () => {
  const { network, server, player, world, me, connection } = startMatch({})
  play.setInput(world, me, Move, { x: 1 })
  for (let frame = 0; frame < 120; frame++) {
    for (let extra = 0; extra < 9; extra++) play.step(world, FRAME)
    network.run(FRAME)
  }
  expect(xOf(server, player)).toBeLessThanOrEqual(SPEED * (2 + 0.25 + FRAME))
  expect(xOf(server, player)).toBeGreaterThan(SPEED * 1.9)
  expect(connection.client.closed).toBeUndefined()
})

test('a long stall leaves no backlog, and its correction is smoothed', () => {
  const { network, server, player, world, me } = startMatch({ latency: 0.05 })
  play.setInput(world, me, Move, { x: 1 })
  network.run(1)
  network.stall(0.8)
  let [last, longest] = [getDrawPosition(world, me)![0], 0]
  for (let frame = 0; frame < 120; frame++) {
    network.run(FRAME)
    const [x] = getDrawPosition(world, me)!
    ;[last, longest] = [x, Math.max(longest, Math.abs(x - last))]
  }
  const { corrections, predicted } = getClientStats(world)!
  expect([corrections > 0, predicted < 10, longest < 0.6]).toEqual([true, true, true])
  expect(last).toBeCloseTo(xOf(world, me), 3)
  expect(last - xOf(server, player)).toBeLessThan(SPEED * 0.1)
})

test('a request comes after the walk that leads up to it', async () => {
  const setUp = (world: World) => {
    const lever = play.addInteractable(world, addEntity(world), { text: 'Pull', position: [6, 0, 0], range: 0.01 })
    play.setStableId(world, lever, 'lever')
  }
  const { network, world, me } = startMatch({ latency: 0.1, jitter: 0.1 }, { setUp })
  play.setInput(world, me, Move, { x: 1 })
  network.run(1)
  const answer = play.requestInteract(world, me, play.findByStableId(world, 'lever'))
  network.run(1)
  expect(await answer).toMatchObject({ ok: true })
})

test('others are drawn evenly between sparse updates, and never across a teleport', () => {
  const { network, server, clients } = startMatch({ latency: 0.05 }, { net: { viewDelay: 0.15 } }, 2)
  const [{ world }, { player }] = clients
  const other = play.findPlayer(world, 'p1')
  const drawn: number[] = []
  for (let frame = 0; frame < 240; frame++) {
    if (frame % 3 === 0) {
      play.setPosition(server, player, [frame / 10 + (frame >= 180 ? 100 : 0), 0, 10])
      play.step(server, 3 * FRAME)
    }
    network.step(FRAME)
    play.step(world, FRAME)
    drawn.push(getDrawPosition(world, other)![0])
  }
  const strides = drawn.slice(1).map((x, frame) => x - drawn[frame])
  for (const stride of strides.slice(60, 175)) expect(stride).toBeCloseTo(0.1, 1)
  expect(drawn.filter((x) => x > 18 && x < 118)).toEqual([])
  expect(xOf(world, other) * 10).toBeCloseTo(Math.round(xOf(world, other) * 10), 9)
})

test('a game played alone samples its input at the same rate', () => {
  const places = [1, 1 / 60, 1 / 144].map((dt) => {
    const world = createPredictedGame(true)
    const { player } = play.createPlayer(world, { id: 'a' })
    play.setPosition(world, player, [0, 0, 0])
    play.setInput(world, player, Move, { x: 1 })
    for (let i = 0; i < Math.round(1 / dt); i++) play.step(world, dt)
    return xOf(world, player)
  })
  expect(places).toEqual(Array(3).fill(places[0]))
  expect(places[0]).toBeCloseTo(SPEED)
})

test('bad inputs are refused, and other declarations close the link', async () => {
  const { network, server, player, world, me } = startMatch({})
  expect(play.setInput(world, me, Move, { x: 2 })).toMatchObject({ reason: 'core.bad-argument' })
  expect(play.setInput(world, 999, Move, {})).toMatchObject({ reason: 'core.no-player' })
  expect(() => play.defineInput('game.fly', {}, { rate: 0 })).toThrow(/rate must be .* got 0/)
  const Fly = play.defineInput('game.fly', {})
  expect(() => play.registerInput(world, Fly, () => {})).toThrow(/before acceptClient or connectToServer/)
  const other = createPredictedGame(false, { setUp: (each) => void play.registerInput(each, Fly, () => {}) })
  const { client } = network.connect(server, player, other)
  network.run(1)
  expect(await client.opened).toMatchObject({ message: 'Only the client has the input game.fly.' })
})

test.each([
  ['more samples than a step takes', [7, 0, 1, 100, ...Array(200).fill(0)]],
  ['an input that is not declared', [7, 0, 1, 1, 9, 0]],
  ['a sample that is cut off', [7, 0, 1, 1, 0, 3]],
  ['bytes after its samples', [7, 0, 1, 1, 0, 0, 0]],
])('a message with %s closes the link', (_name, bytes) => {
  const { connection } = startMatch({})
  connection.server.receive(Uint8Array.from(bytes))
  expect(connection.server.closed).toMatchObject({ reason: 'net.malformed' })
})

test('one who sets off after standing still is not drawn moving before it does', () => {
  const { network, server, clients } = startMatch({}, {}, 2)
  const [{ world }, { player }] = clients
  const other = play.findPlayer(world, 'p1')
  play.setPosition(server, player, [1, 0, 10])
  network.run(FRAME)
  expect(getDrawPosition(world, other)![0]).toBe(0)
  network.run(0.2)
  expect(getDrawPosition(world, other)![0]).toBe(1)
})

test('a request from a system comes after the samples of its step', async () => {
  const Where = play.defineRequest('game.where', {}, { answer: { x: play.f64() } })
  const setUp = (world: World) => play.registerRequest(world, Where, (player) => ({ ok: true, x: xOf(world, player) }))
  const { network, world, me } = startMatch({ latency: 0.05 }, { setUp })
  const answers: Promise<unknown>[] = []
  play.addSystem(world, () => answers.length === 0 && answers.push(play.request(world, me, Where)))
  play.setInput(world, me, Move, { x: 1 })
  network.run(1)
  expect(await answers[0]).toEqual({ ok: true, x: SPEED * FRAME })
})
