import * as bp from '@bitplay/core'
import { expect, it } from 'vitest'
import { logSight, Room, type Game } from './room.ts'

it('a late stable id reaches the same entity on a client, and merges with the level of a late joiner', () => {
  const room = new Room()
  const chest = room.spawn({ name: 'chest', level: 9 })
  const fan = room.spawn({ friend: chest })
  const early = room.join('a')
  const [there, log] = [early.local(chest), logSight(early)]
  log.length = 0
  bp.setStableId(room.world, chest, 'chest')
  room.tick()
  expect(bp.findByStableId(early.world, 'chest')).toEqual(there)
  expect(log).toEqual([])
  let built = 0
  const late = room.join('b', (game) => (built = game.spawn({}, 'chest')))
  expect(early.stats(early.local(fan)).friend).toEqual(there)
  expect(late.stats(late.local(fan)).friend).toEqual(built)
  expect(late.stats(built).level).toBe(9)
  bp.destroy(room.world, chest)
  room.tick()
  expect(log).toEqual(['-chest'])
})

it('a request and its answer may still use the number that an entity had', async () => {
  const room = new Room()
  const chest = room.spawn()
  const guest = room.join('a')
  const [me, there] = [guest.local(guest.player), guest.local(chest)]
  guest.up = () => undefined
  const answer = guest.pay({ to: there })
  bp.setStableId(room.world, chest, 'chest')
  room.tick()
  guest.serverLink.receive(guest.sent.at(-1)!)
  bp.setStableId(room.world, guest.player, 'hero')
  room.tick()
  expect(await answer).toEqual({ ok: true, payer: me, to: there })
})

it("a level's entities can swap stable ids, and take that of a removed one", () => {
  const build = (game: Game): number[] => ['a', 'b', 'c', 'd'].map((id) => game.spawn({ name: id }, id))
  const room = new Room()
  const [a, b, c, d] = build(room)
  const guest = room.join('p', build)
  const names = (): unknown[] =>
    ['a', 'b', 'c', 'd'].map((id) => bp.findByStableId(guest.world, id)).map((eid) => eid && guest.stats(eid).name)
  bp.setStableId(room.world, a, 'spare')
  bp.setStableId(room.world, b, 'a')
  bp.setStableId(room.world, a, 'b')
  bp.destroy(room.world, c)
  bp.setStableId(room.world, d, 'c')
  room.tick()
  expect(names()).toEqual(['b', 'a', 'd', 0])
  guest.connect('p')
  expect(names()).toEqual(['b', 'a', 'd', 0])
  expect(guest.errors).toEqual([])
})
