import type { Page } from 'playwright-core'
import { beforeEach, describe, expect, test } from 'vitest'
import { hasChromium } from './chromium.ts'
import { MARKUP } from './game.ts'
import { styleOf, usePage } from './open-page.ts'

describe.skipIf(!hasChromium)('in Chromium', () => {
  let page: Page
  usePage((opened) => (page = opened), { width: 800, height: 500 })
  const part = (name: string) => page.locator(`[part~=${name}]`)
  const texts = (name: string) => part(name).allTextContents()
  /** Lets an enemy with markup for a name kill the local player. */
  const fall = () =>
    page.evaluate((id) => {
      const { player } = bp.createPlayer(game.server, { id, team: 'team.blue' })
      bp.kill(game.server, game.me, { source: player })
      game.step(0.25)
    }, MARKUP)

  test('a press that began in the game ends there, though the console has opened', async () => {
    await page.evaluate(() => start({}))
    await page.mouse.move(400, 450)
    await page.mouse.down()
    await page.evaluate(() => void (ui.console!.open = true))
    await page.mouse.up()
    await page.mouse.click(400, 450)
    await page.touchscreen.tap(400, 450)
    expect(await page.evaluate(() => heard)).toEqual(['pointerdown', 'pointerup'])
  })

  describe.each([
    ['the authority', false],
    ['a client', true],
  ])('on %s', (_, client) => {
    const respawn = { autoRespawn: true, autoRespawnDelay: 8 }
    beforeEach(() => page.evaluate((options) => start(options), { client, respawn, stocked: true }))

    test('the status bar shows health, shield, effects and ammunition', async () => {
      expect(await part('shield').isVisible()).toBe(false)
      await page.evaluate(() => {
        bp.configureHealth(game.server, game.me, { shield: 50 })
        bp.setHealth(game.server, game.me, 20.2)
        bp.applyEffect(game.server, game.me, { effect: 'effect.well-fed', duration: 10 })
        game.step(1.5)
      })
      expect(await page.getByRole('meter', { name: 'Health' }).getAttribute('aria-valuenow')).toBe('21')
      expect(await page.getByRole('meter', { name: 'Shield' }).getAttribute('aria-valuemax')).toBe('50')
      expect(await part('low').count()).toBe(1)
      expect([await texts('effect'), await texts('weapon')]).toEqual([['Well fed 9 s'], ['Hunting rifle5 / 40']])
    })

    test('the feed and the screen name the killer in plain text, and the screen tells of the automatic respawn', async () => {
      await fall()
      expect(await texts('lost')).toEqual([`${MARKUP} killed me`])
      expect([await texts('killer'), await texts('auto')]).toEqual([
        [`Killed by ${MARKUP}`],
        ['Respawning automatically in 8'],
      ])
      await page.evaluate(() => game.step(6.5))
      expect(await texts('entry')).toEqual([])
    })

    test('the scoreboard shows while Tab is held, at a tap, and when the match is over', async () => {
      const rows = () => page.getByRole('rowheader').allTextContents()
      await fall()
      await page.evaluate(() => game.revive())
      expect([await rows(), await texts('tally'), await texts('clock')]).toEqual([[], ['Blue 1', 'Red 0'], ['10:00']])
      await page.keyboard.down('Tab')
      expect(await rows()).toEqual([MARKUP, 'other', 'me'])
      expect(await part('local').locator('td').allTextContents()).toEqual(['0', '0', '1', '0'])
      expect(await styleOf(part('local'), 'color')).toBe('rgb(243, 245, 249)')
      await page.keyboard.up('Tab')
      expect(await rows()).toEqual([])
      await page.getByTitle('Scoreboard').tap()
      expect(await rows()).toHaveLength(3)
      await page.getByTitle('Scoreboard').tap()
      await page.evaluate(() => (match.endRound(game.server), game.step()))
      expect(await page.getByRole('heading').textContent()).toBe('Match over: Blue wins')
    })

    test('the screen says why respawns are held, and offers none', async () => {
      await page.evaluate(() => (match.endRound(game.server), game.die(4)))
      const { message } = await page.evaluate(() => bp.checkRespawn(game.server, game.me) as { message: string })
      expect([await texts('countdown'), await texts('auto')]).toEqual([[message], ['']])
      expect(await part('respawn').isDisabled()).toBe(true)
    })
  })

  test('a key is down for the game only while no screen has the input, whenever it was pressed', async () => {
    const down = () => page.evaluate(() => ['KeyW', 'KeyA', 'KeyS'].filter((code) => ui.isKeyDown(code)))
    await page.evaluate(() => start({}))
    for (const key of 'wa') await page.keyboard.down(key)
    expect(await down()).toEqual(['KeyW', 'KeyA'])
    await page.evaluate(() => game.die(4))
    await page.keyboard.up('a')
    await page.keyboard.down('s')
    expect(await down()).toEqual([])
    await page.evaluate(() => game.revive())
    expect(await down()).toEqual(['KeyW', 'KeyS'])
    await page.evaluate(() => dispatchEvent(new Event('blur')))
    expect(await down()).toEqual([])
  })

  test('a key in the very frame in which the console closes is for the game, though nothing had the focus', async () => {
    const isDown = await page.evaluate(() => {
      start({})
      ;(document.activeElement as HTMLElement).blur()
      ui.console!.open = true
      ui.console!.open = false
      const target = ui.console!.shadowRoot!.activeElement ?? document.body
      target.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW', bubbles: true, composed: true }))
      return ui.isKeyDown('KeyW')
    })
    expect(isDown).toBe(true)
  })

  test('the notice of a lost link lies over the scoreboard', async () => {
    await page.evaluate(() => {
      start({ client: true, stocked: true })
      game.die(4)
      ui.scoreboard!.open = true
      game.link!.close()
      game.step()
    })
    expect(await texts('notice')).toEqual(['The connection to the server is lost.'])
    // It times out if another element would get the click.
    await part('notice').click({ trial: true })
    expect(await part('respawn').isDisabled()).toBe(true)
  })

  test('the further elements come only when asked for, and say what they need', async () => {
    await page.evaluate(() => (start({ stocked: true }), mount()))
    const names = await page.evaluate(() => Array.from(document.body.children, ({ localName }) => localName))
    expect(names).toEqual(['canvas', 'bitplay-prompt', 'bitplay-death-screen', 'bitplay-console'])
    await expect(page.evaluate(() => (start({}), mount({ scoreboard: true })))).rejects.toThrow(/installMatch/)
  })

  test('a prompt gives a player no advice for programmers', async () => {
    await page.evaluate(() => (start({}), game.addThing({ text: 'Buy', costs: [bp.itemCost('golds')] })))
    expect(await texts('reason')).toEqual(['You lack what it needs.'])
  })

  test("beside the open console no click reaches the game or the prompt, but the page's own button works", async () => {
    await page.evaluate(() => {
      start({})
      game.addThing({ text: 'Ring' })
      bp.on(game.server, bp.Interacted, () => heard.push('rang'))
      canvas.addEventListener('mousedown', () => heard.push('shot'))
      document.body.insertAdjacentHTML(
        'beforeend',
        '<button style="position: fixed; bottom: 0; right: 0">Menu</button>',
      )
      ui.console!.open = true
    })
    await page.mouse.click(5, 490)
    await page.touchscreen.tap(5, 490)
    await part('button').click()
    expect(await page.evaluate(() => heard)).toEqual([])
    await page.getByText('Menu').click()
    expect(await page.evaluate(() => heard)).toContain('click')
    await page.keyboard.press('Escape')
    await page.mouse.click(5, 490)
    expect(await page.evaluate(() => heard)).toContain('shot')
  })

  test('the click that respawns is no shot', async () => {
    await page.evaluate(() => (start({}), game.die(3)))
    await part('respawn').click()
    expect(await page.evaluate(() => [heard, captures])).toEqual([[], [true, false]])
  })
})
