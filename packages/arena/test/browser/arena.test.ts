import { describe, expect, test } from 'vitest'
import { hasChromium } from '../../../ui/test/chromium.ts'
import { runScript } from '../commands.ts'
import {
  dies,
  opensGateWhichClosesItself,
  returnsAt,
  startsBeforeTwoDoors,
  unlocksPostern,
  walkToCorner,
} from './scenes.ts'
import { useSite } from './suite.ts'
import { eventually, openSite } from './visitor.ts'

const RED_BASE = [2.5, 3.5]

describe.skipIf(!hasChromium)('the arena in Chromium', { timeout: 300_000 }, () => {
  let browser, site, server
  useSite((...ready) => ([browser, site, server] = ready), ['serve', '--port', '0', '--cheats', '--bots', '0'])

  const profile = (...others) => openSite(browser, site, ...others)

  test('one person works the doors, dies and returns, throws, shoots and toggles the overlay', async () => {
    const you = await (await profile())('bots=0')
    const { keyboard, mouse } = you.page
    await startsBeforeTwoDoors(you)
    await opensGateWhichClosesItself(you)
    await unlocksPostern(you)
    await dies(you)
    await returnsAt(you, 'West camp', [2.5, 15.5])
    await dies(you)
    await you.respawn('Respawn')
    expect(await you.score('blue')).toBe('2')

    await mouse.click(240, 130)
    await eventually(() => you.ammo()).toBe('11')
    expect(await you.text('#grenades')).toBe('1')
    await keyboard.press('g')
    await eventually(() => you.text('#grenades')).toBe('0')

    const best = you.page.locator('#overlay').getByText('best').first()
    await keyboard.press('o')
    await best.waitFor()
    await keyboard.press('o')
    await best.waitFor({ state: 'hidden' })
  })

  test('two people on a server see the same doors and bags, and an enemy may not loot', async () => {
    const arrive = await profile(server)
    const red = await arrive(`server=${server}`)
    const other = await arrive(`server=${server}`)
    await other.cheat('team red')
    await startsBeforeTwoDoors(red)
    await Promise.all([
      opensGateWhichClosesItself(red),
      dies(other)
        .then(() => returnsAt(other, 'Red base', RED_BASE))
        .then(() => walkToCorner(other)),
    ])

    await walkToCorner(red)
    await dies(red, other)
    await eventually(() => other.prompt()).toMatch(/^ETake/)
    expect(await other.prompt()).not.toContain('Not yours')
    await other.cheat('team enemy')
    await eventually(() => other.prompt()).toContain('Not yours')

    await returnsAt(red, 'Red base', RED_BASE)
    await unlocksPostern(red, other)
    await dies(red, other)
    await red.respawn('Respawn')
  })

  test('one page hosts another, and each sees what the other does', async () => {
    const arrive = await profile()
    const host = await arrive('host&bots=0')
    const guest = await arrive('join')
    const placeOf = (viewer, id) => () =>
      viewer.read(
        (world, _, name) => bitplay.getPosition(world, bitplay.findPlayer(world, name))?.[1] / arena.metre,
        id,
      )
    expect(await host.text('#name')).toBe('host, team red')
    expect(await guest.text('#name')).toBe('guest-1, team blue')
    await walkToCorner(host)
    await eventually(placeOf(guest, 'host')).toBeLessThan(1.6)
    await guest.walk(['w'], (_, y) => y < 1.6)
    await eventually(placeOf(host, 'guest-1')).toBeLessThan(1.6)
    await dies(guest, host)
    await guest.respawn('Respawn')
    await eventually(() => guest.score('red')).toBe('1')
    await host.page.goto('about:blank')
    await eventually(() => guest.text('#notice')).toContain('The hosting tab has gone.')
  })

  test.each(['tdm', 'ctf'])('one seed gives the same hash as in Node, in %s', async (mode) => {
    const { printed } = await runScript(
      'start',
      '--json',
      '--mode',
      mode,
      '--seed',
      'same',
      '--bots',
      '8',
      '--seconds',
      '30',
    ).ended
    const { page } = await exposeMatch(await (await profile())(`bots=0&mode=${mode}`))
    const hash = await page.evaluate(() => {
      const { mode } = bitplay.readResource(arena.world, arena.Match)
      const played = match.createArena(arena.level, { seed: 'same', mode })
      for (let index = 0; index < 8; index++) fighters.addBot(played, index)
      for (let steps = 0; steps < 900; steps++) bitplay.step(played.world, match.TICK)
      return save.hashWorld(played.world)
    })
    expect(JSON.parse(printed)).toMatchObject({ hash })
    expect(JSON.parse(printed).kills).toBeGreaterThan(0)
  })
})

async function exposeMatch(visitor) {
  await visitor.expose('match', 'arena/src/game/match.ts')
  await visitor.expose('fighters', 'arena/src/game/fighters.ts')
  await visitor.expose('save', 'save/src/index.ts')
  return visitor
}
