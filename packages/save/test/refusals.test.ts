import { ByteWriter } from '@bitplay/codec'
import * as core from '@bitplay/core'
import { addEntity, type World } from 'bitecs'
import { describe, expect, it, vi } from 'vitest'
import { crc32 } from '../src/format/crc32.ts'
import { decodeSave } from '../src/format/decode.ts'
import { checkLoadWorld, loadWorld, saveWorld } from '../src/index.ts'
import { forge, forgeColumn, forgeTable, refusal } from './bad-saves.ts'
import { bareWorld, declareGame, load, named } from './core-worlds.ts'

/** Entities 1 and 2 are players that own and control 3 and 4. Only 3 is a thing. */
function build(): World {
  const { world, Thing, Part } = declareGame()
  const players = ['a', 'b'].map((id) => core.addPlayer(world, named(world, id), { id }))
  const bodies = players.map(() => core.addCharacter(world, addEntity(world)))
  bodies.forEach((body, i) => {
    core.setCharacter(world, players[i], body)
    core.setOwner(world, body, players[i])
  })
  core.attach(world, bodies[0], Thing)
  core.addRow(world, bodies[0], Part)
  return world
}

const GOOD = saveWorld(build())

/** A save with a good header and checksum around a body that starts well. */
function sealed(finish: (out: ByteWriter) => void): Uint8Array {
  const out = new ByteWriter()
  out.array(GOOD.subarray(0, 15 + 48))
  out.count(9e6)
  finish(out)
  const bytes = Buffer.concat([out.view(), Buffer.alloc(4)])
  bytes.writeUInt32LE(bytes.length, 11)
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4)
  return bytes
}

function counts(...numbers: number[]): Uint8Array {
  return sealed((out) => {
    for (const text of ['seed', [], [], []]) out.json(text)
    for (const n of numbers) out.count(n)
  })
}

function withEmptyId(table: string): Uint8Array {
  const { strings } = decodeSave(GOOD)
  return forgeColumn(GOOD, table, 'id', [strings.indexOf('a'), strings.indexOf('')])
}

