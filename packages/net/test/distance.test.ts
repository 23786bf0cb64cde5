import * as bp from '@bitplay/core'
import { addEntity, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, it, vi } from 'vitest'
import { addDistanceRelevance, addRelevance, type DistanceRelevanceOptions } from '../src/index.ts'
import { fail, Room } from './room.ts'

/** One client whose character is at the origin. Taking turns finds next to nothing. */
function createField(options: Partial<DistanceRelevanceOptions> = {}) {
  const room = new Room({ relevanceChecks: 1 })
  const { world } = room
  const put = (x: number, eid = room.spawn()): number => bp.attach(world, eid, bp.coreOf(world).Transform, { x })
  for (let i = 0; i < 100; i++) addEntity(world)
  const remove = addDistanceRelevance(world, { radius: 10, margin: 2, ...options })
  const guest = room.join('a')
  const body = put(0, bp.addCharacter(world, addEntity(world)))
  bp.setCharacter(world, guest.player, body)
  const sees = (...entities: number[]): boolean[] => {
    room.tick()
    return entities.map((eid) => guest.local(eid) !== 0)
  }
  return { room, world, guest, body, put, sees, remove }
}

it('follows viewers and things in the step that they move, with a margin', () => {
  const property = fc.property(fc.array(fc.tuple(fc.nat(4), fc.nat(25)), { minLength: 40 }), (moves) => {
    const { world, body, put, sees } = createField()
    const things = [3, 11, 13, 20].map((x) => put(x))
    let seen = sees(...things)
    expect(seen).toEqual([true, false, false, false])
    for (const [who, x] of moves) {
      bp.setPosition(world, [body, ...things][who], [x, 0, 0])
      const distances = things.map((eid) => Math.abs(bp.getPosition(world, eid)![0] - bp.getPosition(world, body)![0]))
      seen = distances.map((distance, i) => distance <= (seen[i] ? 12 : 10))
      expect(sees(...things)).toEqual(seen)
    }
  })
  fc.assert(property, { seed: 14, numRuns: 10 })
})

it('sends what has no position, what the player owns, and what `always` names', () => {
  const { room, world, guest, put, sees } = createField({ always: (eid) => room.stats(eid).name === 'flag' })
  const pet = put(99)
  bp.setOwner(world, pet, guest.player)
  expect(sees(room.spawn(), pet, put(99, room.spawn({ name: 'flag' })), put(99))).toEqual([true, true, true, false])
})

it('lets a player without a character see from where it was, and a new one nothing that is placed', () => {
  const { room, world, body, put, sees } = createField()
  room.tick()
  removeEntity(world, body)
  const near = put(5)
  expect(sees(near, put(50))).toEqual([true, false])
  expect(room.join('b').local(near)).toBe(0)
})

it("looks from a viewpoint, also in a client's first update, and outlives one that throws", () => {
  const viewpoint = vi.fn((): bp.Position => [50, 0])
  const { room, put, sees } = createField({ viewpoint })
  const things = [put(5), put(55)]
  expect(sees(...things)).toEqual([false, true])
  expect(room.join('b').local(things[1])).not.toBe(0)
  viewpoint.mockImplementationOnce(() => fail('no camera'))
  expect(() => room.tick()).toThrow('no camera')
  expect(sees(...things)).toEqual([false, true])
})

it('asks nothing about what changes far away', () => {
  const room = new Room({ relevanceChecks: 1 })
  const { world } = room
  const hook = vi.fn(() => true)
  addRelevance(world, hook)
  addDistanceRelevance(world, { radius: 10, viewpoint: () => [0, 0] })
  const far = Array.from({ length: 500 }, () => bp.attach(world, room.spawn(), bp.coreOf(world).Transform, { x: 99 }))
  room.join('a')
  hook.mockClear()
  for (const eid of far) bp.write(world, eid, room.Stats, { level: 2 })
  room.tick()
  expect(hook.mock.calls.length).toBeLessThan(3)
})

it('can be removed, and refuses bad options and a second one', () => {
  const { world, put, sees, remove } = createField()
  const far = put(99)
  expect(() => addDistanceRelevance(world, { radius: 5 })).toThrow('has one already')
  expect(sees(far)).toEqual([false])
  remove()
  expect(sees(far)).toEqual([true])
  expect(() => addDistanceRelevance(world, { radius: -1 })).toThrow('radius')
  addDistanceRelevance(world, { radius: 5 })
  expect(sees(far)).toEqual([false])
})
