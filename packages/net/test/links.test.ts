import * as bp from '@bitplay/core'
import { hashWorld } from '@bitplay/save'
import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import {
  acceptClient,
  addRelevance,
  connectToServer,
  getNetId,
  installNet,
  LinkClosed,
  LinkOpened,
  netOf,
  sendUpdates,
} from '../src/index.ts'
import { ACK } from '../src/wire/messages.ts'
import { both, fail, Game, Guest, reasons, Room, Shouted } from './room.ts'

const shout = (room: Room, size: number): void => bp.emit(room.world, Shouted, { text: 'x'.repeat(size) })

describe('meeting', () => {
  it('names every difference at both ends, and sends no state', () => {
    const room = new Room()
    bp.createComponent(
      room.world,
      'game.fuel',
      { litres: bp.u8(0, { max: 50 }), brand: bp.text() },
      { replicate: 'all' },
    )
    bp.registerRequest(room.world, bp.defineRequest('game.honk', {}), () => bp.OK)
    const guest = room.join('a', ({ world }) => {
      bp.createComponent(world, 'game.fuel', { litres: bp.u8(0, { max: 40 }) }, { replicate: 'all' })
      bp.replicateEvent(world, bp.defineEvent('game.crashed', {}))
    })
    expect(reasons(guest)).toEqual(both('net.mismatch'))
    expect(guest.received).toHaveLength(1)
    for (const part of [
      /litres is .*50.* on the server and .*40/,
      /brand .* missing on the client/,
      /server has the request game.honk/,
      /client has the event game.crashed/,
    ])
      expect(guest.serverLink.closed?.message).toMatch(part)
  })

  it('refuses a client that expects another answer to a request', () => {
    const register = ({ world }: Game, found: bp.Field): unknown =>
      bp.registerRequest(world, bp.defineRequest('game.find', {}, { answer: { found } }), () =>
        bp.refuse('game.no', 'No.'),
      )
    const room = new Room()
    register(room, bp.entity())
    const guest = room.join('a', (game) => register(game, bp.u32()))
    expect(guest.link.closed?.message).toMatch(/game.find, the answer's field found is entity/)
  })

  it('sends a client no event from before its link opened', () => {
    const room = new Room()
    const guest = new Guest(room)
    const heard: string[] = []
    bp.on(guest.world, Shouted, ({ text }) => heard.push(text))
    const pass = guest.up
    guest.up = () => undefined
    guest.connect('a')
    bp.emit(room.world, Shouted, { text: 'early' })
    guest.sent.forEach(pass)
    room.tick()
    bp.emit(room.world, Shouted, { text: 'in time' })
    room.tick()
    expect(heard).toEqual(['in time'])
  })

  it.each(['up', 'down'] as const)('refuses another protocol version going %s', (way) => {
    const guest = new Guest(new Room())
    const pass = guest[way]
    guest[way] = (bytes) => pass(bytes[0] === 1 ? bytes.with(1, 9) : bytes)
    expect(reasons(guest.connect('a'))).toEqual(both('net.mismatch'))
    expect(guest.link.closed?.message).toMatch(/protocol.* 9/)
  })

  it('refuses a client with another up axis', () => {
    const room = new Room()
    const world = createWorld()
    bp.installCore(world, { authority: false, up: 'z' })
    const link = connectToServer(world, vi.fn<() => void>())
    acceptClient(room.world, room.join('a').player, (bytes) => link.receive(bytes))
    room.tick()
    expect(link.closed?.message).toContain('up is y on the server and z on the client')
  })

  it.each(['serverLink', 'link'] as const)('gives up at the %s when the other end never answers', (end) => {
    const limit = { maxHandshakeTime: 2 }
    const room = new Room(end === 'serverLink' ? limit : {})
    const [good, mute] = [room.join('a'), new Guest(room, end === 'link' ? limit : {})]
    mute.up = () => undefined
    mute.connect('b')
    room.tick(110)
    expect(mute[end].closed).toBeUndefined()
    room.tick(20)
    expect(mute[end].closed?.reason).toBe('net.timeout')
    expect(reasons(good)).toEqual(both())
  })

  it('gives up on a client that calls advanceClock in place of step', () => {
    const guest = new Guest(new Room(), { maxHandshakeTime: 2 })
    guest.down = () => undefined
    guest.connect('a')
    for (let second = 0; second < 3; second++) bp.advanceClock(guest.world, 1)
    expect(guest.link.closed?.reason).toBe('net.timeout')
  })

  it('does not count a huge step against a link that is opening', () => {
    const room = new Room()
    const guest = new Guest(room)
    guest.down = () => undefined
    guest.connect('a')
    for (const { world } of [room, guest]) bp.step(world, 3600)
    guest.down = (bytes) => guest.link.receive(bytes)
    guest.down(guest.received[0])
    room.tick()
    expect(reasons(guest)).toEqual(both())
    expect(bp.getPlayerId(guest.world, bp.getLocalPlayer(guest.world))).toBe('a')
  })

  it('throws for wrong set-up', () => {
    const room = new Room()
    const guest = room.join('a')
    expect(() => acceptClient(room.world, addEntity(room.world), vi.fn<() => void>())).toThrow('no player')
    expect(() => acceptClient(guest.world, 1, vi.fn<() => void>())).toThrow('is a client')
    expect(() => connectToServer(room.world, vi.fn<() => void>())).toThrow('is an authority')
    expect(() => bp.createComponent(room.world, 'game.late', {}, { replicate: 'all' })).toThrow('before acceptClient')
    expect(() => installNet(room.world, { maxMessageRate: 0 })).toThrow('maxMessageRate')
  })

  it('takes settings once, at any time before the first link', () => {
    const [world, late] = [createWorld(), createWorld()]
    bp.installCore(world)
    expect(netOf(world).settings.maxEntities).toBe(2_000_000)
    const eid = addEntity(world)
    const id = getNetId(world, eid)
    addRelevance(world, () => true)
    installNet(world, { maxEntities: 5 })
    expect(netOf(world).settings.maxEntities).toBe(5)
    expect(getNetId(world, eid)).toEqual(id)
    expect(() => installNet(world)).toThrow('already installed')
    bp.installCore(late, { authority: false })
    connectToServer(late, vi.fn<() => void>())
    expect(() => installNet(late)).toThrow('before acceptClient or connectToServer')
  })

  it('can be awaited at both ends, and a request before that says so', async () => {
    const room = new Room()
    const guest = new Guest(room)
    const pass = guest.up
    guest.up = () => undefined
    guest.spawn()
    guest.connect('a')
    expect(await guest.pay()).toEqual(
      bp.refuse('net.disconnected', 'The link is not open yet: await link.opened first.'),
    )
    expect(await Promise.race([guest.link.opened, guest.serverLink.opened, Promise.resolve('waits')])).toBe('waits')
    guest.sent.forEach(pass)
    room.tick()
    guest.link.close()
    expect(await guest.link.opened).toEqual({ ok: true, player: guest.local(guest.player) })
    expect(await guest.serverLink.opened).toEqual({ ok: true, player: guest.player })
  })

  it('tells those who await it why it ended first', async () => {
    const guest = new Room().join('a', ({ world }) => bp.replicateEvent(world, bp.defineEvent('game.crashed', {})))
    for (const link of [guest.link, guest.serverLink])
      expect(await link.opened).toMatchObject({ ok: false, reason: 'net.mismatch' })
  })

  it('tells once of opening, replacing and a removed player', () => {
    const room = new Room()
    const log: string[] = []
    bp.on(room.world, LinkOpened, () => log.push('opened'))
    bp.on(room.world, LinkClosed, ({ reason }) => log.push(reason))
    const [first, second] = [room.join('a'), room.join('a')]
    bp.destroy(room.world, second.player)
    room.spawn()
    room.tick(2)
    second.serverLink.close()
    expect(log).toEqual(['opened', 'net.replaced', 'opened', 'net.player-removed'])
    expect(reasons(first)).toEqual(both('net.replaced'))
    expect(reasons(second)).toEqual(both('net.player-removed'))
  })
})

describe('limits', () => {
  it.each([
    ['net.too-large', new Uint8Array(4001)],
    ['net.malformed', new Uint8Array(0)],
    ['net.malformed', 'text' as never],
  ])('close one link with %s, and the others go on', (reason, bytes) => {
    const room = new Room()
    const [bad, good] = [room.join('a'), room.join('b')]
    bad.up(bytes)
    void bad.pay()
    void good.pay()
    room.tick()
    expect(reasons(bad)).toEqual(both(reason))
    expect(good.bank).toBe(1)
  })

  it('drop a client that never reads, and spare one that does, however low its rate', () => {
    const room = new Room({ maxUnreadBytes: 2000, maxMessageRate: 1 })
    const [deaf, good] = [room.join('a'), room.join('b')]
    deaf.down = () => undefined
    deaf.received = []
    for (let i = 0; i < 100; i++) {
      shout(room, 300)
      room.tick()
    }
    expect(deaf.serverLink.closed?.reason).toBe('net.too-slow')
    expect(reasons(good)).toEqual(both())
    expect(deaf.wire.length).toBeLessThan(3000)
  })

  it('drop a client that acknowledges what it has not read', () => {
    const room = new Room({ maxUnreadBytes: 2000 })
    const guest = room.join('a')
    guest.down = () => guest.up(Uint8Array.of(ACK, 0))
    for (let i = 0; i < 20; i++) {
      shout(room, 300)
      room.tick()
    }
    expect(guest.serverLink.closed?.reason).toBe('net.too-slow')
  })

  it('give a client time to read one very large update', () => {
    const room = new Room({ maxUnreadBytes: 2000 })
    const guest = room.join('a')
    guest.down = () => undefined
    shout(room, 50_000)
    room.tick(60)
    expect(guest.serverLink.closed).toBeUndefined()
  })

  it('refuse a whole update for one value that its field does not allow', () => {
    const room = new Room()
    const eid = room.spawn()
    const guest = room.join('a')
    guest.down = (bytes) => {
      const spoiled = Buffer.from(bytes)
      spoiled.writeDoubleLE(NaN, spoiled.indexOf(new Uint8Array(Float64Array.of(0.1).buffer)))
      guest.link.receive(spoiled)
    }
    bp.advanceClock(room.world, 1)
    bp.writeResource(room.world, room.Bank, { x: 5 })
    bp.write(room.world, eid, room.Stats, { debt: 0.1 })
    sendUpdates(room.world)
    expect(guest.link.closed?.reason).toBe('net.malformed')
    expect(guest.bank).toBe(0)
    expect(guest.link.closed?.message).toContain('game.stats.debt')
  })

  it('hold a client to maxEntities in its level', () => {
    const guest = new Room({ maxEntities: 2 }).join('a', (game) => ['x', 'y', 'z'].map((id) => game.spawn({}, id)))
    expect(reasons(guest)).toEqual(both('net.too-large'))
  })

  it.each([{ maxEntities: 50 }, { maxUpdateBytes: 4000 }])('hold a server to %o', (settings) => {
    const room = new Room()
    const guest = new Guest(room, settings).connect('a')
    const entities = Array.from({ length: 60 }, () => room.spawn({ name: 'x'.repeat(100) }))
    expect(reasons(guest)).toEqual(both())
    room.tick(2)
    expect(reasons(guest)).toEqual(both('net.too-large'))
    expect(guest.local(entities[0])).toBe(0)
  })
})

describe('code that throws', () => {
  it('ends only its own link when it is send', () => {
    const room = new Room()
    const [bad, good] = [room.join('a'), room.join('b')]
    bad.down = () => fail('socket')
    void good.pay()
    room.tick()
    expect(bad.serverLink.closed?.reason).toBe('net.send-failed')
    expect(good.bank).toBe(1)
  })

  it('goes to onError when it is onClose', () => {
    const room = new Room()
    acceptClient(room.world, room.join('a').player, vi.fn<() => void>(), { onClose: () => fail('close') }).close()
    expect(room.errors).toEqual([new Error('close')])
  })

  it('stops no update when it is a listener, and onError as well', () => {
    const logged = vi.spyOn(console, 'error').mockReturnValue()
    const room = new Room()
    const guest = new Guest(room, { onError: () => fail('report') }).connect('a')
    bp.on(guest.world, Shouted, () => fail('listener'))
    shout(room, 1)
    room.tick()
    void guest.pay()
    room.tick()
    expect(guest.bank).toBe(1)
    expect(reasons(guest)).toEqual(both())
    expect(logged.mock.calls).toEqual([[new Error('report')]])
    logged.mockRestore()
  })

  it('still comes out of the step when it is a system, while a request waits', () => {
    const room = new Room()
    const guest = room.join('a')
    bp.addSystem(room.world, () => {
      void guest.pay({ memo: 'throw' })
      fail('system')
    })
    expect(() => room.tick()).toThrow('system')
    expect(room.errors).toEqual([new Error('private detail')])
  })
})

describe('spoiled messages', () => {
  const spoils = fc.record({
    edits: fc.array(fc.record({ at: fc.nat(), byte: fc.nat(255) }), { minLength: 1, maxLength: 3 }),
    cut: fc.nat(3),
    index: fc.nat(2),
  })
  const build = (game: Game): number => game.spawn({}, 'rock')

  it.each(['up', 'down'] as const)('going %s never throw, and change nothing when they close the link', (way) => {
    const outcomes = new Set<unknown>()
    const property = fc.property(spoils, ({ edits, cut, index }) => {
      const room = new Room()
      const rock = build(room)
      const [good, bad] = [room.join('a'), new Guest(room)]
      const [reader, pass] = [way === 'up' ? room : bad, bad[way]]
      const link = (): Guest['link'] => (way === 'up' ? bad.serverLink : bad.link)
      let count = 0
      bad[way] = (bytes) => {
        if (count++ !== index) return pass(bytes)
        const spoiled = bytes.slice(0, bytes.length - (cut === 3 ? 1 : 0))
        for (const { at, byte } of edits) spoiled[at % spoiled.length] = byte
        const before = hashWorld(reader.world)
        link().receive(spoiled)
        const { closed } = link()
        outcomes.add(closed?.reason)
        if (closed && hashWorld(reader.world) !== before) reader.errors.push('state changed')
      }
      build(bad)
      bad.connect('b')
      void bad.pay({ amount: 3, memo: 'hi' })
      bp.addRow(room.world, room.spawn({ friend: rock, extra: [1], kind: 'a' }), room.Marks)
      bp.write(room.world, rock, room.Stats, { level: 4, mood: 'wild' })
      shout(room, 1)
      room.tick(2)
      expect(room.errors).toEqual([])
      expect(bad.errors).toEqual([])
      expect(reasons(bad).includes('net.send-failed')).toBe(false)
      expect(reasons(good)).toEqual(both())
      expect(good.bank).toEqual(room.bank)
      expect(good.stats(good.local(rock)).level).toBe(4)
    })
    fc.assert(property, { seed: 1, numRuns: 80 })
    expect([...outcomes]).toEqual(expect.arrayContaining([undefined, 'net.malformed']))
  })
})
