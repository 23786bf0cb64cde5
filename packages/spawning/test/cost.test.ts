import { addCharacter, addObstacles, getPosition, on, setPosition, type CoreOptions, type Vec3 } from '@bitplay/core'
import { addTeam } from '@bitplay/teams'
import { addEntity, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  explainSpawn,
  findBestStarts,
  onSpawn,
  openCrowd,
  queueSpawn,
  spawn,
  Spawned,
  spawnSystem,
} from '../src/index.ts'
import { createMatch, join, standAt, startAt, succeeded, type MatchOptions } from './match.ts'

/** A match whose characters are in the host's own table, which counts its reads. */
function createCounted(options: MatchOptions, moves: CoreOptions['moves']): { world: World; count: { reads: number } } {
  const places = new Map<number, Vec3>()
  const count = { reads: 0 }
  const positions = {
    get(eid: number) {
      count.reads++
      return places.get(eid) ?? false
    },
    set: (eid: number, [x, y, z]: Readonly<Vec3>) => void places.set(eid, [x, y, z]),
  }
  return { world: createMatch({ ...options, core: { positions, moves, debug: false } }), count }
}

describe('the cost of a spawn', () => {
  it.each([40, Infinity])('follows what is near, with a sight range of %d and a giant far off', (sightRange) => {
    const readsAmong = (size: number): number => {
      const { world, count } = createCounted({ sightRange }, 'announced')
      for (let i = 0; i < size; i++) standAt(world, 10 * i)
      addCharacter(world, addEntity(world), { position: [-1e6, 0, 0], radius: 5e4 })
      for (const x of [5, 505, -200]) startAt(world, x)
      const { player } = join(world)
      findBestStarts(world, player)
      count.reads = 0
      succeeded(spawn(world, player))
      return count.reads
    }
    expect(readsAmong(5000)).toBe(readsAmong(500))
  })

  it.each([0, 20])('stays level as a crowd at %d m goes to two starts', (x) => {
    const readsEach = (size: number): number => {
      const { world, count } = createCounted({ sightRange: 40 }, 'anytime')
      for (const at of [0, 3]) startAt(world, at)
      for (let i = 0; i < size; i++) queueSpawn(world, standAt(world, x))
      count.reads = 0
      spawnSystem(world)
      return count.reads / size
    }
    expect(readsEach(1500)).toBeLessThan(1.5 * readsEach(300))
  })

  it('stays level as a crowd arrives at the safest of two places', () => {
    const readsEach = (size: number): number => {
      const { world, count } = createCounted({}, 'anytime')
      const arrivals = Array.from({ length: size }, (_, i) => standAt(world, 1000 + i))
      const places = [0, 100].map((x) => [x, 0, 0])
      const crowd = openCrowd(world)
      count.reads = 0
      for (const character of arrivals) {
        setPosition(world, character, places[crowd.chooseSafest(character, places)])
        crowd.notePlaced(character)
      }
      return count.reads / size
    }
    expect(readsEach(1500)).toBeLessThan(1.5 * readsEach(300))
  })
})

describe.each([
  { sightRange: 40, walls: false },
  { sightRange: 90, walls: false },
  { sightRange: Infinity, walls: false },
  { sightRange: 40, walls: true },
  { sightRange: Infinity, walls: true },
])('among hundreds, with %o', ({ sightRange, walls }) => {
  /** The first 32 starts lie close together, and the rest far apart. */
  function build(): { world: World; characters: number[] } {
    const world = createMatch({ core: { debug: false }, sightRange })
    if (walls) addObstacles(world, { isVisible: (from, to) => Math.floor(from[0] / 25) === Math.floor(to[0] / 25) })
    for (let i = 0; i < 40; i++) startAt(world, i < 32 ? 3 * i : 20 * i)
    const characters = Array.from({ length: 400 }, (_, i) => {
      const character = addCharacter(world, addEntity(world), { position: [(i * 37) % 900, 0, (i * 13) % 70] })
      return addTeam(world, character, { team: i % 3 === 0 ? 'team.red' : 'team.blue' })
    })
    return { world, characters: characters.slice(0, 30) }
  }

  it('calls and a queue both choose among the starts that a full count finds best', () => {
    const [called, queued] = [build(), build()]
    const starts: number[] = []
    on(queued.world, Spawned, ({ start }) => starts.push(start))
    for (const character of queued.characters) queueSpawn(queued.world, character)
    spawnSystem(queued.world)
    const { world, characters } = called
    const chosen = characters.map((character) => {
      expect(findBestStarts(world, character)).toEqual(succeeded(explainSpawn(world, character)).candidates)
      return succeeded(spawn(world, character)).start
    })
    expect(starts).toEqual(chosen)
  })
})

it('forgets where it counted a queued character that a callback has moved', () => {
  const world = createMatch({ sightRange: 10 })
  for (const x of [0, 100]) startAt(world, x)
  const [first, second] = [standAt(world, 50), standAt(world, 0)]
  onSpawn(world, (character) => character === first && setPosition(world, second, [500, 0, 0]))
  for (const character of [first, second]) queueSpawn(world, character)
  spawnSystem(world)
  expect([first, second].map((character) => getPosition(world, character)![0])).toEqual([100, 0])
})
