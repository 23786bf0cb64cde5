import * as bp from '@bitplay/core'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { netState } from '../src/state.ts'
import { both, DT, Guest, reasons, Room } from './room.ts'

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }))
afterEach(() => void vi.useRealTimers())

const wait = (seconds: number): unknown => vi.advanceTimersByTime(1000 * seconds)

function pay(guest: Guest, times: number): void {
  for (let i = 0; i < times; i++) void guest.pay()
}

/** Steps with the real clock keeping pace. */
function run(room: Room, seconds: number, eachStep?: () => unknown): void {
  for (let i = 0; i < seconds / DT; i++) {
    wait(DT)
    room.tick()
    eachStep?.()
  }
}

describe('the message rate', () => {
  it("allows the stated rate and burst by the world's clock, and no more", () => {
    const room = new Room({ maxMessageRate: 10 })
    const guest = room.join('a')
    for (let i = 0; i < 30; i++) {
      room.tick(6)
      pay(guest, 1)
    }
    room.tick(120)
    pay(guest, 25)
    expect(room.bank).toBe(50)
    expect(reasons(guest)).toEqual(both('net.too-frequent'))
  })

  it('does not add up what the two clocks allow', () => {
    const room = new Room({ maxMessageRate: 40 })
    const guest = room.join('a')
    run(room, 5, () => pay(guest, 1))
    expect(reasons(guest)).toEqual(both('net.too-frequent'))
  })

  it.each([0, 5])('takes what a stall of 5 s has held up, %i steps after it', (steps) => {
    const room = new Room()
    const [good, bad] = [room.join('a'), room.join('b')]
    wait(5)
    run(room, steps * DT)
    pay(good, 5 * 120)
    pay(bad, 8 * 120)
    expect([reasons(good), reasons(bad)]).toEqual([both(), both('net.too-frequent')])
  })

  it('forgets a stall once the server has run as long again', () => {
    const room = new Room()
    const guest = room.join('a')
    wait(5)
    run(room, 6)
    pay(guest, 250)
    expect(room.bank).toBe(240)
  })

  it.each([
    ['does not step', () => undefined],
    ['steps by 0', (room: Room) => bp.step(room.world, 0)],
    ['runs in slow motion', (room: Room) => bp.step(room.world, DT / 10)],
  ])('keeps a client at half the rate, and closes a flood, while the server %s', async (_, frame) => {
    const room = new Room()
    const [good, bad] = [room.join('a'), room.join('b')]
    const answers = []
    for (let i = 0; i < 20 / DT; i++) {
      wait(DT)
      frame(room)
      answers.push(good.pay())
      pay(bad, 4)
    }
    room.tick()
    expect([reasons(good), reasons(bad)]).toEqual([both(), both('net.too-frequent')])
    expect((await Promise.all(answers)).filter(({ ok }) => !ok)).toEqual([])
  })
})

describe('requests that wait for a server that does not step', () => {
  function payForMinutes(guest: Guest): Promise<bp.Result>[] {
    return Array.from({ length: 200 }, () => {
      wait(1)
      return guest.pay()
    })
  }

  it("are refused by the client past a minute's worth, and the link stays", async () => {
    const room = new Room({ maxMessageRate: 2 })
    const guest = room.join('a')
    const answers = payForMinutes(guest)
    room.tick()
    answers.push(guest.pay())
    room.tick()
    const refusals = (await Promise.all(answers)).flatMap((answer) => (answer.ok ? [] : answer.reason))
    expect(refusals).toEqual(Array(80).fill('net.busy'))
    expect([room.bank, reasons(guest)]).toEqual([121, both()])
  })

  it('close the link of a client that goes on all the same', () => {
    const room = new Room({ maxMessageRate: 2 })
    const guest = room.join('a')
    Object.assign(netState(guest.world).client!, { maxPending: Infinity })
    void payForMinutes(guest)
    expect([room.bank, reasons(guest)]).toEqual([120, both('net.too-frequent')])
  })
})

describe('connecting again and again', () => {
  const isOpen = (guest: Guest): boolean => guest.received.length > 1

  /** How many links opened in 10 s, of a player who connects again as soon as it can. */
  function churn(room: Room, onOpen?: (guest: Guest) => unknown): number {
    const guest = room.join('a')
    let opened = 0
    for (const end = bp.getTime(room.world) + 10; bp.getTime(room.world) < end;) {
      if (!isOpen(guest)) room.tick()
      else {
        opened++
        onOpen?.(guest)
        guest.received = []
        guest.connect('a')
      }
    }
    return opened
  }

  it('is free in a small world', () => {
    expect(churn(new Room())).toBeGreaterThanOrEqual(599)
  })

  it('gets a large world once a second after the first few, and holds up no other player', () => {
    const room = new Room()
    Object.defineProperty(netState(room.world).engine, 'idLimit', { value: 10_000 })
    expect(churn(room)).toBeOneOf([15, 16])
    expect(isOpen(room.join('b'))).toBe(true)
  })

  it('gets no more messages through than staying would', () => {
    const room = new Room({ maxMessageRate: 10 })
    churn(room, (guest) => pay(guest, 30))
    expect(room.bank).toBeGreaterThan(100)
    expect(room.bank).toBeLessThanOrEqual(10 * (10 + 5 + 2))
  })
})
