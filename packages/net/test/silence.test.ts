import * as bp from '@bitplay/core'
import { expect, it } from 'vitest'
import { LinkSilenceChanged } from '../src/index.ts'
import { both, DT, Guest, reasons, Room, type Game } from './room.ts'

function logSilence({ world }: Game): string[] {
  const log: string[] = []
  bp.on(world, LinkSilenceChanged, ({ player, silent }) => log.push(`${bp.getPlayerId(world, player)} ${silent}`))
  return log
}

function stepAlone({ world }: Game, seconds: number): void {
  for (let i = 0; i < seconds / DT; i++) bp.step(world, DT)
}

it('tells a client within seconds that its server is silent, keeps the link, and tells when that is over', () => {
  const room = new Room()
  const guest = room.join('a')
  const log = logSilence(guest)
  stepAlone(guest, 2.9)
  expect(guest.link.silent).toBe(false)
  stepAlone(guest, 0.2)
  expect(guest.link.silent).toBe(true)
  stepAlone(guest, 90)
  room.tick(20)
  expect([log, guest.link.silent, reasons(guest)]).toEqual([['a true', 'a false'], false, both()])
})

it('tells the server which client is silent, and not one that only has nothing to say', () => {
  const room = new Room({ maxMessageRate: 1, silentAfter: 1 })
  const [mute, idle] = [room.join('a'), room.join('b')]
  const log = logSilence(room)
  const held: Uint8Array[] = []
  mute.up = (bytes) => void held.push(bytes)
  stepAlone(room, 30)
  expect([log, mute.serverLink.silent, held.length]).toEqual([['a true'], true, 1])
  mute.serverLink.receive(held[0])
  expect([log, reasons(mute), reasons(idle)]).toEqual([['a true', 'a false'], both(), both()])
})

it('does not take a server that steps by 0 for silent', () => {
  const room = new Room()
  const guest = new Guest(room, { maxSilence: 1 }).connect('a')
  for (let i = 0; i < 10 / DT; i++) {
    bp.step(room.world, 0)
    bp.step(guest.world, DT)
  }
  expect(reasons(guest)).toEqual(both())
})

it('does not take one huge step for silence', () => {
  const room = new Room()
  const guest = room.join('a')
  const logs = [room, guest].map(logSilence)
  for (const { world } of [guest, room]) bp.step(world, 3600)
  expect(logs).toEqual([[], []])
})

it.each(['up', 'down'] as const)('ends the link after maxSilence of nothing going %s', (way) => {
  const limit = { maxSilence: 5 }
  const room = new Room(way === 'up' ? limit : {})
  const guest = new Guest(room, way === 'down' ? limit : {}).connect('a')
  guest[way] = () => undefined
  room.tick(4.9 / DT)
  expect(reasons(guest)).toEqual(both())
  room.tick(0.2 / DT)
  expect(reasons(guest)).toEqual(both('net.timeout'))
  expect([guest.link.silent, guest.serverLink.silent]).toEqual([false, false])
})
