import * as bp from '@bitplay/core'
import { loadWorld, saveWorld } from '@bitplay/save'
import { addEntity, removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { Game, logSight, Room, Shouted } from './room.ts'

const find = ({ world }: Game, id: string): number => bp.findByStableId(world, id)
const buildLevel = (game: Game, size = 3): void => {
  for (let i = 0; i < size; i++) game.spawn({ name: `rock${i}`, level: 5 }, `rock${i}`)
}
function levelRoom(size?: number): Room {
  const room = new Room()
  buildLevel(room, size)
  return room
}

describe('state', () => {
  it('carries every kind of field, rows and resources to present and late clients', () => {
    const room = new Room()
    const early = room.join('a')
    const values = {
      level: 7,
      speed: 0.1,
      debt: -1e-7,
      awake: true,
      mood: 'wild',
      kind: 'a.b',
      name: 'é\ud800',
      extra: { list: [1, null] },
      until: 99.5,
    } as const
    const eid = room.spawn({ ...values, friend: early.player })
    for (const text of ['one', 'two']) bp.addRow(room.world, eid, room.Marks, { text })
    bp.writeResource(room.world, room.Bank, { x: 12 })
    for (const guest of [room.join('b'), early]) {
      expect(guest.stats(guest.local(eid))).toEqual({ ...room.stats(eid), friend: bp.findPlayer(guest.world, 'a') })
      expect(guest.marks(guest.local(eid))).toEqual(['one', 'two'])
      expect(guest.bank).toBe(12)
    }
  })

  it('follows writes, edits, removed rows and detached components', () => {
    const room = new Room()
    const eid = room.spawn({ level: 9 })
    const [first] = ['one', 'two'].map((text) => bp.addRow(room.world, eid, room.Marks, { text }))
    const guest = room.join('a')
    bp.write(room.world, eid, room.Stats, { level: 1 })
    room.tick()
    bp.edit(room.world, eid, room.Stats)
    room.Stats.debt[eid] = 4
    bp.removeRow(room.world, first, room.Marks)
    room.tick()
    expect(guest.stats(guest.local(eid))).toMatchObject({ level: 1, debt: 4 })
    bp.detach(room.world, eid, room.Stats)
    room.tick()
    expect(bp.has(guest.world, guest.local(eid), guest.Stats)).toBe(false)
    expect(guest.marks(guest.local(eid))).toEqual(['two'])
  })

  it('sends a recycled id whole, as another entity', () => {
    const room = new Room()
    const guest = room.join('a')
    const log = logSight(guest)
    const old = room.spawn({ name: 'old', level: 9 })
    bp.addRow(room.world, old, room.Marks)
    room.tick()
    removeEntity(room.world, old)
    expect(room.spawn({ name: 'new', level: 9 })).toBe(old)
    room.tick()
    expect(log).toEqual(['+old', '+new', '-old'])
    expect(guest.stats(guest.local(old))).toEqual(room.stats(old))
    expect(guest.marks(guest.local(old))).toEqual([])
  })

  it('finds a player whose id passed to another entity within one step', () => {
    const room = new Room()
    const old = bp.addPlayer(room.world, addEntity(room.world), { id: 'b' })
    const guest = room.join('a')
    bp.destroy(room.world, old)
    const player = bp.addPlayer(room.world, room.spawn({ name: 'new' }), { id: 'b' })
    room.tick()
    expect(guest.stats(bp.findPlayer(guest.world, 'b'))).toEqual(room.stats(player))
  })

  it('keeps a reference whose target was replaced under the same stable id', () => {
    const room = new Room()
    const old = room.spawn({ name: 'old' }, 'boss')
    const fan = room.spawn({ friend: old })
    const guest = room.join('a')
    bp.destroy(room.world, old)
    bp.write(room.world, fan, room.Stats, { friend: room.spawn({ name: 'new' }, 'boss') })
    room.tick()
    expect(guest.stats(guest.stats(guest.local(fan)).friend).name).toBe('new')
  })

  it('lets an event name an entity that its update removes, after the state that it speaks of', () => {
    const room = new Room()
    const who = room.spawn({ name: 'doomed' })
    const guest = room.join('a')
    const heard: unknown[] = []
    bp.on(guest.world, Shouted, (event) => heard.push(guest.stats(event.who).name, event.text, guest.bank))
    bp.emit(room.world, Shouted, { who, text: 'bye' })
    bp.writeResource(room.world, room.Bank, { x: 3 })
    bp.destroy(room.world, who)
    room.tick(2)
    expect(heard).toEqual(['doomed', 'bye', 3])
  })

  it('holds changes to maxRate, and still delivers the last', () => {
    const room = new Room()
    const eid = bp.attach(room.world, addEntity(room.world), room.Spot)
    const guest = room.join('a')
    const seen = new Set<number>()
    for (let x = 1; x <= 60; x++) {
      bp.write(room.world, eid, room.Spot, { x })
      room.tick()
      seen.add(guest.Spot.x[guest.local(eid)])
    }
    expect(seen.size).toBe(10)
    const late = room.join('b')
    room.tick(6)
    expect([guest, late].map((each) => each.Spot.x[each.local(eid)])).toEqual([60, 60])
  })
})

describe('bytes', () => {
  it('follow what changed, not what exists', () => {
    const costs = [10, 1000].map((size) => {
      const room = new Room()
      const entities = Array.from({ length: size }, () => room.spawn({ name: 'a long name that stays' }))
      const guest = room.join('a')
      const raise = (count: number, level: number): number =>
        room.cost(guest, () =>
          entities.slice(0, count).forEach((eid) => bp.write(room.world, eid, room.Stats, { level })),
        )
      return [raise(0, 2), raise(1, 2), raise(1, 2), raise(10, 3)]
    })
    expect(costs).toEqual([
      [0, 13, 0, 40],
      [0, 13, 0, 40],
    ])
  })

  it('are none for what was rolled back, and a change before that survives it', () => {
    const room = new Room()
    const eid = room.spawn()
    const guest = room.join('a')
    const meddle = (): bp.Result => {
      bp.write(room.world, eid, room.Stats, { level: 50 })
      bp.addRow(room.world, eid, room.Marks)
      bp.emit(room.world, Shouted)
      bp.detach(room.world, eid, room.Stats)
      bp.destroy(room.world, eid)
      return bp.refuse('game.no', 'No.')
    }
    expect(
      room.cost(guest, () => [bp.transact(room.world, meddle), bp.dryRun(room.world, meddle), saveWorld(room.world)]),
    ).toBe(0)
    bp.transact(room.world, () => {
      bp.write(room.world, eid, room.Stats, { level: 2 })
      bp.transact(room.world, meddle)
    })
    room.tick()
    expect(guest.stats(guest.local(eid)).level).toBe(2)
  })
})

describe('levels', () => {
  it('cost nothing while unchanged, and are named by stable id when they change', () => {
    const room = levelRoom(1000)
    const guest = room.join('a', (game) => buildLevel(game, 1000))
    expect(guest.received[1].length).toBeLessThan(30)
    const rock = find(guest, 'rock7')
    room.cost(guest, () => bp.write(room.world, find(room, 'rock7'), room.Stats, { level: 6 }))
    expect(guest.stats(rock).level).toBe(6)
    expect(guest.wire.includes('rock7')).toBe(true)
  })

  it('show a late joiner what was changed or taken', () => {
    const room = levelRoom()
    bp.write(room.world, find(room, 'rock0'), room.Stats, { level: 1 })
    bp.destroy(room.world, find(room, 'rock1'))
    const guest = room.join('a', buildLevel)
    expect(guest.stats(find(guest, 'rock0')).level).toBe(1)
    expect(find(guest, 'rock1')).toBe(0)
  })

  it("give way to the server's when the client has another edition", () => {
    const room = levelRoom()
    const guest = room.join('a', (game) => {
      bp.addRow(game.world, game.spawn({ level: 99 }, 'rock0'), game.Marks)
      game.spawn({}, 'cut')
      bp.setStableId(game.world, addEntity(game.world), 'camera')
    })
    for (const id of ['rock0', 'rock2']) expect(guest.stats(find(guest, id))).toEqual(room.stats(find(room, id)))
    expect(guest.marks(find(guest, 'rock0'))).toEqual([])
    expect(find(guest, 'cut')).toBe(0)
    expect(find(guest, 'camera')).not.toBe(0)
  })
})

describe('a returning player', () => {
  it('gets the present state, without doubles', () => {
    const room = levelRoom()
    const [gone] = [room.spawn({ name: 'gone' }), room.spawn({ name: 'stays' })]
    const guest = room.join('a', buildLevel)
    guest.link.close()
    bp.destroy(room.world, gone)
    bp.destroy(room.world, find(room, 'rock1'))
    room.spawn({ name: 'new' })
    guest.connect('a')
    expect(logSight(guest).sort()).toEqual(['+new', '+rock0', '+rock2', '+stays'])
    expect(bp.getPlayers(guest.world)).toEqual([bp.getLocalPlayer(guest.world)])
  })

  it("keeps a level entity's reference to a named entity that the server made", () => {
    const room = levelRoom()
    bp.write(room.world, find(room, 'rock0'), room.Stats, { friend: room.spawn({ name: 'boss' }, 'boss') })
    const guest = room.join('a', buildLevel).connect('a')
    expect(guest.stats(guest.stats(find(guest, 'rock0')).friend).name).toBe('boss')
  })

  it('loses a resource that it may no longer see', () => {
    const room = new Room()
    const guest = room.join('a')
    room.insiders.add(guest.player)
    bp.writeResource(room.world, room.Orders, { text: 'attack' })
    room.tick()
    expect(bp.readResource(guest.world, guest.Orders).text).toBe('attack')
    room.insiders.clear()
    expect(bp.readResource(guest.connect('a').world, guest.Orders).text).toBe('')
  })
})

it('brings clients to a save that a running server loads, clock included', () => {
  const room = levelRoom()
  const guest = room.join('a', buildLevel)
  room.spawn({ name: 'saved', friend: find(room, 'rock1') }, 'saved')
  room.tick()
  const save = saveWorld(room.world)
  bp.write(room.world, find(room, 'rock0'), room.Stats, { level: 77 })
  for (const id of ['rock1', 'saved']) bp.destroy(room.world, find(room, id))
  room.spawn({ name: 'later' })
  room.tick(200)
  expect(loadWorld(room.world, save).ok).toBe(true)
  room.tick()
  expect(logSight(guest).sort()).toEqual(['+rock0', '+rock1', '+rock2', '+saved'])
  expect(guest.stats(find(guest, 'rock0')).level).toBe(5)
  expect(guest.stats(find(guest, 'saved')).friend).toBe(find(guest, 'rock1'))
  expect(bp.getTime(guest.world)).toEqual(bp.getTime(room.world))
  expect(guest.link.closed).toBeUndefined()
})
