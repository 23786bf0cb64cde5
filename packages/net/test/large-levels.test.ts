import { ByteWriter } from '@bitplay/codec'
import * as bp from '@bitplay/core'
import { addEntity } from 'bitecs'
import { expect, it } from 'vitest'
import { LEVEL } from '../src/wire/messages.ts'
import { both, Guest, reasons, Room, type Game } from './room.ts'

/** A part of a made-up level, after which more are to come. */
function makePart(first: number, count: number, digestSize: number): Uint8Array {
  const out = new ByteWriter()
  out.byte(LEVEL)
  out.byte(0)
  for (let i = first; i < first + count; i++) for (const scale of [1, digestSize]) out.count(i * scale)
  return out.view()
}

it.each([
  ['full', 333, 2 ** 40, 4],
  ['tightly packed', 900, 1, 2],
  ['empty', 0, 1, 77],
])("stops reading a level in %s parts soon after twice the server's own", (_, count, digestSize, mostParts) => {
  const room = new Room()
  for (let i = 0; i < 100; i++) room.spawn({}, `rock-${i}`)
  const guest = new Guest(room)
  guest.up = (bytes) => (bytes[0] === LEVEL ? undefined : guest.serverLink.receive(bytes))
  guest.connect('a')
  let parts = 0
  for (; parts < 6000 && !guest.serverLink.closed; parts++)
    guest.serverLink.receive(makePart(parts * count, count, digestSize))
  expect(reasons(guest)).toEqual(both('net.too-large'))
  expect(parts).toBeLessThanOrEqual(mostParts + 1)
})

it.each([10, 3000])('merges a level alike when the client has %i more entities than the server', (extra) => {
  const build = (game: Game): number[] => ['same', 'changed', 'removed'].map((id) => game.spawn({}, id))
  const addScenery = ({ world }: Game, id: string): unknown => bp.setStableId(world, addEntity(world), id)
  const room = new Room()
  const [, changed, removed] = build(room)
  addScenery(room, 'felled')
  room.tick()
  bp.write(room.world, changed, room.Stats, { level: 9 })
  for (const eid of [removed, bp.findByStableId(room.world, 'felled')]) bp.destroy(room.world, eid)
  const guest = new Guest(room)
  const built = build(guest)
  guest.spawn({}, 'unknown')
  for (let i = 0; i < extra; i++) addScenery(guest, i === 0 ? 'felled' : `tree-${i}`)
  guest.connect('a')
  const find = (id: string): number => bp.findByStableId(guest.world, id)
  expect(['same', 'changed', 'removed', 'unknown', 'felled'].map(find)).toEqual([built[0], built[1], 0, 0, 0])
  expect([guest.stats(built[1]).level, find('tree-9') > 0, reasons(guest)]).toEqual([9, true, both()])
  expect(guest.wire).not.toContain('same')
  expect(Buffer.concat(guest.sent).length).toBeLessThan(250)
})
