import * as play from '@bitplay/gameplay'
import { Redis } from 'ioredis'
import { fork, type ChildProcess } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { enter, leaveFor, type Visit } from '../../../../docs/examples/hand-over/client.ts'
import { REGIONS } from '../../../../docs/examples/hand-over/game.ts'
import { createRedisStore } from '../../../../docs/examples/hand-over/redis-store.ts'
import { Region } from '../../../../docs/examples/hand-over/region.ts'
import { createMemoryStore, type Store } from '../../../../docs/examples/hand-over/store.ts'

const REDIS_URL = process.env.BITPLAY_REDIS_URL
const PREFIX = `${randomUUID()}:`
const PATIENCE = 240_000

// Written past the test runner, which shows no reason for a skip unless it lists every test.
if (!REDIS_URL) process.stderr.write('Skipping the hand-over between processes: BITPLAY_REDIS_URL names no Redis.\n')

const redis = REDIS_URL ? new Redis(REDIS_URL, { keyPrefix: `${PREFIX}alone:` }) : undefined
afterAll(() => redis?.quit())

const STORES: [string, () => Store][] = [['memory', createMemoryStore]]
if (redis) STORES.push(['Redis', () => createRedisStore(redis)])

describe.each(STORES)('regions that share a store in %s', (_, createStore) => {
  async function isIn(name: string, store: Store, id: string): Promise<boolean> {
    const region = await Region.open(name, store)
    await region.admit(id)
    return play.findPlayer(region.world, id) !== 0
  }

  test('a process that was given up for dead can send nobody on', async () => {
    const store = createStore()
    const stalled = await Region.open('town', store)
    await stalled.admit('bob')
    await Region.open('town', store)
    await expect(stalled.send('bob', 'mine')).rejects.toThrow('out of step')
    expect([await isIn('town', store, 'bob'), await isIn('mine', store, 'bob')]).toEqual([true, false])
  })

  test('after a write that was lost, no save without the player gets through', async () => {
    const store = createStore()
    const commit: Store['commit'] = (name, given) =>
      given.leaver ? Promise.reject(new Error('lost')) : store.commit(name, given)
    const town = await Region.open('town', { ...store, commit })
    await town.admit('cy')
    await expect(town.send('cy', 'mine')).rejects.toThrow('lost')
    await expect(town.save()).rejects.toThrow('out of step')
  })

  test('a player who joins again while being sent on is not made anew', async () => {
    const town = await Region.open('town', createStore())
    await town.admit('dee')
    await Promise.all([town.admit('dee'), town.send('dee', 'mine'), town.admit('dee')])
    expect(play.findPlayer(town.world, 'dee')).toBe(0)
  })
})

describe.skipIf(!REDIS_URL)('two processes', () => {
  const children: Record<string, ChildProcess> = {}
  const urls: Record<string, string> = {}
  let visit: Visit
  let items: Record<string, number>

  /** The next message of a region's process that has this key. */
  function hear<T>(region: string, key: string): Promise<T> {
    return new Promise((resolve, reject) => {
      const child = children[region]
      const fail = (): void => reject(new Error(`${region} ended before it said ${key}`))
      child.once('exit', fail).on('message', function listen(message: Record<string, T>) {
        if (!(key in message)) return
        child.off('exit', fail).off('message', listen)
        resolve(message[key])
      })
    })
  }

  function tell<T>(region: string, command: string, argument = ''): Promise<T> {
    children[region].send([command, argument])
    return hear(region, command)
  }

  async function start(region: string): Promise<void> {
    const file = new URL('region-process.ts', import.meta.url)
    children[region] = fork(file, [region, PREFIX], {
      execArgv: ['--import', 'tsx'],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    urls[region] = await hear(region, 'url')
  }

  async function kill(region: string): Promise<void> {
    if (children[region].kill('SIGKILL')) await once(children[region], 'exit')
  }

  async function countAll(): Promise<Record<string, number>> {
    const totals: Record<string, number> = { players: 0 }
    for (const region of REGIONS) {
      const { players, stacks } = await tell<{ players: number; stacks: play.Stack[] }>(region, 'list')
      totals.players += players
      for (const { item, count } of stacks) totals[item] = (totals[item] ?? 0) + count
    }
    return totals
  }

  /** The whole hand-over, with play before and after it that only the next save records. */
  async function handOver(from: string, to: string): Promise<void> {
    expect(await tell(from, 'shift', 'put')).toBe(true)
    await leaveFor(visit, to)
    await enter(urls, 'token', from)
    expect(await tell(to, 'shift', 'take')).toBe(true)
    await tell(to, 'save')
  }

  beforeAll(async () => {
    // colyseus.js warns of each refusal and each lost connection.
    vi.spyOn(console, 'warn').mockImplementation(() => {})
    await Promise.all(REGIONS.map(start))
    visit = await enter(urls, 'token', 'mine')
    items = await countAll()
  }, PATIENCE)
  afterAll(async () => {
    await Promise.all(Object.keys(children).map(kill))
    vi.restoreAllMocks()
  })

  test('a new player is sent to the first region, and has no room to spare', () => {
    const { world, region } = visit
    expect([region, items]).toEqual(['town', { players: 1, pack: 1, purse: 1, coin: 100, ore: 65 }])
    expect(play.checkGiveItem(world, play.getLocalPlayer(world), 'ore').ok).toBe(false)
  })

  // Nothing else outlives a process, so a kill anywhere else is a kill at one of these.
  const POINTS = [
    ['sender', 'before commit'],
    ['sender', 'after commit'],
    ['receiver', 'before locate'],
    ['receiver', 'after locate'],
    ['receiver', 'before commit'],
    ['receiver', 'after commit'],
  ]
  const CASES = POINTS.flatMap(([holder, point]) => ['sender', 'receiver'].map((victim) => ({ holder, point, victim })))

  test.each(CASES)(
    'no item is lost or doubled if the $victim is killed with the $holder $point',
    { timeout: PATIENCE },
    async ({ holder, point, victim }) => {
      const roles: Record<string, string> = {
        sender: visit.region,
        receiver: REGIONS.find((name) => name !== visit.region)!,
      }
      await tell(roles[holder], 'holdAt', point)
      const held = hear(roles[holder], 'held')
      const attempt = handOver(roles.sender, roles.receiver)
      await Promise.race([held, attempt])
      await kill(roles[victim])
      if (holder !== victim) await tell(roles[holder], 'release')
      // It fails or not, by whom it still needed.
      await Promise.allSettled([attempt])
      await start(roles[victim])

      visit = await enter(urls, 'token', roles.sender)
      const hasLeft = !(holder === 'sender' && victim === 'sender' && point === 'before commit')
      expect(visit.region).toBe(hasLeft ? roles.receiver : roles.sender)
      expect(await countAll()).toEqual(items)
      expect(play.countItems(visit.world, play.getLocalPlayer(visit.world), 'coin')).toBe(100)
    },
  )
})
