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
