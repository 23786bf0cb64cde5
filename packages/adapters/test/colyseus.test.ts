import { connectToRoom, hostWorld } from '@bitplay/adapters/colyseus'
import * as play from '@bitplay/gameplay'
import { installNet, LinkClosed, LinkOpened } from '@bitplay/net'
import { addEntity, createWorld, resetWorld } from 'bitecs'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { pace } from '../src/colyseus/pace.ts'

// `.ci/check-colyseus` runs this file again, with a module that exports the same names from a later Colyseus.
const LATER = process.env.BITPLAY_COLYSEUS
const { matchMaker, Room, Server } = await import(LATER ?? '@colyseus/core')
const { WebSocketTransport } = await import(LATER ?? '@colyseus/ws-transport')
const { Client } = await import(LATER ?? 'colyseus.js')

const ACCOUNTS = new Map([
  ['secret-a', 'a'],
  ['secret-b', 'b'],
  ['secret-c', 'c'],
])
const KEY = 'key.cellar'
const CELLAR = [0, 0, -2]

function createGame({ authority, crates = 0, net = {}, world = createWorld() }) {
  const errors = []
  play.installGameplay(world, { core: { authority }, respawn: { delay: 0.05 } })
  installNet(world, { onError: (error) => errors.push(error), ...net })
  play.defineItem(world, KEY)
  const named = (id) => {
    const eid = addEntity(world)
    play.setStableId(world, eid, id)
    return eid
  }
  const lock = { startLock: 'locked', keyConditions: [play.hasItem(KEY)] }
  const door = play.addDoor(world, named('cellar'), { position: CELLAR, ...lock })
  play.addRespawnPoint(world, addEntity(world), { id: 'camp', position: [50, 0, 0] })
  play.addRespawnPoint(world, addEntity(world), { id: 'porch', position: [1, 0, 0] })
  for (let i = 0; i < crates; i++) play.addHealth(world, named(`crate-${i}`), { max: 10 })
  return { world, door, errors }
}

class GameRoom extends Room {
  onCreate({ crates, keepEmptyFor, awaitsReturn, isLobby, net }) {
    Object.assign(this, createGame({ authority: true, crates, net }), { left: [], awaitsReturn, isLobby })
    const { world } = this
    this.host = hostWorld(this, world, {
      tick: 0.01,
      keepEmptyFor,
      join: (id) => play.findPlayer(world, id) || this.addPlayer(id),
      leave: (player) => this.left.push(play.getPlayerId(world, player)),
    })
  }
  addPlayer(id) {
    const { player } = play.createPlayer(this.world, { id, team: id === 'a' ? 'team.red' : 'team.blue' })
    play.setPosition(this.world, player, [0, 0, 0])
    return player
  }
  onAuth(_client, { secret }) {
    return ACCOUNTS.get(secret)
  }
  onJoin(client, _options, id) {
    if (this.isLobby) this.onMessage('start', () => this.host.join(client, id))
    else this.host.join(client, id)
  }
  async onLeave(client, how) {
    this.host.leave(client)
    const consented = how === (LATER ? 4000 : true)
    if (this.awaitsReturn && !consented) this.host.join(await this.allowReconnection(client, 30), client.auth)
  }
}

class PatientRoom extends GameRoom {
  patience = 30
  onDrop(client) {
    this.host.drop(client)
    this.allowReconnection(client, this.patience).catch(() => {})
  }
  onReconnect(client) {
    if (this.isShut) throw new Error('shut')
    this.host.join(client, client.auth)
  }
}

let server
let sdk
beforeAll(async () => {
  const transport = new WebSocketTransport()
  const logger = { ...console, error: () => {} }
  server = new Server({ transport, logger, greet: false, gracefullyShutdown: false })
  server.define('game', GameRoom)
  server.define('patient', PatientRoom)
  await server.listen(0, '127.0.0.1')
  sdk = new Client(`ws://127.0.0.1:${transport.server.address().port}`)
})
afterAll(() => server.gracefullyShutdown(false))

const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 })
const openRoom = async (options = {}, name = 'game') =>
  matchMaker.getLocalRoomById((await matchMaker.createRoom(name, options)).roomId)
const takeSeat = ({ roomId }, id, options = {}) => sdk.joinById(roomId, { secret: `secret-${id}`, ...options })

async function connect(room, game = createGame({ authority: false })) {
  const link = await connectToRoom(game.world, room)
  return { ...game, room, link, player: play.getLocalPlayer(game.world) }
}

