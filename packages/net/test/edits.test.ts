import * as bp from '@bitplay/core'
import { hasComponent } from 'bitecs'
import { expect, it } from 'vitest'
import { sendUpdates } from '../src/index.ts'
import { Guest, Room, type Game } from './room.ts'

const GAUGE = { low: bp.f64(), high: bp.f64(1) }
const SPARK = { heat: bp.f32(1), size: bp.u8(), glow: bp.local(bp.f32()) }

function declare({ world }: Game): { Gauge: bp.Component<typeof GAUGE>; Sparks: bp.Pool<typeof SPARK> } {
  return {
    Gauge: bp.createComponent(world, 'game.gauge', GAUGE, {
      replicate: 'all',
      validate: ({ low, high }) => (low > high ? 'low is above high' : undefined),
    }),
    Sparks: bp.createPool(world, 'game.sparks', SPARK, { replicate: 'all' }),
  }
}

function setUp(): { room: Room; guest: Guest; eid: number } & Record<'ours' | 'theirs', ReturnType<typeof declare>> {
  const room = new Room()
  const guest = new Guest(room)
  const [ours, theirs] = [declare(room), declare(guest)]
  const eid = room.spawn({ debt: 7 })
  return { room, guest: guest.connect('a'), eid, ours, theirs }
}

const messages = ({ errors }: Game): string[] => errors.map((error) => (error as Error).message)

it('a NaN costs only its own value, is reported once, and gives way to the next good one', () => {
  const { room, guest, eid } = setUp()
  for (const level of [2, 3]) {
    bp.edit(room.world, eid, room.Stats)
    room.Stats.debt[eid] = NaN
    room.Stats.level[eid] = level
    sendUpdates(room.world)
  }
  expect(guest.stats(guest.local(eid))).toMatchObject({ debt: 7, level: 3 })
  expect(messages(room)).toEqual([expect.stringMatching(/game.stats.debt.*NaN/)])
  bp.write(room.world, eid, room.Stats, { debt: 8 })
  room.tick()
  expect(guest.stats(guest.local(eid)).debt).toBe(8)
})

it('a bad value that was never good arrives as its default, in a component or a pool', () => {
  const { room, guest, ours, theirs } = setUp()
  const eid = room.spawn({ level: 5 })
  const row = bp.addRow(room.world, eid, ours.Sparks, { size: 3 })
  room.Stats.debt[eid] = ours.Sparks.heat[row] = NaN
  sendUpdates(room.world)
  const [arrived] = bp.getRows(guest.world, guest.local(eid), theirs.Sparks)
  expect(guest.stats(guest.local(eid))).toMatchObject({ debt: 0, level: 5 })
  expect(bp.read(guest.world, arrived, theirs.Sparks)).toMatchObject({ heat: 1, size: 3 })
  expect(room.errors).toHaveLength(2)
})

it('a row that fails validate waits until it passes', () => {
  const { room, guest, eid, ours, theirs } = setUp()
  const set = (field: 'low' | 'high', value: number): unknown => {
    bp.edit(room.world, eid, ours.Gauge)
    ours.Gauge[field][eid] = value
    room.tick()
    const there = guest.local(eid)
    return hasComponent(guest.world, there, theirs.Gauge) && Object.values(bp.read(guest.world, there, theirs.Gauge))
  }
  bp.attach(room.world, eid, ours.Gauge)
  expect(set('low', 2)).toBe(false)
  expect(set('high', 3)).toEqual([2, 3])
  expect(set('low', 4)).toEqual([2, 3])
  expect(set('high', 5)).toEqual([4, 5])
  expect(messages(room)).toEqual(Array(2).fill(expect.stringContaining('low is above high')))
})

it('a pool is sent again only when something that travels has changed', () => {
  const { room, guest, eid, ours } = setUp()
  const row = bp.addRow(room.world, eid, ours.Sparks, { size: 3 })
  room.tick()
  const cost = (values: Partial<bp.Values<typeof SPARK>>): number =>
    room.cost(guest, () => bp.write(room.world, row, ours.Sparks, values))
  expect(cost({ size: 3 })).toBe(0)
  expect(cost({ glow: 1 })).toBe(0)
  expect(cost({ size: 4 })).toBeGreaterThan(0)
})
