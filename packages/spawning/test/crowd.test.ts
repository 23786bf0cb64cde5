import { advanceClock, dryRun, getPosition, on, random, setInPlay, setPosition, step } from '@bitplay/core'
import { removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  addSpawnTerm,
  findBestStarts,
  onSpawn,
  openCrowd,
  queueSpawn,
  setStart,
  spawn,
  Spawned,
  SpawnFailed,
} from '../src/index.ts'
import { addWalls, createMatch, join, standAt, startAt, succeeded } from './match.ts'

describe('the queue', () => {
  it.each([spawn, queueSpawn])('8 players in one step get 8 different starts, for every seed (%#)', (action) => {
    for (let seed = 0; seed < 25; seed++) {
      const world = createMatch({ core: { seed: `${seed}` } })
      for (let i = 0; i < 8; i++) startAt(world, i * 2)
      const used = new Set<number>()
      on(world, Spawned, ({ start }) => used.add(start))
      for (let i = 0; i < 8; i++) action(world, join(world, 'team.red').player)
      step(world, 0.1)
      expect(used.size).toBe(8)
    }
  })

  it('places each character once, in the order of the queue', () => {
    const world = createMatch()
    startAt(world, 0)
    const [a, b, c] = [join(world), join(world), join(world)]
    const order: number[] = []
    on(world, Spawned, ({ player }) => order.push(player))
    for (const who of [b.player, c.player, a.player, b.character]) queueSpawn(world, who)
    spawn(world, c.player)
    step(world, 1)
    step(world, 1)
    expect(order).toEqual([c.player, b.player, a.player])
  })

  it('forgets a character that was removed, and a call that was rolled back', () => {
    const world = createMatch()
    startAt(world, 0)
    const removed = standAt(world, 50)
    queueSpawn(world, removed)
    removeEntity(world, removed)
    const heir = standAt(world, 60)
    dryRun(world, () => queueSpawn(world, heir))
    step(world, 1)
    expect(heir).toEqual(removed)
    expect(getPosition(world, heir)).toEqual([60, 0, 0])
  })

  it('reports one that died while it waited, and leaves it where it fell', () => {
    const world = createMatch()
    startAt(world, 0)
    const character = standAt(world, 50)
    const failures: unknown[] = []
    on(world, SpawnFailed, (event) => failures.push(event))
    queueSpawn(world, character)
    setInPlay(world, character, false)
    step(world, 1)
    step(world, 1)
    expect(failures).toMatchObject([{ character, reason: 'core.out-of-play' }])
    expect(getPosition(world, character)).toEqual([50, 0, 0])
  })

  it('goes on after a term throws for one character, which still counts where it stands', () => {
    const world = createMatch()
    for (const x of [0, 100]) startAt(world, x)
    const [first, second] = [standAt(world, 0), standAt(world, 50)]
    addSpawnTerm(world, (start, character) => {
      if (character === first) throw new Error('broken term')
      return getPosition(world, start)![0] === 0 ? 1000 : 0
    })
    queueSpawn(world, first)
    queueSpawn(world, second)
    expect(() => step(world, 1)).toThrow('broken term')
    expect(getPosition(world, second)).toEqual([100, 0, 0])
  })
})