const enter = async (hosted, id, game) => connect(await takeSeat(hosted, id), game)
const stepsPass = (hosted, steps) => {
  const end = play.getTime(hosted.world) + steps * 0.01
  return until(() => expect(play.getTime(hosted.world)).toBeGreaterThan(end))
}

test('a player dies, respawns where it chooses, loots its key and opens a door that a late joiner sees open', async () => {
  const hosted = await openRoom()
  const [a, enemy] = [await enter(hosted, 'a'), await enter(hosted, 'b')]
  const [victim, killer] = ['a', 'b'].map((id) => play.findPlayer(hosted.world, id))
  expect(play.getPrompt(a.world, a.player, a.door).text).toBe('Locked')
  play.giveItem(hosted.world, victim, KEY)
  play.applyDamage(hosted.world, victim, { amount: 1000, source: killer })

  const bagIn = ({ world }) => play.getDeathBags(world, play.findPlayer(world, 'a'))[0].bag
  const seen = await until(() => bagIn(enemy))
  expect(play.getPrompt(enemy.world, enemy.player, seen)).toMatchObject({ text: 'Not yours', available: false })
  expect(play.countItems(enemy.world, seen, KEY)).toBe(0)
  expect((await play.requestInteract(enemy.world, enemy.player, seen)).ok).toBe(false)

  await stepsPass(hosted, 10)
  expect(await play.requestRespawn(a.world, a.player, { point: 'porch' })).toMatchObject({ ok: true, point: 'porch' })
  expect(play.getPosition(a.world, a.player)).toEqual([1, 0, 0])
  expect(play.countItems(a.world, a.player, KEY)).toBe(0)
  expect((await play.requestInteract(a.world, a.player, bagIn(a))).ok).toBe(true)
  expect(play.countItems(a.world, a.player, KEY)).toBe(1)

  play.setPosition(hosted.world, victim, [0, 0, -1])
  expect((await play.requestInteract(a.world, a.player, a.door)).ok).toBe(true)
  await until(() => expect(play.getOpenAlpha(hosted.world, hosted.door)).toBe(1))
  const late = await enter(hosted, 'c')
  expect(play.getLockState(late.world, late.door)).toBe('unlocked')
  expect(play.getOpenAlpha(late.world, late.door)).toBe(1)
  expect([hosted, a, enemy, late].flatMap(({ errors }) => errors)).toEqual([])
})

test('a client may connect before its room joins it to the world', async () => {
  const room = await takeSeat(await openRoom({ isLobby: true }), 'a')
  const connecting = connect(room)
  room.send('start')
  const { world, player } = await connecting
  expect(play.getPlayerId(world, player)).toBe('a')
})

test('a client that joins and never connects loses its seat', async () => {
  const hosted = await openRoom({ net: { maxHandshakeTime: 0.2 } })
  await takeSeat(hosted, 'a')
  await until(() => expect({ left: hosted.left, clients: hosted.clients.length }).toEqual({ left: ['a'], clients: 0 }))
})

describe('coming back', () => {
  test('the only client drops, and returns to its player and to what happened meanwhile', async () => {
    const hosted = await openRoom()
    const first = await enter(hosted, 'a')
    await first.room.leave(false)
    await until(() => expect(hosted.left).toEqual(['a']))
    expect(first.link.closed.reason).toBe('net.closed')
    play.giveItem(hosted.world, play.findPlayer(hosted.world, 'a'), KEY)
    const { world, player } = await enter(hosted, 'a', first)
    expect(play.getPlayerId(world, player)).toBe('a')
    expect(play.countItems(world, player, KEY)).toBe(1)
    expect(play.getPlayers(hosted.world)).toHaveLength(1)
  })

  test('a second connection takes over and closes the first, and the player has not left', async () => {
    const hosted = await openRoom()
    const [first, second] = [await enter(hosted, 'a'), await enter(hosted, 'a')]
    await until(() =>
      expect({ isOpen: first.room.connection.isOpen, clients: hosted.clients.length }).toEqual({
        isOpen: false,
        clients: 1,
      }),
    )
    expect(first.link.closed.reason).toBe('net.replaced')
    expect(second.link.closed).toBeUndefined()
    expect(hosted.left).toEqual([])
  })

  test("Colyseus's own reconnection tokens work too", async () => {
    const hosted = await openRoom({ awaitsReturn: true })
    const first = await enter(hosted, 'a')
    first.room.connection.close(3000)
    await until(() => expect(hosted.left).toEqual(['a']))
    const { world, player } = await connect(await sdk.reconnect(first.room.reconnectionToken), first)
    expect(await play.requestCancelHold(world, player)).not.toMatchObject({ reason: 'net.disconnected' })
    expect(play.getPlayerId(world, player)).toBe('a')
  })
})

