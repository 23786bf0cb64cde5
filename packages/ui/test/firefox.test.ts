import { expect, onTestFinished, test } from 'vitest'
import { hasFirefox, launchFirefox } from './firefox.ts'
import { bundle } from './open-page.ts'

test.skipIf(!hasFirefox)(
  'in Firefox a client drags, splits, reads the score, dies and respawns',
  { timeout: 180_000 },
  async () => {
    const script = await bundle()
    const browser = await launchFirefox()
    onTestFinished(() => browser.close(), 60_000)
    const page = await browser.newPage()
    const errors: unknown[] = []
    page.on('pageerror', (error) => errors.push(error))
    await page.setViewport({ width: 800, height: 500 })
    await page.setContent('<!doctype html><body></body>')
    await page.addScriptTag({ content: script })
    await page.evaluate(() => start({ client: true, predict: true, stocked: true }))
    const textOf = (part: string) => page.$eval(`pierce/[part~=${part}]`, (element) => element.textContent)

    await page.keyboard.press('i')
    const slots = await page.$$('pierce/[part~=carried] [part~=slot]')
    await slots[3].hover()
    await page.mouse.down()
    await slots[10].hover()
    await page.keyboard.press('s')
    await page.mouse.up()
    const stacks = await page.evaluate(() => (game.step(0.25), bp.getStacks(game.server, game.me)))
    expect(stacks.filter(({ item }) => item === 'ammo.rifle')).toMatchObject([
      { slot: 3, count: 20 },
      { slot: 10, count: 20 },
    ])
    await page.keyboard.press('Escape')

    await page.keyboard.down('Tab')
    expect(await textOf('local')).toBe('me0000')
    await page.keyboard.up('Tab')
    expect(await textOf('weapon')).toBe('Hunting rifle5 / 40')

    await page.evaluate(() => {
      bp.kill(game.server, game.me, { source: bp.createPlayer(game.server, { id: 'foe', team: 'team.blue' }).player })
      game.step(3.25)
    })
    expect([await textOf('killer'), await textOf('entry')]).toEqual(['Killed by foe', 'foe killed me'])
    await page.click('pierce/[part=respawn]')
    expect(await page.evaluate(() => [game.lastPoint(), heard.includes('click')])).toEqual(['camp', false])
    expect(errors).toEqual([])
  },
)
