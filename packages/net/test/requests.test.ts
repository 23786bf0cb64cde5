import * as bp from '@bitplay/core'
import { expect, it } from 'vitest'
import { addRelevance } from '../src/index.ts'
import { Pay, Room, Shouted } from './room.ts'

it("answers each request in the link's player's name, with the client's own entities, after its state", async () => {
  const room = new Room()
  const to = room.spawn()
  const guest = room.join('a', (game) => [game.spawn(), game.spawn()])
  const answers = [guest.pay({ amount: 2, to: guest.local(to) }), guest.pay({ memo: 'refuse' })]
  const failures: string[] = []
  bp.on(guest.world, bp.RequestFailed, ({ reason }) => failures.push(reason))
  room.tick()
  expect(await Promise.all(answers)).toEqual([
    { ok: true, payer: guest.local(guest.player), to: guest.local(to) },
    bp.refuse('game.no', 'No.'),
  ])
  expect(guest.bank).toBe(2)
  expect(failures).toEqual(['game.no'])
})

it('does nothing twice for a repeat, and takes a copied message as the doing of its own link', () => {
  const room = new Room()
  const [a, b] = [room.join('a'), room.join('b')]
  void a.pay()
  const message = a.sent.at(-1)!
  room.tick()
  expect(room.cost(a, () => a.up(message))).toBe(0)
  expect(room.bank).toBe(1)
  room.cost(b, () => b.up(message))
  expect(b.wire).toContain(`"payer":${b.player}`)
})

it('refuses on the client what need not be sent', async () => {
  const room = new Room()
  const [a, b] = [room.join('a'), room.join('b')]
  a.sent = []
  const results = await Promise.all([
    a.pay({ amount: 10 }),
    a.pay({ memo: 'x'.repeat(4000) }),
    bp.request(a.world, a.local(b.player), Pay),
  ])
  expect(results).toMatchObject([
    { reason: 'core.bad-argument' },
    { reason: 'net.too-large' },
    { reason: 'net.not-local-player' },
  ])
  expect(a.sent).toEqual([])
})

it('checks ranges and names again on the server', async () => {
  const room = new Room()
  const guest = room.join('a')
  const me = bp.getLocalPlayer(guest.world)
  const loose = bp.defineRequest('game.pay', { ...Pay.fields, amount: bp.u8() })
  const answers = [
    bp.request(guest.world, me, loose, { amount: 200 }),
    bp.request(guest.world, me, bp.defineRequest('game.other', {})),
  ]
  room.tick()
  expect(await Promise.all(answers)).toMatchObject([
    { reason: 'core.bad-argument' },
    { reason: 'core.unknown-request' },
  ])
  expect(room.bank).toBe(0)
})

it("gives the handler 0 for an entity out of the sender's sight", async () => {
  const room = new Room()
  const target = room.spawn()
  const guest = room.join('a')
  const held: Uint8Array[] = []
  guest.up = (bytes) => void held.push(bytes)
  const answer = guest.pay({ to: guest.local(target) })
  addRelevance(room.world, () => false)
  room.tick()
  guest.serverLink.receive(held[0])
  room.tick()
  expect((await answer).ok).toBe(true)
  expect(guest.wire).toContain('"to":0')
})

it('takes back a handler that throws, and tells only the host why', async () => {
  const room = new Room()
  const guest = room.join('a')
  const answer = guest.pay({ memo: 'throw' })
  room.tick()
  expect(await answer).toMatchObject({ reason: 'net.failed' })
  expect(room.bank).toBe(0)
  expect(room.errors).toEqual([new Error('private detail')])
  expect(guest.wire.includes('private')).toBe(false)
})

it('resolves requests in flight, and later ones, when the link ends', async () => {
  const guest = new Room().join('a')
  const inFlight = guest.pay()
  guest.serverLink.close()
  expect(await Promise.all([inFlight, guest.pay()])).toMatchObject([
    { reason: 'net.disconnected' },
    { reason: 'net.disconnected' },
  ])
})

it('takes a request that a listener makes while its update is still being sent', () => {
  const room = new Room()
  const [a, b] = [room.join('a'), room.join('b')]
  bp.on(a.world, Shouted, () => void a.pay())
  bp.emit(room.world, Shouted)
  room.tick(2)
  expect(room.bank).toBe(1)
  expect(a.bank).toBe(1)
  expect(b.bank).toBe(1)
})

it.each([bp.batch, bp.dryRun])('holds a request back that comes inside %o', (inside) => {
  const room = new Room()
  const guest = room.join('a')
  inside(room.world, () => {
    void guest.pay()
    guest.sent.at(-1)!.fill(0)
    expect(room.bank).toBe(0)
  })
  room.tick()
  expect(guest.bank).toBe(1)
})