describe.skipIf(!LATER)("the SDK's own reconnection, which 0.16 lacks", () => {
  beforeAll(() => {
    const info = vi.spyOn(console, 'info').mockReturnValue()
    return () => info.mockRestore()
  })

  async function sit(name = 'patient', reconnection = {}) {
    const hosted = await openRoom({}, name)
    const room = await takeSeat(hosted, 'a')
    Object.assign(room.reconnection, { minUptime: 0, minDelay: 200, maxDelay: 200 }, reconnection)
    const game = createGame({ authority: false })
    const [heard, onClose] = [[], vi.fn()]
    play.on(game.world, LinkOpened, () => heard.push('opened'))
    play.on(game.world, LinkClosed, () => heard.push('closed'))
    const link = await connectToRoom(game.world, room, { onClose })
    const cut = () => {
      hosted.clients[0].ref.terminate()
      return until(() => expect(heard.at(-1)).toBe('closed'))
    }
    return { ...game, hosted, room, link, heard, onClose, cut }
  }
  const sort = (world) => play.requestSortInventory(world, play.getLocalPlayer(world), play.getLocalPlayer(world))

  test('brings the same link back each time, with what happened meanwhile, and the player never leaves', async () => {
    const { hosted, world, link, heard, onClose, cut, errors } = await sit()
    for (const count of [1, 2]) {
      await cut()
      expect([link.silent, link.closed]).toEqual([true, undefined])
      expect(await sort(world)).toMatchObject({ reason: 'net.disconnected' })
      play.giveItem(hosted.world, play.findPlayer(hosted.world, 'a'), KEY)
      await until(() => expect(link.silent).toBe(false))
      expect(play.countItems(world, play.getLocalPlayer(world), KEY)).toBe(count)
      expect((await sort(world)).ok).toBe(true)
    }
    expect(heard).toEqual(['opened', 'closed', 'opened', 'closed', 'opened'])
    expect([hosted.left, onClose.mock.calls, errors, hosted.errors]).toEqual([[], [], [], []])
    link.close()
    await until(() => expect([hosted.left, hosted.clients.length]).toEqual([['a'], 0]))
    expect(onClose).toHaveBeenCalledOnce()
  })

  test('works when the client notices first, and the server still has the old socket', async () => {
    const { hosted, world, room, heard } = await sit()
    // As the SDK does when a browser goes offline, but with no closing frame to tell the server.
    room.connection.transport.ws.onmessage = room.connection.transport.ws.onclose = null
    const old = hosted.clients[0].ref
    room.connection.events.onclose({ code: 4010 })
    // Colyseus holds the new socket until its pings give up on the old one.
    await until(() => expect(Object.keys(hosted._reconnectionAttempts)).toHaveLength(1))
    old.terminate()
    await until(() => expect(heard).toEqual(['opened', 'closed', 'opened']))
    expect([(await sort(world)).ok, hosted.left, hosted.clients.length]).toEqual([true, [], 1])
  })

  test.each([
    ['comes too late', 'patient', { patience: 0.01 }],
    ['is refused', 'patient', { isShut: true }],
    ['is not awaited', 'game', {}],
  ])('ends the link, and the player leaves once, if it %s', async (_, name, settings) => {
    const { hosted, link, onClose, cut } = await sit(name, { maxRetries: 2 })
    Object.assign(hosted, settings)
    await cut()
    await until(() => expect([link.closed?.reason, hosted.left]).toEqual(['net.closed', ['a']]))
    expect(onClose).toHaveBeenCalledOnce()
  })

  test('ends the link at once when it is off', async () => {
    const { link, heard, cut } = await sit('game', { enabled: false })
    await cut()
    expect([link.closed.reason, heard]).toEqual(['net.closed', ['opened', 'closed']])
  })

  test.each([
    ['was closed meanwhile', ({ link }) => link.close(), () => {}],
    ['a listener closed', () => {}, ({ world, link }) => play.on(world, LinkClosed, () => link.close())],
    ['lost its world to another room', async (game) => enter(await openRoom(), 'b', game), () => {}],
  ])('leaves the room for a link that %s', async (_, after, before) => {
    const seat = await sit()
    before(seat)
    await seat.cut()
    await after(seat)
    await until(() => expect([seat.hosted.left, seat.hosted.clients.length]).toEqual([['a'], 0]))
    expect(seat.onClose).toHaveBeenCalledOnce()
  })

  test('does not count a player as gone that has joined afresh while its old seat was kept', async () => {
    const { hosted, room, cut } = await sit('patient', { enabled: false })
    await cut()
    const { link } = await enter(hosted, 'a')
    hosted.host.leave({ sessionId: room.sessionId })
    expect([hosted.left, link.closed]).toEqual([[], undefined])
  })
})

