import * as play from '@bitplay/gameplay'
import { addEntity, getAllEntities, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { decodeSave } from '../../src/format/decode.ts'
import { encodeSave } from '../../src/format/encode.ts'
import type { Image } from '../../src/image.ts'
import { checkImportPlayer, exportPlayer, importPlayer, saveWorld, type ImportOptions } from '../../src/index.ts'
import { forgeColumn, refusal as loadRefusal } from '../bad-saves.ts'
import { load } from '../core-worlds.ts'
import { arrive, gameAt, join, move } from './worlds.ts'

/** Why an import is refused, having checked that `checkImportPlayer` agrees and that the world is as it was. */
function refusal(world: World, bytes: Uint8Array, options?: ImportOptions): string {
  const snapshot = (): string => [saveWorld(world, { exact: true }), getAllEntities(world)].join(' ')
  const before = snapshot()
  const result = importPlayer(world, bytes, options)
  if (result.ok) throw new Error('The player was imported.')
  expect(checkImportPlayer(world, bytes, options)).toEqual(result)
  expect(snapshot()).toBe(before)
  return `${result.reason}: ${result.message}`
}

/** A world that Ann has left, and her two exports from it. */
function departed(): { world: World; older: Uint8Array; newer: Uint8Array } {
  const { world } = gameAt(0)
  const { player } = join(world)
  const [older, newer] = [exportPlayer(world, player), exportPlayer(world, player)]
  play.removePlayer(world, player)
  return { world, older, newer }
}

describe('the numbers of exports', () => {
  it('rise from world to world, for each player on its own', () => {
    const [a, b] = [gameAt(0).world, gameAt(0).world]
    join(a)
    const bytes = [exportPlayer(b, move(a, b)), exportPlayer(b, join(b, 'bob').player)]
    expect(bytes.map((each) => arrive(a, each).number)).toEqual([2, 1])
  })

  it('refuse the same export again, and an older one, even after the player has gone', () => {
    const { older, newer } = departed()
    const { world } = gameAt(0)
    play.removePlayer(world, arrive(world, newer).player)
    expect(refusal(world, older)).toBe('save.stale: This is export 1 of "ann", and this world has had export 2.')
    expect(refusal(world, newer)).toMatch('save.stale')
  })

  it('refuse an export in the world that made it, unless the latest is reclaimed, and that only once', () => {
    const { world, older, newer } = departed()
    expect(refusal(world, newer)).toMatch('save.stale')
    expect(refusal(world, older, { reclaim: true })).toMatch('save.stale')
    expect(importPlayer(world, newer, { reclaim: true }).ok).toBe(true)
    expect(refusal(world, newer, { reclaim: true })).toMatch('save.present')
  })

  it('are saved and loaded with the world', () => {
    const { world, newer } = departed()
    const fresh = gameAt(0).world
    expect(load(fresh, saveWorld(world)).unknown).toEqual([])
    expect(refusal(fresh, newer)).toMatch('save.stale')
    expect(checkImportPlayer(world, exportPlayer(fresh, join(fresh).player))).toMatchObject({ number: 3 })
  })

  it('go back with a world that loads a save from before the arrival', () => {
    const { newer } = departed()
    const { world } = gameAt(0)
    const before = saveWorld(world)
    arrive(world, newer)
    load(world, before)
    expect(arrive(world, newer).number).toBe(2)
  })

  it('must be numbers in a save', () => {
    const { world } = departed()
    const forged = forgeColumn(saveWorld(world), 'core.export-numbers', 'latest', [7], 'u8')
    expect(loadRefusal(world, forged).message).toMatch('core.export-numbers.latest')
  })
})

describe('importPlayer', () => {
  const forge = (change: (image: Image) => Partial<Image>): Uint8Array => {
    const image = decodeSave(departed().newer, 'export')
    return encodeSave({ ...image, ...change(image) })
  }

  it('refuses a player who is here, and takes it once that one has been removed', () => {
    const { newer } = departed()
    const { world } = gameAt(0)
    const { player } = join(world)
    expect(refusal(world, newer)).toMatch('save.present: Player "ann" is in this world already')
    play.removePlayer(world, player)
    expect(importPlayer(world, newer).ok).toBe(true)
  })

  it('and loadWorld each send the file of the other to it', () => {
    const { world, newer } = departed()
    expect(refusal(world, saveWorld(world))).toMatch(/^save.foreign: .* use loadWorld/)
    expect(loadRefusal(world, newer)).toMatchObject({
      reason: 'save.foreign',
      message: expect.stringMatching('use importPlayer'),
    })
  })

  it.each<[string, () => unknown, string]>([
    ['text', () => 'ann', 'core.bad-argument'],
    ['no bytes', () => new Uint8Array(), 'save.empty: The export is empty'],
    ['other bytes', () => Uint8Array.of(1, 2, 3), 'save.foreign: These bytes are no bitplay export'],
    ['half an export', () => departed().newer.subarray(0, 100), 'save.cut-off'],
    ['a changed byte', () => departed().newer.with(40, 99), 'save.damaged'],
    ['a later format', () => departed().newer.with(9, 2), 'save.newer'],
    ['the number 0', () => forge(() => ({ exportNumber: 0 })), "save.impossible: .* an export's number"],
    [
      'no player',
      () => forge(({ tables }) => ({ tables: tables.filter(({ name }) => name !== 'core.player') })),
      'this has 0',
    ],
    ['two players', twoPlayers, 'this has 2'],
  ])('refuses %s', (_, bytes, expected) => {
    expect(refusal(gameAt(0).world, bytes() as Uint8Array)).toMatch(new RegExp(expected))
  })

  function twoPlayers(): Uint8Array {
    const { world } = gameAt(0)
    for (const id of ['ann', 'bob']) join(world, id)
    return encodeSave({ ...decodeSave(saveWorld(world)), exportNumber: 1 })
  }

  it('refuses a bad option, a client, a transaction and a step', () => {
    const { newer } = departed()
    const { world } = gameAt(0)
    expect(refusal(world, newer, { reclaim: 'yes' as never })).toMatch('core.bad-argument')
    const results = [
      importPlayer(gameAt(0, { core: { authority: false } }).world, newer),
      play.transact(world, () => importPlayer(world, newer)),
    ]
    play.addSystem(world, () => void results.push(importPlayer(world, newer)))
    play.step(world, 1)
    expect(results.map((result) => result.ok || result.reason)).toEqual([
      'core.not-authority',
      'save.busy',
      'save.busy',
    ])
  })
})

describe('exportPlayer', () => {
  it('throws for what is no player, for one that is leaving, in a transaction and on a client', () => {
    const { world } = gameAt(0)
    const { player } = join(world)
    for (const who of [0, NaN, addEntity(world)]) expect(() => exportPlayer(world, who)).toThrow('neither a player')
    expect(() => play.dryRun(world, () => exportPlayer(world, player))).toThrow('a transaction is running')
    expect(() => exportPlayer(gameAt(0, { core: { authority: false } }).world, 1)).toThrow('is a client')
    play.batch(world, () => {
      play.removePlayer(world, player)
      expect(() => exportPlayer(world, player)).toThrow('is being removed')
    })
  })

  it("throws for a player that could not be imported, and uses up no number; another's fault does not matter", () => {
    const { world, Thing } = gameAt(0)
    const [ann, bob] = ['ann', 'bob'].map((id) => play.attach(world, join(world, id).player, Thing))
    Thing.f32[ann] = NaN
    expect(() => exportPlayer(world, ann)).toThrow(/^exportPlayer: this would not load again.*game.thing.f32/)
    const numberOf = (player: number) => arrive(gameAt(0).world, exportPlayer(world, player)).number
    expect(numberOf(bob)).toBe(1)
    Thing.f32[ann] = 0
    expect(numberOf(ann)).toBe(1)
  })

  it('throws where a reference that stays behind would break a rule', () => {
    const { world } = gameAt(0)
    const validate = ({ to }: { to: number }) => (to === 0 ? 'a leash needs an end' : undefined)
    const Leash = play.createComponent(world, 'game.leash', { to: play.entity() }, { validate })
    const ann = play.attach(world, join(world).player, Leash, { to: join(world, 'bob').player })
    expect(() => exportPlayer(world, ann)).toThrow('a leash needs an end')
  })
})
