import * as bp from '@bitplay/core'
import { resetWorld } from 'bitecs'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { addGracePeriod, stayConnected } from '../src/index.ts'
import { DT, fail, Guest, Room } from './room.ts'

describe('a grace period', () => {
  function setUp() {
    const room = new Room()
    const left: string[] = []
    const stop = addGracePeriod(room.world, 2, (player) => left.push(bp.getPlayerId(room.world, player)))
    return { room, left, stop, guest: room.join('a') }
  }

  it('lets a player leave once, when it is over', () => {
    const { room, left, guest } = setUp()
    room.join('b')
    guest.link.close()
    room.tick(1.9 / DT)
    expect(left).toEqual([])
    room.tick(0.2 / DT)
    expect(left).toEqual(['a'])
    room.tick(3 / DT)
    expect(left).toEqual(['a'])
  })

  it('ends with a return, and is whole again at the next loss', () => {
    const { room, left, guest } = setUp()
    for (let losses = 0; losses < 3; losses++) {
      guest.link.close()
      room.tick(1.5 / DT)
      guest.connect('a')
    }
    room.tick(3 / DT)
    expect(left).toEqual([])
  })

  it.each<[string, (game: ReturnType<typeof setUp>) => unknown]>([
    ['a newer link has taken over', ({ room }) => room.join('a')],
    [
      'the player is removed meanwhile',
      ({ room, guest }) => [guest.link.close(), bp.removePlayer(room.world, guest.player)],
    ],
    ['it is stopped', ({ guest, stop }) => [guest.link.close(), stop()]],
  ])('lets nobody leave if %s', (_, change) => {
    const game = setUp()
    change(game)
    game.room.tick(3 / DT)
    expect(game.left).toEqual([])
  })

  it('refuses bad set-up', () => {
    const { room, guest } = setUp()
    expect(() => addGracePeriod(room.world, -1, () => {})).toThrow('seconds')
    expect(() => addGracePeriod(guest.world, 1, () => {})).toThrow('client')
  })
})

describe('staying connected', () => {
  beforeEach(() => void vi.useFakeTimers())
  afterEach(() => void vi.useRealTimers())
  const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000)

  function setUp(before: (attempt: number) => unknown = () => {}) {
    const room = new Room()
    const guest = new Guest(room)
    const game = { room, guest, attempts: 0, log: [] as string[], stop: () => {} }
    const connect = async () => (await before(++game.attempts), guest.connect('a').link)
    game.stop = stayConnected(guest.world, connect, {
      onChange: (status) => game.log.push('why' in status ? `${status.state} ${status.why.reason}` : status.state),
    })
    return game
  }

  it('tries until the server is there, and again when the link ends', async () => {
    const game = setUp((attempt) => attempt < 3 && fail('refused'))
    await pass(5)
    game.guest.serverLink.close()
    await pass(5)
    expect(game.log).toEqual([
      'connecting',
      'retrying net.disconnected',
      'connected',
      'retrying net.closed',
      'connected',
    ])
    expect(game.attempts).toBe(4)
  })

  it('tells of an attempt that hangs, and begins no second one beside it', async () => {
    const game = setUp(() => new Promise((resolve) => setTimeout(resolve, 60_000)))
    await pass(3.1)
    expect(game.log).toEqual(['connecting', 'silent'])
    await pass(60)
    expect([game.log.at(-1), game.attempts]).toEqual(['connected', 1])
  })

  it('tells of a silent link, and of its next word', async () => {
    const { room, guest, log } = setUp()
    await pass(1)
    for (let i = 0; i < 4; i++) bp.step(guest.world, 1)
    await pass(1)
    room.tick(30)
    await pass(1)
    expect(log).toEqual(['connecting', 'connected', 'silent', 'connected'])
  })

  it.each<[string, (game: ReturnType<typeof setUp>) => unknown]>([
    ['net.replaced', ({ room }) => room.join('a')],
    ['net.player-removed', ({ room, guest }) => [bp.removePlayer(room.world, guest.player), room.tick()]],
    ['net.reset', ({ guest }) => [resetWorld(guest.world), guest.link.close()]],
  ])('gives up after %s', async (reason, end) => {
    const game = setUp()
    await pass(1)
    end(game)
    await pass(10)
    expect([game.log.at(-1), game.attempts]).toEqual([`ended ${reason}`, 1])
  })

  it("gives up on an error's cause, too", async () => {
    const { log } = setUp(() => Promise.reject(new Error('other', { cause: bp.refuse('net.mismatch', 'other') })))
    await pass(10)
    expect(log).toEqual(['connecting', 'ended net.mismatch'])
  })

  it.each([0.5, 2])('stopped after %f s, closes even a link that comes later', async (seconds) => {
    const game = setUp(() => new Promise((resolve) => setTimeout(resolve, 1000)))
    await pass(seconds)
    game.stop()
    const told = [...game.log]
    await pass(10)
    expect([game.guest.link.closed?.reason, game.attempts, game.log]).toEqual(['net.closed', 1, told])
    expect(vi.getTimerCount()).toBe(0)
  })
})