describe('who a connection is', () => {
  test("naming another's id gets a stranger refused, and leaves a member itself", async () => {
    const hosted = await openRoom()
    const a = await enter(hosted, 'a')
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    await expect(takeSeat(hosted, 'a', { secret: 'a', playerId: 'a' })).rejects.toThrow('onAuth failed')
    const b = await connect(await takeSeat(hosted, 'b', { playerId: 'a', id: 'a' }))
    warn.mockRestore()
    expect(play.getPlayerId(b.world, b.player)).toBe('b')
    expect(a.link.closed).toBeUndefined()
  })

  test('a join hook that returns another player is an error', () => {
    const { world } = createGame({ authority: true })
    const { player } = play.createPlayer(world, { id: 'a' })
    const host = hostWorld({ onMessage() {}, setSimulationInterval() {} }, world, { join: () => player })
    expect(() => host.join({ sendBytes() {} }, 'b')).toThrow('join must return the player with the id')
    expect(() => host.join({ sendBytes() {} }, undefined)).toThrow('the player id')
  })
})

describe('the socket', () => {
  test('loses nothing when the client connects its world long after joining', async () => {
    const hosted = await openRoom()
    const room = await takeSeat(hosted, 'a')
    await stepsPass(hosted, 10)
    const { world, player } = await connect(room)
    expect(play.getPlayerId(world, player)).toBe('a')
  })

  test.each([3000, 0])('carries a level far beyond 4 KB, of which the client has built %i crates', async (crates) => {
    const hosted = await openRoom({ crates: 3000 })
    const { world } = await enter(hosted, 'a', createGame({ authority: false, crates }))
    expect(play.getHealth(world, play.findByStableId(world, 'crate-2999'))).toBe(10)
  })

  test('says which limit to change when a message is too large for it', async () => {
    const game = createGame({ authority: false, crates: 3000, net: { maxRequestBytes: 20_000 } })
    await expect(enter(await openRoom({ crates: 3000 }), 'a', game)).rejects.toThrow('maxPayload')
  })

  test('closes with the link, whichever end closes it', async () => {
    const hosted = await openRoom()
    const [a, b, c] = [await enter(hosted, 'a'), await enter(hosted, 'b'), await enter(hosted, 'c')]
    a.link.close()
    b.room.send('bp', { not: 'bytes' })
    await until(() => expect(hosted.clients).toHaveLength(1))
    await until(() => expect(b.link.closed?.reason).toBe('net.malformed'))
    expect(hosted.left.toSorted()).toEqual(['a', 'b'])
    expect(c.link.closed).toBeUndefined()
  })

  test('is closed by the server even if the client ignores its link', async () => {
    const hosted = await openRoom()
    const room = await takeSeat(hosted, 'a')
    play.destroy(hosted.world, play.findPlayer(hosted.world, 'a'))
    await until(() => expect(room.connection.isOpen).toBe(false))
    await expect(connect(room)).rejects.toMatchObject({ cause: { reason: 'net.closed' } })
    expect(hosted.left).toEqual([])
  })

  test('is left when the declarations differ, and the error names the difference', async () => {
    const hosted = await openRoom()
    const game = createGame({ authority: false })
    play.registerRequest(game.world, play.defineRequest('game.dance', {}), () => play.OK)
    await expect(enter(hosted, 'a', game)).rejects.toThrow('game.dance')
    await until(() => expect(hosted.clients).toHaveLength(0))
  })
})

