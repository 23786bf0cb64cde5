import { addCharacter, dryRun, getPosition, setCharacter, setInPlay } from '@bitplay/core'
import { addEntity, removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  addSpawnTerm,
  addSpawnVeto,
  setStart,
  explainSpawn,
  findBestStarts,
  getSpawnTags,
  setSpawnTags,
  spawn,
} from '../src/index.ts'
import { createMatch, join, standAt, startAt, succeeded } from './match.ts'

describe('a veto', () => {
  it('closes a start to one character, even when the rest are blocked, until it is removed', () => {
    const world = createMatch()
    const [free, taken] = [0, 100].map((x) => startAt(world, x))
    standAt(world, 100)
    const { player, character } = join(world)
    const remove = addSpawnVeto(world, (start, asked) => start === free && asked === character)
    expect(findBestStarts(world, join(world).player)).toEqual([free])
    expect(spawn(world, player)).toEqual({ ok: true, start: taken, blocked: true })
    remove()
    expect(findBestStarts(world, player)).toEqual([free])
  })

  it.each([
    [true, 'spawning.no-place'],
    [undefined, 'core.bad-answer'],
    [1, 'core.bad-answer'],
  ])('that always answers %s refuses with %s, and no term is asked', (answer, reason) => {
    const world = createMatch()
    startAt(world, 0)
    addSpawnVeto(world, () => answer as boolean)
    addSpawnTerm(world, () => expect.unreachable())
    const { player } = join(world)
    expect(spawn(world, player)).toMatchObject({ reason })
    expect(getPosition(world, player)).toBeUndefined()
    expect(explainSpawn(world, player)).toMatchObject(answer === true ? { candidates: [] } : { reason })
  })

  it('must be a function, with known options', () => {
    const world = createMatch()
    expect(() => addSpawnVeto(world, 5 as never)).toThrow(/addSpawnVeto.*5/)
    expect(() => addSpawnVeto(world, () => false, { label: '' } as object)).toThrow(/label/)
    expect(() => addSpawnTerm(world, () => 0, { name: 5 as never })).toThrow(/name.*5/)
  })
})

describe('a start kept for tags', () => {
  it.each([
    [[], false],
    [['vip'], false],
    [['vip', 'classic'], false],
    [['vip', 'class.pilot'], true],
  ])('is open to %j: %s', (tags, open) => {
    const world = createMatch()
    const [plain, kept] = [startAt(world, 0), startAt(world, 100, { requiredTags: ['class', 'vip'] })]
    const { player } = join(world)
    setSpawnTags(world, player, tags)
    expect(findBestStarts(world, player)).toEqual(open ? [plain, kept] : [plain])
  })

  it("stays open to a player's next character, and follows setStart", () => {
    const world = createMatch()
    const start = startAt(world, 0, { requiredTags: ['vip'] })
    const { player, character } = join(world)
    setSpawnTags(world, character, ['vip'])
    removeEntity(world, character)
    setCharacter(world, player, addCharacter(world, addEntity(world)))
    dryRun(world, () => setSpawnTags(world, player, []))
    expect(getSpawnTags(world, player)).toEqual(['vip'])
    expect(findBestStarts(world, player)).toEqual([start])
    setStart(world, start, { requiredTags: ['pilot'] })
    expect(findBestStarts(world, player)).toEqual([])
  })

  it('refuses bad tags, a removed entity and a client', () => {
    const world = createMatch()
    const { player } = join(world)
    for (const tags of [undefined, 'vip', ['a b']])
      expect(setSpawnTags(world, player, tags as never)).toMatchObject({ reason: 'core.bad-argument' })
    expect(setSpawnTags(world, 99, [])).toMatchObject({ reason: 'core.no-entity' })
    expect(getSpawnTags(world, player)).toEqual([])
    expect(getSpawnTags(world, 99)).toEqual([])
    expect(() => startAt(world, 0, { requiredTags: ['a b'] })).toThrow(/requiredTags.*"a b"/)
    const client = createMatch({ core: { authority: false } })
    expect(setSpawnTags(client, standAt(client, 0), [])).toMatchObject({ reason: 'core.not-authority' })
  })
})

describe('a start kept for the first spawn', () => {
  it('closes to a player who has spawned, even at a start that is gone, and to nobody else', () => {
    const world = createMatch()
    const first = startAt(world, 0, { firstSpawnOnly: true })
    const { player } = join(world)
    expect(succeeded(spawn(world, player)).start).toBe(first)
    removeEntity(world, first)
    const second = startAt(world, 100, { firstSpawnOnly: true })
    expect(spawn(world, player)).toMatchObject({ reason: 'spawning.no-place' })
    expect(findBestStarts(world, join(world).player)).toEqual([second])
  })

  it('closes to one whom the host placed, once it has died', () => {
    const world = createMatch()
    const start = startAt(world, 0, { firstSpawnOnly: true })
    const character = standAt(world, 50)
    expect(findBestStarts(world, character)).toEqual([start])
    setInPlay(world, character, false)
    expect(findBestStarts(world, character)).toEqual([])
  })
})
