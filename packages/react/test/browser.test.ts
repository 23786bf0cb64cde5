import { fileURLToPath } from 'node:url'
import type { Browser, Page } from 'playwright-core'
import { build, type Rolldown } from 'vite'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { hasChromium, launchChromium } from '../../ui/test/chromium.ts'

describe.skipIf(!hasChromium)('in Chromium, in StrictMode', () => {
  let browser: Browser
  let page: Page
  const errors: string[] = []
  const after = (change: string) =>
    page.evaluate(`after(() => { const { world, parts, player, other } = game; ${change} })`)

  beforeAll(async () => {
    const lib = { entry: fileURLToPath(new URL('page.ts', import.meta.url)), name: 'page', formats: ['iife' as const] }
    // Only React's development build runs things twice in StrictMode, and warns.
    const define = { 'process.env.NODE_ENV': '"development"' }
    const built = await build({
      configFile: false,
      logLevel: 'error',
      define,
      build: { write: false, minify: false, lib },
    })
    browser = await launchChromium()
    page = await browser.newPage()
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    await page.addScriptTag({ content: (built as Rolldown.RolldownOutput[])[0].output[0].code })
  }, 120_000)
  afterEach(() => expect(errors.splice(0)).toEqual([]))
  afterAll(() => browser?.close(), 60_000)

  test('each hook renders when its own data changes, and at no other time', async () => {
    expect(await page.evaluate('mountProbes()')).toContain('health 100')
    const changes = {
      'for (let i = 0; i < 60; i++) play.step(world, 1 / 60)': [],
      'play.applyDamage(world, other, { amount: 5 }); play.giveItem(world, other, "gold")': [],
      'play.dryRun(world, () => { play.kill(world, player); play.giveItem(world, player, "gold") })': [],
      'play.applyDamage(world, player, { amount: 5 })': ['health 95'],
      'play.giveItem(world, player, "gold", 2)': ['inventory 0:2'],
      'play.writeResource(world, Weather, { wind: 3 }); play.step(world, 0)': ['weather 3'],
      'ecs.addComponent(world, play.getCharacter(world, other), Plain); play.step(world, 0)': ['query 1'],
      'play.removePlayer(world, other)': ['query 0'],
      'play.setPosition(world, player, [9, 0, 0]); play.step(world, 0)': ['prompt Pull <b>'],
      'play.setPosition(world, player, [9.5, 0, 0]); play.step(world, 0)': [],
      'play.kill(world, player); play.step(world, 0.5)': ['died a', 'health 0', 'prompt undefined', 'respawn 3'],
      'play.step(world, 0.4)': [],
      'play.step(world, 0.2)': ['respawn 2'],
    }
    for (const [change, expected] of Object.entries(changes))
      expect([change, await after(change)]).toEqual([change, expected])
    expect(await after('match.startMatch(world)')).toContain('match playing')
    await page.evaluate('unmount()')
    expect(await after('play.revive(world, player); play.kill(world, player); play.step(world, 1)')).toEqual([])
  })

  test("a client's predicted drag renders once, before any step", async () => {
    await page.evaluate('mountClient()')
    const drag =
      'const me = play.getLocalPlayer(client); play.requestPlaceStack(client, me, me, play.getStacks(client, me)[0].id, me, { slot: 4 })'
    expect(await after(drag)).toEqual(['inventory 4:5'])
    expect(await after('network.run(1)')).toEqual([])
    expect(await after('play.applyDamage(world, player, { amount: 5 }); network.run(1)')).toEqual(['health 95'])
  })

  test('with React Three Fiber, meshes follow the world, and moving renders nothing', async () => {
    const shows = (meshes: string[]) =>
      expect.poll(() => page.evaluate('globalThis.describeScene?.()'), { timeout: 30_000 }).toEqual(meshes)
    await page.evaluate('mountScene()')
    await shows(['0 ffffff', '0 ffffff'])
    const renders = await page.evaluate('renders')
    await page.evaluate('play.setPosition(game.world, game.other, [2, 0, 0])')
    await shows(['0 ffffff', '2 ffffff'])
    expect(await page.evaluate('renders')).toBe(renders)
    await page.evaluate('play.applyDamage(game.world, game.other, { amount: 5 })')
    await shows(['0 ffffff', '2 ff0000'])
    await page.evaluate('play.removePlayer(game.world, game.player)')
    await shows(['2 ff0000'])
  })
})
