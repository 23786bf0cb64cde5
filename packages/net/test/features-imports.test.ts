import * as bp from '@bitplay/core'
import { exportPlayer, importPlayer } from '@bitplay/save'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { fail, logSight, Room } from './room.ts'

test('clients are sent an imported player as they may see it, and nothing again that they have', () => {
  const home = new Room()
  const traveller = bp.addPlayer(home.world, addEntity(home.world), { id: 'ann' })
  bp.attach(home.world, traveller, home.Diary, { text: 'dear diary' })
  bp.setOwner(home.world, home.spawn({ name: 'pet', friend: traveller }), traveller)

  const room = new Room()
  room.spawn({ name: 'statue' })
  const guest = room.join('bob')
  const seen = logSight(guest)
  guest.received = []
  const arrived = importPlayer(room.world, exportPlayer(home.world, traveller))
  const player = arrived.ok ? arrived.player : fail(arrived.message)
  room.tick()

  expect(seen).toEqual(['+statue', '+pet'])
  expect(bp.findPlayer(guest.world, 'ann')).toBe(guest.local(player))
  expect(guest.wire).not.toMatch(/dear diary|statue/)
  expect(room.join('ann').wire).toMatch('dear diary')
})

test('an import does not hurry what waits for its maxRate, as a load would', () => {
  const [home, room] = [new Room(), new Room()]
  const bytes = exportPlayer(home.world, bp.addPlayer(home.world, addEntity(home.world), { id: 'ann' }))
  const mover = bp.attach(room.world, room.spawn(), room.Spot)
  const guest = room.join('bob')
  room.tick(10)
  bp.write(room.world, mover, room.Spot, { x: 1 })
  room.tick()
  bp.write(room.world, mover, room.Spot, { x: 2 })
  importPlayer(room.world, bytes)
  room.tick()
  expect(guest.Spot.x[guest.local(mover)]).toBe(1)
})
