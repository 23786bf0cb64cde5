import {
  dryRun,
  findByStableId,
  getPosition,
  getYaw,
  isInPlay,
  on,
  random,
  read,
  setInPlay,
  type Vec3,
} from '@bitplay/core'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  addSpawnTerm,
  setStart,
  checkSpawn,
  findBestStarts,
  getStarts,
  installSpawning,
  queueSpawn,
  spawn,
  Spawned,
  spawningOf,
} from '../src/index.ts'
import { createMatch, join, standAt, startAt } from './match.ts'

describe('set-up', () => {
  it("keeps given distances as they are, and puts the defaults in the host's unit", () => {
    const world = createMatch({ core: { unitsPerMetre: 32 }, scoring: { teammateRadius: 7 } })
    const scoring = { teammateRadius: 7, safeEnemyDistance: 960, lastDeathRadius: 320, pickTolerance: 25 }
    expect(spawningOf(world).settings).toMatchObject({ preferHidden: true, sightRange: Infinity, scoring })
  })

  it('gives a start its id as a stable id, and makes no start under one that is taken', () => {
    const world = createMatch()
    const start = startAt(world, 0, { id: 'north' })
    expect(() => startAt(world, 5, { id: 'north' })).toThrow(/addStart: entity \d+ has the id "north" already/)
    expect(() => startAt(world, 5, { id: '' })).toThrow(/addStart.*id/)
    expect(findByStableId(world, 'north')).toEqual(start)
    expect(getStarts(world)).toEqual([start])
  })

  it('throws for bad settings and starts, with the field and the value', () => {
    expect(() => createMatch({ sightRange: NaN })).toThrow(/sightRange.*NaN/)
    expect(() => createMatch({ scoring: { enemySightPenalty: -1 } })).toThrow(/enemySightPenalty.*-1/)
    expect(() => createMatch({ scoring: { tolerance: 1 } as object })).toThrow(/unknown option "tolerance"/)
    expect(() => installSpawning(createWorld())).toThrow(/installCore/)
    const world = createMatch()
    expect(() => installSpawning(world)).toThrow(/spawningOf/)
    expect(() => startAt(world, NaN)).toThrow(/position.*NaN/)
    expect(() => startAt(world, 0, { tags: ['a b'] })).toThrow(/tags.*"a b"/)
    expect(getStarts(world)).toEqual([])
  })

  it('lists the starts oldest first, whatever their ids', () => {
    const world = createMatch()
    const [removed, kept] = [0, 1].map((x) => startAt(world, x))
    expect(getStarts(world)).toEqual([removed, kept])
    removeEntity(world, removed)
    const added = startAt(world, 2, { enabled: false, tags: ['roof'] })
    expect(getStarts(world)).toEqual([kept, added])
    expect(read(world, added, spawningOf(world).Start)).toEqual({
      enabled: false,
      team: '',
      requiredTags: [],
      firstSpawnOnly: false,
      tags: ['roof'],
    })
  })
})

describe('spawn', () => {
  it("puts the character at the start's position and yaw, and tells listeners", () => {
    const world = createMatch()
    const start = startAt(world, 0, { position: [1, 2, 3], yaw: 0.5 })
    const { player, character } = join(world)
    const heard: unknown[] = []
    on(world, Spawned, (event) => heard.push(event, getPosition(world, character), getYaw(world, character)))
    expect(spawn(world, player)).toEqual({ ok: true, start, blocked: false })
    expect(heard).toEqual([{ character, player, start, blocked: false }, [1, 2, 3], 0.5])
  })

  it("reads and moves the host's own positions", () => {
    const places = new Map<number, Vec3>()
    const positions = {
      get: (eid: number) => places.get(eid) ?? false,
      set: (eid: number, position: Readonly<Vec3>) => void places.set(eid, [...position]),
    }
    const world = createMatch({ core: { positions } })
    for (const x of [0, 100]) startAt(world, x)
    standAt(world, 1)
    const { character } = join(world)
    spawn(world, character)
    expect(places.get(character)).toEqual([100, 0, 0])
  })

  it('neither moves nor revives the dead', () => {
    const world = createMatch()
    startAt(world, 0)
    const character = standAt(world, 50)
    setInPlay(world, character, false)
    for (const action of [spawn, checkSpawn, queueSpawn])
      expect(action(world, character)).toMatchObject({ reason: 'core.out-of-play' })
    expect(getPosition(world, character)).toEqual([50, 0, 0])
    expect(isInPlay(world, character)).toBe(false)
  })

  it('refuses without a usable start, and moves nothing', () => {
    const world = createMatch()
    const character = standAt(world, 50)
    expect(spawn(world, character)).toMatchObject({ reason: 'spawning.no-place' })
    startAt(world, 0, { team: 'team.red' })
    expect(spawn(world, character)).toMatchObject({ reason: 'spawning.no-place' })
    expect(getPosition(world, character)).toEqual([50, 0, 0])
  })

  it('refuses what is no character or no start, and bad changes', () => {
    const world = createMatch()
    const start = startAt(world, 0)
    for (const who of [0, 99, NaN, -1, '1' as never]) {
      expect(spawn(world, who)).toMatchObject({ reason: 'core.no-entity' })
      expect(setStart(world, who, {})).toMatchObject({ reason: 'core.no-entity' })
      expect(findBestStarts(world, who)).toEqual([])
    }
    expect(spawn(world, start)).toMatchObject({ reason: 'core.no-character' })
    expect(setStart(world, addEntity(world), {})).toMatchObject({ reason: 'spawning.no-start' })
    expect(setStart(world, start, { enabled: 1 as never })).toMatchObject({ reason: 'core.bad-argument' })
  })

  it.each([NaN, Infinity, -Infinity, '5', undefined])('refuses when a term answers %s', (points) => {
    const world = createMatch()
    startAt(world, 0)
    addSpawnTerm(world, () => points as number)
    const { player } = join(world)
    expect(spawn(world, player)).toMatchObject({ reason: 'core.bad-answer' })
    expect(getPosition(world, player)).toBeUndefined()
  })

  it('is refused on a client, where checkSpawn still answers', () => {
    const world = createMatch({ core: { authority: false } })
    const start = startAt(world, 0)
    const character = standAt(world, 50)
    for (const result of [spawn(world, character), queueSpawn(world, character), setStart(world, start, {})])
      expect(result).toMatchObject({ reason: 'core.not-authority' })
    expect(checkSpawn(world, character)).toEqual({ ok: true, start, blocked: false })
  })

  it('is foretold by checkSpawn, and no question or rollback leaves a trace', () => {
    const world = createMatch()
    const starts = Array.from({ length: 20 }, (_, i) => startAt(world, i * 100))
    const { player } = join(world)
    const next = dryRun(world, () => random(world))
    dryRun(world, () => spawn(world, player))
    const foretold = checkSpawn(world, player)
    expect(findBestStarts(world, player)).toEqual(starts)
    expect(getPosition(world, player)).toBeUndefined()
    expect(dryRun(world, () => random(world))).toEqual(next)
    expect(spawn(world, player)).toEqual(foretold)
  })
})
