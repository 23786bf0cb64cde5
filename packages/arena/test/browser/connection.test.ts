import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { fileURLToPath } from 'node:url'
import { describe, expect, onTestFinished, test } from 'vitest'
import { hasChromium } from '../../../ui/test/chromium.ts'
import { useSite } from './suite.ts'
import { eventually, openProfile, Visitor } from './visitor.ts'

const SERVE = fileURLToPath(new URL('../../src/server/main.ts', import.meta.url))

/** A server on a port that stays its own, which the test may start late, freeze, stop and start again. */
async function planServer(...flags) {
  const trial = createServer().listen(0, '127.0.0.1')
  await once(trial, 'listening')
  const { port } = trial.address()
  await once(trial.close(), 'close')
  let child, ended
  const stop = async () => {
    child?.kill('SIGKILL')
    await ended
  }
  onTestFinished(stop)
  const start = async () => {
    const env = { ...process.env, REDIS_URL: '', PUBLIC_ADDRESS: '' }
    child = spawn(process.execPath, ['--import', 'tsx', SERVE, '--port', `${port}`, '--bots', '0', ...flags], { env })
    ended = once(child, 'close')
    await once(child.stdout, 'data')
  }
  return { host: `127.0.0.1:${port}`, start, stop, signal: (name) => child.kill(name) }
}

const noticeOf = (visitor) => () => visitor.text('dialog#notice')
const playersOf = (visitor) => () =>
  visitor.read((world) => bitplay.getPlayers(world).map((player) => bitplay.getPlayerId(world, player)))
const stateOf = (visitor) =>
  visitor.read((world, me) => ({
    id: bitplay.getPlayerId(world, me),
    gold: bitplay.countItems(world, me, 'gold'),
    place: bitplay.getPosition(world, me)?.slice(0, 2).map(Math.round),
    readyAt: bitplay.isAwaitingRespawn(world, me) && bitplay.getRespawnState(world, me).readyAt,
    bags: bitplay.getDeathBags(world, me).length,
  }))

async function plays(visitor) {
  await eventually(() => visitor.read((world, me) => me)).not.toBe(0)
  await eventually(noticeOf(visitor)).toBeUndefined()
  return visitor
}

async function load(visitor, url = visitor.page.url()) {
  await visitor.page.goto(url)
  await visitor.page.waitForFunction('window.arena')
  await visitor.expose('bitplay', 'gameplay/src/index.ts')
  return visitor
}

/** Notes each death that a page hears of, in `window.deaths`. */
const countDeaths = (visitor) =>
  visitor.read((world) => {
    window.deaths = []
    bitplay.on(world, bitplay.Died, ({ victimPlayerId }) => window.deaths.push(victimPlayerId))
  })

async function survivesReloads(visitor, witness) {
  await countDeaths(witness)
  await visitor.cheat('give gold 30')
  const before = await stateOf(visitor)
  expect(before.gold).toBeGreaterThan(30)
  expect(await stateOf(await plays(await load(visitor)))).toEqual(before)

  await visitor.cheat('kill')
  const dead = await stateOf(visitor)
  expect(dead).toMatchObject({ id: before.id, bags: 1, readyAt: expect.any(Number) })
  expect(await stateOf(await plays(await load(visitor)))).toEqual(dead)
  await visitor.respawn('Respawn')
  expect(await witness.page.evaluate('deaths')).toEqual([before.id])
}

