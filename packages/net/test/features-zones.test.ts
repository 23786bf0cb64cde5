import * as play from '@bitplay/gameplay'
import { expect, test } from 'vitest'
import { countNews, DT, named, record, Room } from './features-room.ts'

test("clients know a zone's occupants, raise no events, and are sent nothing while all stay", () => {
  const room = new Room((world) => play.addZone(world, named(world, 'hill'), { position: [0, 0, 0], radius: 2 }))
  const { server } = room
  const zone = room.find('hill')
  const a = room.join('a')
  const heard = [play.ZoneEntered, play.ZoneLeft].map((event) => record(a.world, event))
  const late = room.join('late')
  for (const { world, local } of [a, late])
    expect(play.getOccupants(world, local(zone))).toEqual([a.character, late.character].map(local))
  expect(countNews(a, () => room.run(8 * DT))).toBe(0)
  play.destroy(server, a.character)
  room.run(4 * DT)
  expect(play.getOccupants(a.world, a.local(zone))).toEqual([a.local(late.character)])
  expect(heard).toEqual([[], []])
})
