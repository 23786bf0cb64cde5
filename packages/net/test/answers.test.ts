import * as bp from '@bitplay/core'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { addRelevance } from '../src/index.ts'
import { Room, type Game, type Guest } from './room.ts'

const Act = bp.defineRequest('game.act', { target: bp.entity() }, { answer: { found: bp.entity() } })
const SLOW = { replicate: 'all', maxRate: 10 } as const

/** A room whose clients can have any change made as their request. */
function createRoom(settings?: ConstructorParameters<typeof Room>[0]) {
  const room = new Room(settings)
  let work: () => unknown
  const declare = ({ world }: Game) => {
    bp.registerRequest(world, Act, () => ({ ok: true, found: Number(work()) || 0 }))
    return {
      Dial: bp.createComponent(world, 'game.dial', { x: bp.f64(), y: bp.f64(), drawn: bp.local(bp.f64()) }, SLOW),
      Notes: bp.createPool(world, 'game.notes', { x: bp.f64() }, SLOW),
      Total: bp.createResource(world, 'game.total', { x: bp.f64() }, SLOW),
    }
  }
  const tables = declare(room)
  const join = (id: string) => {
    let own!: typeof tables
    return Object.assign(
      room.join(id, (game) => (own = declare(game))),
      own,
    )
  }
  /** The answer comes in the one step that this makes. */
  const ask = (guest: Guest, change: () => unknown, target = 0) => {
    work = change
    const answer = bp.request(guest.world, bp.getLocalPlayer(guest.world), Act, { target: guest.local(target) })
    room.tick()
    return answer
  }
  return { room: Object.assign(room, tables), join, ask }
}

type Machine = ReturnType<typeof createRoom>['room'] | ReturnType<ReturnType<typeof createRoom>['join']>

function stateOf({ world, Dial, Notes, Total }: Machine, eid: number): number[] {
  return [Dial.x[eid], Dial.y[eid], Total.x[0], ...bp.getRows(world, eid, Notes).map((row) => Notes.x[row])]
}

it('sends the asker what maxRate holds back, and keeps the others to the rate', async () => {
  const { room, join, ask } = createRoom()
  const eid = bp.attach(room.world, room.spawn(), room.Dial)
  const [a, b] = [join('a'), join('b')]
  a.Dial.drawn[a.local(eid)] = 7
  const seen = []
  for (const x of [1, 2, 1]) {
    await ask(a, () => bp.write(room.world, eid, room.Dial, { x }))
    seen.push([a, b].map((guest) => guest.Dial.x[guest.local(eid)]))
  }
  expect(seen).toEqual([
    [1, 1],
    [2, 1],
    [1, 1],
  ])
  expect(a.Dial.drawn[a.local(eid)]).toBe(7)
})

it('has each answer find its state, and all clients agree in the end, whatever is held back', () => {
  const change = fc.record({ by: fc.nat(2), kind: fc.nat(4), value: fc.nat(1), steps: fc.nat(3) })
  const property = fc.property(fc.array(change, { minLength: 20, maxLength: 30 }), (changes) => {
    const { room, join, ask } = createRoom()
    const { world, Dial, Notes, Total } = room
    const eid = bp.attach(world, room.spawn(), Dial)
    // So many that they are spliced.
    const rows = Array.from({ length: 10 }, () => bp.addRow(world, eid, Notes))
    const guests = [join('a'), join('b')]
    for (const { by, kind, value, steps } of changes) {
      const write = (): void => {
        bp.write(world, eid, Dial, kind % 2 ? { x: value } : { y: value })
        bp.writeResource(world, Total, { x: value })
        if (kind < 3) bp.write(world, rows[kind], Notes, { x: value })
        else if (kind === 3 || rows.length < 5) rows.push(bp.addRow(world, eid, Notes, { x: value }))
        else bp.removeRow(world, rows.shift()!, Notes)
      }
      const asker = guests.at(by)
      if (asker) void ask(asker, write)
      else write()
      const shown = asker ? stateOf(asker, asker.local(eid)) : stateOf(room, eid)
      expect(shown).toEqual(stateOf(room, eid))
      room.tick(steps)
    }
    room.tick(7)
    for (const guest of guests) expect(stateOf(guest, guest.local(eid))).toEqual(stateOf(room, eid))
  })
  fc.assert(property, { seed: 1, numRuns: 15 })
})

it("counts what a request's listeners change, and what a request only names", async () => {
  const { room, join, ask } = createRoom()
  const eid = room.spawn()
  const guest = join('a')
  const move = (x: number): unknown => bp.attach(room.world, eid, room.Dial, { x })
  const Moved = bp.defineEvent('game.moved', {})
  bp.on(room.world, Moved, () => move(3))
  for (const x of [1, 2]) await ask(guest, () => void move(x))
  await ask(guest, () => bp.emit(room.world, Moved))
  expect(guest.Dial.x[guest.local(eid)]).toBe(3)
  move(4)
  await ask(guest, () => undefined, eid)
  expect(guest.Dial.x[guest.local(eid)]).toBe(4)
})

it('sends nothing early that is hidden or not allowed', async () => {
  const { room, join, ask } = createRoom()
  const [hidden, broken] = [0, 1].map(() => bp.attach(room.world, room.spawn(), room.Dial))
  addRelevance(room.world, (eid) => eid !== hidden)
  const guest = join('a')
  for (const x of [1, 0.123456789]) await ask(guest, () => bp.write(room.world, hidden, room.Dial, { x }))
  await ask(guest, () => bp.write(room.world, broken, room.Dial, { x: 1 }))
  const spoil = (): void => {
    bp.edit(room.world, broken, room.Dial)
    room.Dial.x[broken] = NaN
  }
  expect(() => ask(guest, spoil)).toThrow('bitplay debug')
  expect(guest.wire).not.toContain(Buffer.from(Float64Array.of(0.123456789).buffer).toString('latin1'))
  expect([guest.link.closed, guest.Dial.x[guest.local(broken)], room.errors.length]).toEqual([undefined, 1, 1])
})

it.each(['audience', 'relevance'])(
  'shows the asker at once what its refresh for all has changed, by %s',
  async (by) => {
    const { room, join, ask } = createRoom({ audienceChecks: 2, relevanceChecks: 1 })
    const plans = Array.from({ length: 50 }, () => room.spawn())
    if (by === 'relevance') addRelevance(room.world, (_, viewer) => room.insiders.has(viewer))
    else for (const eid of plans) bp.attach(room.world, eid, room.Plan)
    const guests = [join('a'), join('b')]
    await ask(guests[0], () => {
      for (const { player } of guests) room.insiders.add(player)
      bp.refreshAudiences(room.world)
    })
    const [asker, other] = guests.map(
      (guest) =>
        plans.filter((eid) => bp.has(guest.world, guest.local(eid), by === 'relevance' ? guest.Stats : guest.Plan))
          .length,
    )
    expect(asker).toBe(50)
    expect(other).toBeLessThan(5)
  },
)

it("asks the hooks about an answer's entity out of turn", async () => {
  const { room, join, ask } = createRoom({ relevanceChecks: 1 })
  const found = Array.from({ length: 50 }, () => room.spawn())[25]
  addRelevance(room.world, (_, viewer) => room.insiders.has(viewer))
  const guest = join('a')
  const answer = await ask(guest, () => room.insiders.add(guest.player) && found)
  expect(guest.local(found)).not.toBe(0)
  expect(answer).toEqual({ ok: true, found: guest.local(found) })
})
