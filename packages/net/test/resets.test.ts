import * as bp from '@bitplay/core'
import { getAllEntities, resetWorld } from 'bitecs'
import { expect, it, vi } from 'vitest'
import { acceptClient, connectToServer, LinkClosed, sendUpdates } from '../src/index.ts'
import { both, Guest, reasons, Room, Shouted } from './room.ts'

it("keeps an old link from acting for the player who has got its player's entity id", async () => {
  const old = new Room()
  const a = old.join('a')
  const held: Uint8Array[] = []
  a.up = (bytes) => void held.push(bytes)
  const answer = a.pay()
  const room = new Room({}, resetWorld(old.world))
  expect(reasons(a)).toEqual(both('net.reset'))
  const b = room.join('b')
  expect(b.player).toBe(a.player)
  a.serverLink.receive(held[0])
  void b.pay({ amount: 2 })
  room.tick()
  expect(await answer).toMatchObject({ reason: 'net.disconnected' })
  expect([old.bank, room.bank, b.bank]).toEqual([0, 2, 2])
  expect([...old.errors, ...room.errors]).toEqual([])
})

it("ends a client's link and its requests, of which its new world hears nothing", async () => {
  const room = new Room()
  const old = room.join('a')
  const answer = old.pay()
  const guest = new Guest(room, {}, resetWorld(old.world))
  const heard: string[] = []
  for (const tag of ['core', 'net']) bp.on(guest.world, tag, (_, name) => heard.push(name))
  room.tick()
  expect(await answer).toMatchObject({ reason: 'net.disconnected' })
  expect(reasons(old)).toEqual(both('net.reset'))
  expect([heard, getAllEntities(guest.world)]).toEqual([[], []])
  expect(guest.connect('a').bank).toBe(1)
})

it.each<[string, 'server' | 'client', (room: Room, guest: Guest) => unknown]>([
  ['a message', 'server', (_, guest) => guest.pay()],
  ['sendUpdates', 'server', (room) => sendUpdates(room.world)],
  ['close', 'server', (_, guest) => guest.serverLink.close()],
  ['an update', 'client', (room) => [1, 0].map((dt) => bp.step(room.world, dt))],
  ['a request', 'client', (_, guest) => guest.pay()],
])('notices a reset at %s on the %s, before anything is installed again', (_, end, act) => {
  const room = new Room()
  const guest = room.join('a')
  const { world } = end === 'server' ? room : guest
  const heard: unknown[] = []
  bp.on(world, LinkClosed, ({ player, reason }) => heard.push(player, reason))
  resetWorld(world)
  act(room, guest)
  expect(reasons(guest)).toEqual(both('net.reset'))
  expect([heard, room.bank]).toEqual([[0, 'net.reset'], 0])
})

it('opens no link to a world that was reset', () => {
  const room = new Room()
  const guest = room.join('a')
  expect(() => acceptClient(resetWorld(room.world), guest.player, vi.fn())).toThrow('was reset')
  expect(() => connectToServer(resetWorld(guest.world), vi.fn())).toThrow('was reset')
})

it('removes nothing from the new world when a listener resets it during an update', () => {
  const room = new Room()
  const doomed = room.spawn()
  const guest = room.join('a')
  bp.on(guest.world, Shouted, () => {
    const next = new Guest(room, {}, resetWorld(guest.world))
    for (let i = 0; i < 3; i++) next.spawn()
  })
  bp.destroy(room.world, doomed)
  bp.emit(room.world, Shouted)
  room.tick()
  expect(getAllEntities(guest.world)).toHaveLength(3)
})
