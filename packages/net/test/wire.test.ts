import { ByteReader, ByteWriter, MalformedBytes } from '@bitplay/codec'
import * as bp from '@bitplay/core'
import { addEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { addRelevance, sendUpdates } from '../src/index.ts'
import { CHANGE, NEXT_CHANGE, OPS } from '../src/wire/messages.ts'
import { readNumber, writeNumber } from '../src/wire/numbers.ts'
import { readText, writeText } from '../src/wire/texts.ts'
import { layoutOf, readRow, writeRow } from '../src/wire/values.ts'
import { Guest, Room, Whispered } from './room.ts'

/** What arrives of a value, and the bytes that it took. */
function carry<T>(value: T, write: (out: ByteWriter, value: T) => void, read: (reader: ByteReader) => T): [T, number] {
  const out = new ByteWriter()
  write(out, value)
  const reader = new ByteReader(out.view())
  const arrived = read(reader)
  expect(reader.left).toBe(0)
  return [arrived, out.size]
}

describe('values', () => {
  it.each([
    [31, 1],
    [-31, 1],
    [4095, 2],
    [-(2 ** 32 - 1), 5],
    [2 ** 32, 9],
    [Infinity, 1],
    [-Infinity, 9],
    [Math.fround(-0.1), 4],
    [2 ** 23 - 0.5, 4],
    [2 ** -39, 4],
    [2 ** -40, 9],
    [0.1, 9],
  ])('%d takes %d bytes', (value, size) => {
    expect(carry(value, writeNumber, readNumber)).toEqual([value, size])
  })

  it('any number arrives exactly', () => {
    const numbers = fc.oneof(fc.double(), fc.float(), fc.integer(), fc.maxSafeInteger())
    const property = fc.property(numbers, (value) => {
      expect(carry(value, writeNumber, readNumber)[0]).toBe(value + 0)
    })
    fc.assert(property, { seed: 1, numRuns: 2000 })
  })

  it('a number of no known form is refused', () => {
    expect(() => readNumber(new ByteReader(Uint8Array.of(0x81, 1, 0, 0, 0)))).toThrow(MalformedBytes)
  })

  it('any text arrives exactly', () => {
    const texts = fc.oneof(
      fc.string({ unit: 'binary-ascii', maxLength: 140, size: 'max' }),
      fc.string({ unit: 'binary' }),
    )
    const property = fc.property(texts, (text) => {
      expect(carry(text, writeText, readText)[0]).toBe(text)
    })
    fc.assert(property, { seed: 1, examples: [['\ud800'], ['\x80'], ['x'.repeat(126)], ['x'.repeat(127)]] })
  })

  it('a row arrives with just the fields that it had', () => {
    const rows = fc.array(fc.option(fc.nat(9), { nil: undefined, freq: 2 }), { maxLength: 30, size: 'max' })
    const property = fc.property(rows, (row) => {
      const layout = layoutOf(Object.fromEntries(row.map((_, i) => [`field${i}`, bp.u8()])))
      const [arrived] = carry<readonly unknown[]>(
        row,
        (out) => writeRow(out, layout, row),
        (reader) => readRow(reader, layout),
      )
      expect(arrived).toEqual(row)
    })
    fc.assert(property, { seed: 1 })
  })
})

describe('changes', () => {
  const values = fc.record(
    { level: fc.nat(100), debt: fc.float({ noNaN: true, noDefaultInfinity: true, min: 1 }), name: fc.string() },
    { requiredKeys: [] },
  )
  const writeStats = fc.record({ kind: fc.constant('write' as const), index: fc.nat(39), values })
  const replaceEntity = fc.record({ kind: fc.constant('replace' as const), index: fc.nat(39) })
  const change = fc.oneof({ arbitrary: writeStats, weight: 7 }, { arbitrary: replaceEntity, weight: 1 })
  const steps = fc.array(fc.array(change), { maxLength: 5 })

  // With a relevance hook, each change names its entity and table in full.
  it.each([false, true])('reach the right entities, as ids are reused (with a relevance hook: %s)', (isHooked) => {
    const property = fc.property(steps, (script) => {
      const room = new Room()
      if (isHooked) addRelevance(room.world, () => true)
      const entities = Array.from({ length: 40 }, (_, i) => room.spawn({}, i % 5 === 0 ? `rock${i}` : undefined))
      const guest = room.join('a')
      for (const changes of script) {
        for (const next of changes) {
          const i = next.index
          if (next.kind === 'write') bp.write(room.world, entities[i], room.Stats, next.values)
          else {
            bp.destroy(room.world, entities[i])
            entities[i] = room.spawn()
          }
        }
        room.tick()
        expect(entities.map((eid) => guest.stats(guest.local(eid)))).toEqual(entities.map((eid) => room.stats(eid)))
      }
    })
    fc.assert(property, { seed: 1, numRuns: 30 })
  })

  it('cost the same in whatever order they were made', () => {
    const room = new Room()
    const entities = Array.from({ length: 300 }, () => room.spawn())
    const guest = room.join('a')
    const cost = (order: number[], level: number): number =>
      room.cost(guest, () => order.forEach((eid) => bp.write(room.world, eid, room.Stats, { level })))
    expect(cost(entities.toReversed(), 2)).toBe(cost(entities, 3))
  })

  it.each([
    ['none', []],
    ['a stable id', [CHANGE, 0, 1, 65, 0]],
  ])('that count on from %s close the link', (_, before) => {
    const guest = new Room().join('a')
    guest.link.receive(Uint8Array.of(...guest.received[1].subarray(0, 9), ...before, NEXT_CHANGE + OPS, 0))
    expect(guest.link.closed?.message).toContain('counts on from no number')
  })

  it('are validated together with the values that stay', () => {
    const seen: unknown[] = []
    const fields = { a: bp.u8(1), b: bp.text('b'), to: bp.entity(), glow: bp.local(bp.f32(7)) }
    const options = { replicate: 'all', validate: (row: object) => void seen.push(row) } as const
    const room = new Room()
    const guest = new Guest(room)
    const [Ours] = [room, guest].map(({ world }) => bp.createComponent(world, 'game.checked', fields, options))
    const eid = bp.attach(room.world, addEntity(room.world), Ours, { b: 'kept', to: room.spawn(), glow: 2 })
    guest.connect('a')
    bp.write(room.world, eid, Ours, { a: 5 })
    seen.length = 0
    room.tick()
    const kept = [...seen]
    bp.write(room.world, eid, Ours, { a: 6 })
    room.tick()
    expect(kept).toEqual(Array(2).fill({ a: 5, b: 'kept', to: 1, glow: 7 }))
  })

  it.each(['seen', 'hidden'])('are validated with %s entities that compare as they do on the server', (sight) => {
    const fields = { from: bp.entity(), to: bp.entity(), via: bp.entity(), length: bp.u8() }
    const validate = ({ from, to, via }: bp.Values<typeof fields>): string | undefined =>
      from !== 0 && from !== to && via === to ? undefined : 'it leads nowhere'
    const room = new Room()
    const guest = new Guest(room)
    const [Ours, Theirs] = [room, guest].map(({ world }) =>
      bp.createComponent(world, 'game.road', fields, { replicate: 'all', validate }),
    )
    const [from, to, next] = [room.spawn(), room.spawn({}, 'town'), room.spawn()]
    const road = bp.attach(room.world, addEntity(room.world), Ours, { from, to, via: to })
    addRelevance(room.world, (eid) => sight === 'seen' || eid === road)
    guest.connect('a')
    for (const change of [{ length: 1 }, { from: next }, { length: 2 }]) {
      bp.write(room.world, road, Ours, change)
      room.tick()
    }
    expect(room.errors).toEqual([])
    expect(guest.link.closed).toBeUndefined()
    expect(Theirs.length[guest.local(road)]).toBe(2)
  })
})

describe('clients that get the same update', () => {
  it('share one array, which later steps leave alone, and which no other client is given', () => {
    const room = new Room()
    const eid = room.spawn()
    const guests = ['a', 'b', 'c'].map((id) => room.join(id))
    bp.write(room.world, eid, room.Stats, { level: 2 })
    bp.emit(room.world, Whispered, { to: guests[2].player, text: 'psst' })
    room.tick()
    const [a, b] = guests.map(({ received }) => received.at(-1)!)
    const copy = a.slice()
    bp.write(room.world, eid, room.Stats, { level: 3 })
    room.tick()
    expect(a === b).toBe(true)
    expect(a).toEqual(copy)
    expect(guests.map(({ wire }) => wire.includes('psst'))).toEqual([false, false, true])
  })

  it('all get it through transports that transfer its buffer', () => {
    const room = new Room()
    const guests = ['a', 'b'].map((id) => room.join(id))
    for (const guest of guests)
      guest.down = (bytes) => guest.link.receive(structuredClone(bytes, { transfer: [bytes.buffer] }))
    bp.writeResource(room.world, room.Bank, { x: 5 })
    sendUpdates(room.world)
    expect(guests.map(({ bank }) => bank)).toEqual([5, 5])
  })
})
