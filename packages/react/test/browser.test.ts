import type { Page } from 'playwright-core'
import { describe, expect, test } from 'vitest'
import { hasChromium } from '../../ui/test/chromium.ts'
import { usePage } from '../../ui/test/open-page.ts'

describe.skipIf(!hasChromium)('in Chromium, in StrictMode', () => {
  let page: Page
  usePage((opened) => (page = opened), undefined, new URL('page.ts', import.meta.url))
  const after = (change: string) =>
    page.evaluate(`after(() => { const { world, parts, player, other } = game; ${change} })`)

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

  test('a query follows a list of components that grows and shrinks', async () => {
    const counts = await page.evaluate(`{
      const { world, parts } = createGame()
      const lists = [[parts.core.Character], [parts.core.Character, {}], [parts.core.Character]]
      lists.map(probe((list) => hooks.useQuery(world, list).length))
    }`)
    expect(counts).toEqual([2, 0, 2])
  })

  test('hooks follow another world or `who`, and give nothing for 0 and for the removed', async () => {
    const seen = await page.evaluate(`{
      const [one, two, client] = [createGame(), createGame(), createGame(false)]
      play.applyDamage(two.world, two.player, { amount: 5 })
      const show = probe(([{ world, parts }, who]) => [
        hooks.useComponent(world, who, parts.combat.Health)?.current,
        hooks.useInventory(world, who)?.stacks.length,
        hooks.useRespawn(world, who)?.phase,
        hooks.usePrompt(world, who)?.text,
        hooks.useQuery(world, [parts.core.Character]).length,
      ].join())
      const seen = [[client, 0], [one, one.player], [two, two.other], [two, two.player]].map(show)
      for (const change of [
        () => play.applyDamage(two.world, two.player, { amount: 5 }),
        () => play.removePlayer(two.world, two.player),
      ]) {
        after(() => (change(), play.step(two.world, 0)))
        seen.push(probed)
      }
      seen
    }`)
    expect(seen).toEqual([',,,,0', '100,0,alive,,2', '100,0,alive,,2', '95,0,alive,,2', '90,0,alive,,2', ',,,,1'])
  })

  test('a hook that mounts during a step follows a later load', async () => {
    const seen = await page.evaluate(`{
      const { world, parts, player } = createGame()
      const saved = save.saveWorld(world)
      const show = probe(() => hooks.useComponent(world, play.findPlayer(world, 'a'), parts.combat.Health)?.current)
      const stop = play.addSystem(world, () => (show(), play.applyDamage(world, player, { amount: 5 }), stop()))
      after(() => play.step(world, 0))
      const hurt = probed
      after(() => save.loadWorld(world, saved))
      ;[hurt, probed]
    }`)
    expect(seen).toEqual([95, 100])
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