describe('openCrowd', () => {
  it('chooses for the dead, and counts each placement and use for the next', () => {
    const world = createMatch()
    const starts = [0, 100, 200].map((x) => startAt(world, x))
    const dead = starts.map(() => join(world))
    for (const { player } of dead) setInPlay(world, player, false)
    const crowd = openCrowd(world)
    const placed = succeeded(crowd.chooseStart(dead[0].player)).start
    setPosition(world, dead[0].character, getPosition(world, placed)!)
    setInPlay(world, dead[0].character, true)
    crowd.notePlaced(dead[0].character)
    const used = succeeded(crowd.chooseStart(dead[1].player)).start
    crowd.notePlaced(dead[1].player, used)
    removeEntity(world, dead[2].character)
    expect(crowd.listBestStarts(dead[2].player)).toEqual(starts.filter((start) => start !== placed && start !== used))
  })

  it('counts a character that was placed without its choice', () => {
    const world = createMatch()
    const [taken, free] = [0, 100].map((x) => startAt(world, x))
    const [arrival, { player }] = [join(world).character, join(world)]
    const crowd = openCrowd(world)
    expect(crowd.listBestStarts(player)).toEqual([taken, free])
    setPosition(world, arrival, [0, 0, 0])
    crowd.notePlaced(arrival)
    expect(crowd.listBestStarts(player)).toEqual([free])
  })

  it('stays right when another choice is made, or a start changes, in between', () => {
    const world = createMatch()
    const [taken, free, other] = [0, 100, 200].map((x) => startAt(world, x))
    const [standing, { player }] = [standAt(world, 0), join(world)]
    const crowd = openCrowd(world)
    expect(crowd.listBestStarts(player)).toEqual([free, other])
    expect(findBestStarts(world, standing)).toEqual([taken, free, other])
    expect(crowd.listBestStarts(player)).toEqual([free, other])
    setStart(world, other, { enabled: false })
    expect(crowd.listBestStarts(player)).toEqual([free])
  })

  it('finds the safest of any places, the first among equals, without a draw', () => {
    const world = createMatch()
    addWalls(world, 5)
    standAt(world, 0)
    const next = dryRun(world, () => random(world))
    const places = [-100, 10, 100, 200].map((x) => [x, 0])
    const crowd = openCrowd(world)
    const { player } = join(world)
    expect([4, 2, 1, 0].map((count) => crowd.chooseSafest(player, places.slice(0, count)))).toEqual([2, 1, 0, -1])
    expect(random(world)).toBe(next)
  })

  it('reads the world afresh once the clock has moved', () => {
    const world = createMatch()
    const [near, far] = [0, 100].map((x) => startAt(world, x))
    const [enemy, { player }] = [standAt(world, 0), join(world)]
    const crowd = openCrowd(world)
    expect(crowd.listBestStarts(player)).toEqual([far])
    setPosition(world, enemy, [100, 0, 0])
    advanceClock(world, 1)
    expect(crowd.listBestStarts(player)).toEqual([near])
  })

  it('forgets a placement that was rolled back', () => {
    const world = createMatch()
    const starts = [0, 100].map((x) => startAt(world, x))
    const [arrival, { player }] = [join(world).character, join(world)]
    const crowd = openCrowd(world)
    dryRun(world, () => {
      setPosition(world, arrival, [0, 0, 0])
      expect(crowd.listBestStarts(player)).toEqual([starts[1]])
      return crowd.notePlaced(arrival, starts[0])
    })
    expect(crowd.listBestStarts(player)).toEqual(starts)
  })

  it('refuses a missing entity, a bad position, and a placement on a client', () => {
    const world = createMatch()
    const start = startAt(world, 0)
    const crowd = openCrowd(world)
    expect(crowd.chooseStart(99)).toMatchObject({ reason: 'core.no-entity' })
    expect(crowd.notePlaced(99, start)).toMatchObject({ reason: 'core.no-entity' })
    expect(crowd.listBestStarts(99)).toEqual([])
    expect(crowd.chooseSafest(99, [[0, 0]])).toBe(-1)
    expect(() => crowd.chooseSafest(standAt(world, 5), [[NaN, 0]])).toThrow(/chooseSafest.*positions/)
    const client = createMatch({ core: { authority: false } })
    expect(openCrowd(client).notePlaced(standAt(client, 0))).toMatchObject({ reason: 'core.not-authority' })
  })

  it('hears of a spawn after the move and before any listener', () => {
    const world = createMatch()
    startAt(world, 7)
    const heard: unknown[] = []
    on(world, Spawned, () => heard.push('listener'))
    onSpawn(world, (character) => heard.push(getPosition(world, character)))
    spawn(world, join(world).player)
    expect(heard).toEqual([[7, 0, 0], 'listener'])
  })
})
