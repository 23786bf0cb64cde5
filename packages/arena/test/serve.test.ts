import { connectToRoom } from '@bitplay/adapters/colyseus'
import { findPlayer, getLocalPlayer, getPlayerId, getPlayers } from '@bitplay/gameplay'
import { Client } from 'colyseus.js'
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { createArena } from '../src/game/match.ts'
import { parseServeOptions } from '../src/server/options.ts'

const MAIN = fileURLToPath(new URL('../src/server/main.ts', import.meta.url))
const REDIS_URL = process.env.BITPLAY_REDIS_URL
const { level } = await loadMap()

const running = []
afterAll(() => Promise.all(running.map(({ child, ended }) => (child.kill(), ended))))

function run(args, env = {}) {
  const child = spawn(process.execPath, ['--import', 'tsx', MAIN, ...args], {
    env: { ...process.env, REDIS_URL: '', PUBLIC_ADDRESS: '', ...env },
  })
  let remarks = ''
  child.stderr.on('data', (text) => (remarks += text))
  const ended = once(child, 'close').then(([code]) => ({ code, remarks }))
  running.push({ child, ended })
  return { child, ended }
}

async function start(env) {
  const { child, ended } = run(['--port', '0', '--bots', '2'], env)
  const line = await Promise.race([once(child.stdout, 'data'), ended.then(({ remarks }) => remarks)])
  expect(String(line)).toMatch(/^Hosting rooms named arena at ws:\/\/127\.0\.0\.1:\d+\n$/)
  return /ws:\S+/.exec(line)[0]
}

async function enter(address, options = { token: randomUUID() }, method = 'joinOrCreate') {
  const { world } = createArena(level, { seed: 'client', authority: false })
  const room = await new Client(address)[method]('arena', options)
  const link = await connectToRoom(world, room)
  return { world, room, link, id: getPlayerId(world, getLocalPlayer(world)) }
}

const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 })

describe('one process', () => {
  let address
  beforeAll(async () => void (address = await start()), 60_000)

  test('puts people in one match with the bots, and knows them again by their tokens', async () => {
    const token = randomUUID()
    const [first, other] = [await enter(address, { token }), await enter(address)]
    expect(getPlayers(other.world)).toHaveLength(4)
    await first.room.leave(false)
    const again = await enter(address, { token })
    expect(again.id).toEqual(first.id)
    expect(again.room.roomId).toEqual(first.room.roomId)
    expect(getPlayers(again.world)).toHaveLength(4)
  })

  test("lets nobody become a player by knowing that player's id", async () => {
    const owner = await enter(address)
    await expect(enter(address, { playerId: owner.id })).rejects.toThrow('secret token')
    await expect(enter(address, { token: owner.id })).rejects.toThrow('secret token')
    const other = await enter(address, { token: randomUUID(), playerId: owner.id })
    expect(other.id).not.toBe(owner.id)
    expect(owner.link.closed).toBeUndefined()
  })

  test('lets a page from another port ask for a seat', async () => {
    const origin = 'http://127.0.0.1:5173'
    const url = `${address.replace('ws', 'http')}/matchmake/joinOrCreate/arena`
    const { headers } = await fetch(url, { method: 'OPTIONS', headers: { origin } })
    expect(headers.get('access-control-allow-origin')).toBe(origin)
  })

  test('says in one line that its port is taken', async () => {
    const { host, port } = new URL(address)
    expect(await run(['--port', port]).ended).toEqual({
      code: 1,
      remarks: `serve: cannot listen on ${host}: the port is in use; choose another with --port\n`,
    })
  })
})

describe('the command', () => {
  test('listens on this machine alone unless told otherwise', () => {
    expect(parseServeOptions([], {})).toMatchObject({ host: '127.0.0.1', port: 2567, redisUrl: undefined })
  })

  test.each([
    [['--prot', '1'], "Unknown option '--prot' (see --help)"],
    [['--port'], "Option '--port <value>' argument missing"],
    [['--port', '70000'], '--port must be a whole number from 0 to 65535, got "70000"'],
    [['--bots', '1.5'], '--bots must be a whole number'],
    [['--host', ''], '--host needs a value'],
    [['map.json'], "Unexpected argument 'map.json'"],
  ])('refuses %j', (args, message) => {
    expect(() => parseServeOptions(args, {})).toThrow(message)
  })

  test('says in one line, without the password, that Redis does not answer', async () => {
    const notRedis = createServer((socket) => socket.resetAndDestroy()).listen(0, '127.0.0.1')
    await once(notRedis, 'listening')
    const host = `127.0.0.1:${notRedis.address().port}`
    const { code, remarks } = await run(['--port', '0'], { REDIS_URL: `redis://:hidden@${host}` }).ended
    notRedis.close()
    expect(code).toBe(1)
    expect(remarks).toMatch(
      new RegExp(`^serve: cannot reach Redis at ${host} \\(.*\\); start it, or unset REDIS_URL\n$`),
    )
  })
})

// Written past the test runner, which shows no reason for a skip unless it lists every test.
if (!REDIS_URL) process.stderr.write('Skipping the test of two server processes: BITPLAY_REDIS_URL names no Redis.\n')

test.skipIf(!REDIS_URL)('clients enter through different processes and meet in one room', async () => {
  const addresses = await Promise.all([start({ REDIS_URL }), start({ REDIS_URL })])
  const [a, b] = [await enter(addresses[0]), await enter(addresses[1], { token: randomUUID() }, 'join')]
  expect(b.room.roomId).toBe(a.room.roomId)
  expect(findPlayer(b.world, a.id)).toBeGreaterThan(0)
  await until(() => expect(findPlayer(a.world, b.id)).toBeGreaterThan(0))
})