describe('loadWorld refuses', () => {
  it('each flipped bit and each cut of a save, and changes nothing', () => {
    const world = bareWorld()
    named(world, 'a')
    const bytes = saveWorld(world)
    const reasonFor = (given: Uint8Array): unknown => (loadWorld(world, given) as core.Refusal).reason
    const flips = Array.from({ length: bytes.length * 8 }, (_, bit) =>
      reasonFor(bytes.with(bit >> 3, bytes[bit >> 3] ^ (1 << (bit & 7)))),
    )
    expect(new Set(flips.slice(0, 9 * 8))).toEqual(new Set(['save.foreign']))
    expect(new Set(flips.slice(9 * 8, 15 * 8))).toEqual(
      new Set(['save.damaged', 'save.newer', 'save.cut-off', 'save.too-large']),
    )
    expect(new Set(flips.slice(15 * 8))).toEqual(new Set(['save.damaged']))
    const cuts = Array.from(bytes, (_, length) => reasonFor(bytes.subarray(0, length)))
    expect(cuts).toEqual(['save.empty', ...Array<string>(bytes.length - 1).fill('save.cut-off')])
    expect(saveWorld(world)).toEqual(bytes)
  })

  const deep = (out: ByteWriter): void => {
    out.count(100_000)
    out.array(Buffer.from('['.repeat(50_000) + ']'.repeat(50_000)))
  }
  const CASES: [string, string, () => Uint8Array][] = [
    ['foreign', 'stored as text', () => Buffer.from(Buffer.from(GOOD).toString())],
    ['newer', 'format 2', () => GOOD.with(9, 2)],
    ['damaged', 'should have', () => Buffer.concat([GOOD, Buffer.alloc(1)])],
    ['damaged', 'follow its last table', () => counts(0, 0, 0)],
    ['damaged', '8000000 bytes are needed', () => counts(8e6)],
    ['damaged', 'the seed must be', () => sealed(deep)],
    ['damaged', 'twice', () => forge(GOOD, ({ tables }) => ({ tables: [...tables, tables[0]] }))],
    ['too-large', '8000001 entities', () => counts(8e6 + 1)],
    ['too-large', '10001 tables', () => counts(0, 10_001)],
    ['too-large', '64000001 rows', () => counts(0, 1, 3, ...Buffer.from('"a"'), 1, 1, 64e6 + 1)],
    ['too-large', '1001 fields', () => counts(0, 1, 3, ...Buffer.from('"a"'), 2, 1, 1, 0, 1001)],
    ['too-large', 'bytes of text', () => sealed((out) => out.count(2 ** 40))],
    [
      'impossible',
      'nests more than',
      () => sealed((out) => (['seed', [], []].forEach((text) => out.json(text)), deep(out))),
    ],
    ['impossible', 'the clock', () => forge(GOOD, () => ({ time: NaN }))],
    ['impossible', "a player's id must be", () => withEmptyId('core.player')],
    ['impossible', 'a stable id must be', () => withEmptyId('core.stable-id')],
    ['impossible', 'the random state', () => forge(GOOD, () => ({ random: [1, 0, 0, NaN] }))],
    ['impossible', 'serial numbers', () => forge(GOOD, () => ({ serials: Float64Array.of(1, 2, 2, 3) }))],
    ['impossible', 'game.thing.f64', () => forgeColumn(GOOD, 'game.thing', 'f64', [NaN])],
    ['impossible', 'game.rules.dueAt', () => forgeColumn(GOOD, 'game.rules', 'dueAt', [NaN])],
    ['impossible', 'game.part.u8', () => forgeColumn(GOOD, 'game.part', 'u8', [256])],
    ['migration', 'game.thing.extra', () => forgeColumn(GOOD, 'game.thing', 'extra', [NaN], 'f64')],
    ['impossible', 'friend holds 5, a reference to nothing', () => forgeColumn(GOOD, 'game.thing', 'friend', [5])],
    ['impossible', 'note holds 99', () => forgeColumn(GOOD, 'game.thing', 'note', [99])],
    [
      'impossible',
      'entities of game.thing',
      () => forgeTable(GOOD, 'game.thing', () => ({ owners: Uint32Array.of(5) })),
    ],
    [
      'impossible',
      'game.part without game.thing',
      () => forgeTable(GOOD, 'game.part', () => ({ owners: Uint32Array.of(1) })),
    ],
    ['impossible', 'circle of owners', () => forgeColumn(GOOD, 'core.owned', 'owner', [4, 3])],
    ['impossible', 'circle of owners', () => forgeColumn(GOOD, 'core.controller', 'character', [2, 1])],
    ['impossible', 'two controllers', () => forgeColumn(GOOD, 'core.controller', 'character', [3])],
    ['impossible', 'two players', () => sameIds('core.player')],
    ['impossible', 'two entities have the stable id', () => sameIds('core.stable-id')],
  ]
  const sameIds = (table: string): Uint8Array =>
    forgeTable(GOOD, table, ({ columns }) => ({
      columns: columns.map((column) => ({ ...column, values: column.values.subarray(0, 1) })),
    }))

  it.each(CASES)('as %s: %s', (reason, cause, make) => {
    const refused = refusal(build(), make())
    expect(refused.message).toContain(cause)
    expect(refused.reason).toBe(`save.${reason}`)
  })

  it('on a client, in a transaction or a step, and for what is no bytes', () => {
    const client = declareGame(bareWorld({ authority: false })).world
    expect(loadWorld(client, GOOD)).toMatchObject({ reason: 'core.not-authority' })
    expect(checkLoadWorld(client, GOOD)).toEqual({ ok: true, unknown: [], remade: ['a', 'b'], loaded: 4 })
    const world = build()
    const results: unknown[] = [core.transact(world, () => loadWorld(world, GOOD))]
    core.addSystem(world, () => void results.push(loadWorld(world, GOOD)))
    core.step(world, 1)
    expect(results).toMatchObject([{ reason: 'save.busy' }, { reason: 'save.busy' }])
    for (const given of [null, 'text', [1]])
      expect(loadWorld(world, given as never)).toMatchObject({ reason: 'core.bad-argument' })
  })
})

describe('the work of a load', () => {
  it('does not multiply the rows by the size of the values that they share', () => {
    const kind = core.tag()
    const test = vi.fn<(value: unknown) => boolean>(kind.check.test)
    const world = bareWorld()
    const X = core.createComponent(world, 'game.x', {
      kind: { ...kind, check: { ...kind.check, test } },
      extra: core.data(),
    })
    for (let i = 0; i < 200; i++) core.attach(world, addEntity(world), X, { kind: 'ab'[i % 2], extra: [i % 2] })
    const bytes = saveWorld(world)
    test.mockClear()
    const walks = vi.spyOn(Object, 'isFrozen')
    load(world, bytes)
    const walked = walks.mock.calls.length
    walks.mockRestore()
    expect(test).toHaveBeenCalledTimes(2)
    expect(walked).toBeLessThan(20)
  })
})
