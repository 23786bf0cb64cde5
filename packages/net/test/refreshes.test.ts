import * as bp from '@bitplay/core'
import { expect, it, vi } from 'vitest'
import { Room, type Guest } from './room.ts'

/** 400 entities that only insiders are shown, and two clients, with 40 checks a step. */
function createRoom(): { room: Room; guests: Guest[]; seenBy: (guest: Guest) => number } {
  const room = new Room({ audienceChecks: 40 })
  const plans = Array.from({ length: 400 }, () => bp.attach(room.world, room.spawn(), room.Plan))
  const guests = [room.join('a'), room.join('b')]
  room.tick(25)
  return {
    room,
    guests,
    seenBy: (guest) => plans.filter((eid) => bp.has(guest.world, guest.local(eid), guest.Plan)).length,
  }
}

it('spreads the questions about what is hidden over steps, and starves nothing', () => {
  const { room, guests, seenBy } = createRoom()
  const asked = vi.spyOn(room.insiders, 'has')
  room.insiders.add(guests[0].player)
  bp.refreshAudiences(room.world)
  room.tick()
  expect(asked.mock.calls.length).toBeLessThanOrEqual(42)
  for (let i = 0; i < 20; i++) {
    bp.refreshAudiences(room.world)
    room.tick()
  }
  expect(guests.map(seenBy)).toEqual([400, 0])
  room.tick(21)
  asked.mockClear()
  room.tick()
  expect(asked).not.toHaveBeenCalled()
})

it('shows all at once to a player that was refreshed itself, and takes all away at once', () => {
  const { room, guests, seenBy } = createRoom()
  room.insiders.add(guests[0].player)
  bp.refreshAudiences(room.world)
  bp.refreshAudiences(room.world, guests[0].player)
  room.tick()
  expect(guests.map(seenBy)).toEqual([400, 0])
  room.insiders.clear()
  bp.refreshAudiences(room.world)
  room.tick()
  expect(guests.map(seenBy)).toEqual([0, 0])
})