describe.skipIf(!hasChromium)("the arena's connection in Chromium", { timeout: 300_000 }, () => {
  let browser, site
  useSite((...ready) => ([browser, site] = ready))

  /** Returns the function that opens a tab. Of all errors, only those of a server that is away are allowed. */
  async function profile(...servers) {
    const { context, faults } = await openProfile(browser, site, ...servers.map(({ host }) => `ws://${host}`))
    onTestFinished(async () => {
      const seen = faults.filter((fault) => !/^(Failed to load resource|WebSocket connection to)/.test(fault))
      await context.close()
      expect(seen).toEqual([])
    }, 60_000)
    const open = async (query) => load(new Visitor(await context.newPage()), `${site}?${query}`)
    return Object.assign(open, { context })
  }

  test('a reloaded tab on a server is the same player, alive or dead, and a copy of the tab takes it over', async () => {
    const server = await planServer('--cheats')
    const [open] = await Promise.all([profile(server), server.start()])
    const you = await plays(await open(`server=ws://${server.host}`))
    const witness = await plays(await open(`server=ws://${server.host}`))
    await survivesReloads(you, witness)
    expect(await playersOf(witness)()).toHaveLength(2)

    const stored = await you.page.evaluate('({ ...sessionStorage })')
    await witness.page.evaluate((items) => void Object.assign(sessionStorage, items), stored)
    await plays(await load(witness))
    await eventually(noticeOf(you)).toContain('moved to another tab')
    await witness.wait(3)
    expect(await noticeOf(witness)()).toBeUndefined()
  })

  test('a leaver goes without a death, and one server never learns the secret for another', async () => {
    const [server, other] = [await planServer('--grace', '1'), await planServer()]
    const [open] = await Promise.all([profile(server, other), server.start()])
    const [you, witness] = [
      await plays(await open(`server=${server.host}`)),
      await plays(await open(`server=${server.host}`)),
    ]
    await countDeaths(witness)
    const tokenSentTo = async ({ host }) => {
      const [request] = await Promise.all([
        you.page.waitForRequest(`http://${host}/**`),
        load(you, `${site}?server=${host}`),
      ])
      return request.postDataJSON().token
    }
    const { id } = await stateOf(you)
    const [elsewhere] = await Promise.all([
      tokenSentTo(other),
      eventually(() => witness.text('#leavers')).toBe(`${id.slice(0, 10)} left`),
    ])
    expect(await playersOf(witness)()).not.toContain(id)
    expect(await witness.page.evaluate('deaths')).toEqual([])
    expect(await tokenSentTo(server)).not.toBe(elsewhere)
  })

  test('a page waits for a server that is not there yet, hangs, stops and comes back', async () => {
    const server = await planServer('--cheats')
    const you = await (await profile(server))(`server=${server.host}`)
    await eventually(noticeOf(you)).toContain(`No arena answers at ws://${server.host}`)
    await server.start()
    await (await plays(you)).cheat('give gold 30')
    const before = await stateOf(you)

    server.signal('SIGSTOP')
    await eventually(noticeOf(you)).toContain('The server is not answering')
    await eventually(noticeOf(you)).toContain('is lost. Trying again')
    server.signal('SIGCONT')
    expect(await stateOf(await plays(you))).toEqual(before)

    await you.cheat('kill')
    await server.stop()
    await eventually(noticeOf(you)).toContain('is lost')
    expect(await you.text('bitplay-death-screen [part=countdown]')).toBeFalsy()
    // A trial click fails if anything covers the button.
    await you.page.getByRole('button', { name: 'Play alone' }).click({ trial: true })
    await server.start()
    await (await plays(you)).cheat('give gold 1')
    await you.page.getByRole('alertdialog').waitFor({ state: 'hidden' })
    await you.walk(['w'], (_, y) => y < 1.6)
  })

  test('a bad address is named, and the keyboard leads on to playing alone', async () => {
    const you = await (await profile())('server=two words&bots=0')
    await eventually(noticeOf(you)).toContain('"two words" is no address')
    for (const key of ['Escape', 'Tab', 'Enter']) await you.page.keyboard.press(key)
    await you.page.waitForURL(`${site}?bots=0`)
    await you.page.waitForFunction('window.arena')
    expect(await noticeOf(you)()).toBeUndefined()
  })

  test('a guest waits for a host, is kept through reloads, reads the name of the host, and leaves', async () => {
    const open = await profile()
    const guest = await open('join=den')
    await eventually(noticeOf(guest)).toContain(`Open ${site}?host=den in another tab`)
    const host = await open('host=den&bots=0')
    await plays(guest)
    await survivesReloads(guest, host)
    await countDeaths(guest)
    await host.cheat('kill')
    await guest.page.getByText(/host\s*died/).waitFor()
    expect(await playersOf(host)()).toEqual(['host', 'guest-1'])

    await guest.page.goto('about:blank')
    // The grace period, without waiting for it.
    await eventually(() => host.read((world) => bitplay.step(world, 1)).then(playersOf(host))).toEqual(['host'])
    expect(await host.text('#leavers')).toBe('guest-1 left')
    expect(await host.page.evaluate('deaths')).toEqual(['guest-1', 'host'])
  })

  test('a second host is told, disturbs no guest, and takes over when the first closes', async () => {
    const open = await profile()
    const first = await open('host&bots=0')
    const second = new Visitor(await open.context.newPage())
    await second.page.goto(`${site}?host&bots=1`)
    await eventually(noticeOf(second)).toContain('Another tab is hosting')
    const guest = await plays(await open('join'))
    await guest.cheat('give gold')
    expect(await playersOf(guest)()).toEqual(['host', 'guest-1'])
    await first.page.close()
    await eventually(playersOf(guest)).toHaveLength(3)
    await plays(guest)
    expect(await noticeOf(second)()).toBeUndefined()
  })
})