describe('a room', () => {
  test('reports a step that throws, and goes on', async () => {
    const hosted = await openRoom()
    const fault = new Error('a system failed')
    play.addSystem(hosted.world, () => {
      throw fault
    })
    const { link } = await enter(hosted, 'a')
    expect(hosted.errors[0]).toEqual(fault)
    expect(link.closed).toBeUndefined()
  })

  test('logs what onError throws, which never reaches its timer', () => {
    const logged = vi.spyOn(console, 'error').mockReturnValue()
    const failure = new Error('onError failed')
    const fail = () => {
      throw failure
    }
    const { world } = createGame({ authority: true, net: { onError: fail } })
    play.addSystem(world, fail)
    let onTimer
    hostWorld({ onMessage() {}, setSimulationInterval: (run) => (onTimer = run) }, world, { tick: 0.01, join: fail })
    expect(() => onTimer(20)).not.toThrow()
    expect(play.getTime(world)).toBe(0.02)
    expect(logged.mock.calls).toEqual([[failure], [failure]])
    logged.mockRestore()
  })

  test('ends its links and stops its world when it is disposed', async () => {
    const hosted = await openRoom()
    const { link } = await enter(hosted, 'a')
    await hosted.disconnect()
    const time = play.getTime(hosted.world)
    await stepsPass(await openRoom(), 5)
    await until(() => expect(link.closed?.reason).toBe('net.closed'))
    expect(play.getTime(hosted.world)).toEqual(time)
    expect(hosted.left).toEqual(['a'])
  })

  test('ends its links when its world is reset, leaves no old player, and takes the clients again', async () => {
    const hosted = await openRoom()
    const first = await enter(hosted, 'a')
    createGame({ authority: true, world: resetWorld(hosted.world) })
    await until(() => expect([first.link.closed?.reason, hosted.clients.length]).toEqual(['net.reset', 0]))
    expect(hosted.left).toEqual([])
    const { world, player } = await enter(hosted, 'a', first)
    expect(play.getPlayerId(world, player)).toBe('a')
    expect(hosted.errors).toEqual([])
  })

  test('is left by a client whose world is reset', async () => {
    const hosted = await openRoom()
    const { world, link } = await enter(hosted, 'a')
    createGame({ authority: false, world: resetWorld(world) })
    expect(link.closed.reason).toBe('net.reset')
    await until(() => expect([hosted.left, hosted.clients.length]).toEqual([['a'], 0]))
  })

  test('keeps a client whose messages of a 5 s stall come at once, and closes one that floods', async () => {
    const hosted = await openRoom()
    const [good, bad] = [await enter(hosted, 'a'), await enter(hosted, 'b')]
    const send = ({ world, player }, length) =>
      Promise.all(Array.from({ length }, () => play.requestSortInventory(world, player, player)))
    const now = performance.now.bind(performance)
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 5000)
    const [answers] = await Promise.all([send(good, 300), send(bad, 7000)])
    clock.mockRestore()
    expect(answers.filter(({ ok }) => ok)).toHaveLength(300)
    expect([good.link.closed?.reason, bad.link.closed?.reason]).toEqual([undefined, 'net.too-frequent'])
  })

  test('is disposed once it has been empty for long enough, unless it was set to stay', async () => {
    const [staying, going] = [await openRoom({ keepEmptyFor: 0.05 }), await openRoom({ keepEmptyFor: 0.05 })]
    staying.autoDispose = false
    for (const hosted of [staying, going]) await (await enter(hosted, 'a')).room.leave()
    await until(() => expect(matchMaker.getLocalRoomById(going.roomId)).toBeUndefined())
    expect(matchMaker.getLocalRoomById(staying.roomId)).toBe(staying)
  })

  test('takes even steps from an uneven timer, and makes up for only a little of a stall', () => {
    const run = vi.fn()
    const onTimer = pace(0.05, run)
    const steps = [49, 51, 48, 102, -5000, 60_000, 50].map((milliseconds) => {
      run.mockClear()
      onTimer(milliseconds)
      return run.mock.calls.length
    })
    expect(steps).toEqual([1, 1, 1, 2, 0, 6, 1])
  })

  test('is set up with errors that name the fault', async () => {
    const room = { onMessage() {}, setSimulationInterval() {} }
    const [authority, client] = [true, false].map((authority) => createGame({ authority }).world)
    expect(() => hostWorld(room, authority, {})).toThrow('join')
    expect(() => hostWorld(room, authority, { join: () => 0, tick: 0 })).toThrow('tick')
    expect(() => hostWorld(room, client, { join: () => 0 })).toThrow('this world is a client')
    await expect(connectToRoom(client, Promise.resolve())).rejects.toThrow('a joined Room of @colyseus/sdk')
  })
})
