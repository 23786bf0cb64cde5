import * as bp from '@bitplay/core'
import { expect, it } from 'vitest'
import { netState } from '../src/state.ts'
import { Room, type Game } from './room.ts'

const BITS = 10

it('forgets the combinations of tables that nothing has any more, and its clients keep up', () => {
  const declare = ({ world }: Game) =>
    Array.from({ length: BITS }, (_, bit) => bp.createComponent(world, `game.bit${bit}`, {}, { replicate: 'all' }))
  const room = new Room()
  const bits = declare(room)
  let seen = bits
  const guest = room.join('a', (game) => (seen = declare(game)))
  const eid = room.spawn()
  for (let number = 0; number < 2 ** BITS; number++) {
    const wanted = bits.map((_, bit) => (number & (1 << bit)) !== 0)
    bits.forEach((Bit, bit) => (wanted[bit] ? bp.attach : bp.detach)(room.world, eid, Bit))
    room.tick()
    expect(seen.map((Bit) => bp.has(guest.world, guest.local(eid), Bit))).toEqual(wanted)
  }
  expect(netState(room.world).server!.holdings.sets.list.length).toBeLessThan(300)
})
