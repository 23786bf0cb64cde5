import type { Page } from 'playwright-core'
import { beforeEach, describe, expect, test } from 'vitest'
import { hasChromium } from './chromium.ts'
import { MARKUP } from './game.ts'
import { styleOf, usePage } from './open-page.ts'

describe.skipIf(!hasChromium)('in Chromium', () => {
  let page: Page
  usePage((opened) => (page = opened))
  const part = (name: string) => page.locator(`[part~=${name}]`)
  const isOpen = () => page.getByRole('alertdialog').isVisible()
  const focus = () => page.evaluate(() => focused())
  const die = (seconds = 0) => page.evaluate((wait) => game.die(wait), seconds)
  const step = (seconds = 0) => page.evaluate((wait) => game.step(wait), seconds)
  const lastPoint = () => page.evaluate(() => game.lastPoint())
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const cheat = async (line: string) => {
    await page.keyboard.insertText(line)
    await press('Enter')
    await step()
  }

  describe.each([
    ['the authority', false],
    ['a client', true],
  ])('on %s', (_, client) => {
    beforeEach(() => page.evaluate((options) => start(options), { client }))

    test("the screen opens at the local player's death alone, and counts down on the world's clock", async () => {
      await page.evaluate(() => bp.kill(game.server, game.other))
      await step(1)
      expect(await isOpen()).toBe(false)
      await die()
      expect(await page.getByRole('alertdialog', { name: 'You died' }).isVisible()).toBe(true)
      expect(await page.getByRole('timer').textContent()).toBe('Respawn in 3')
      await step(1.5)
      expect(await page.getByRole('timer').textContent()).toBe('Respawn in 2')
    })

    test('the screen closes at a revival and at an automatic respawn', async () => {
      const respawn = { autoRespawn: true, autoRespawnDelay: 4 }
      await page.evaluate((options) => start(options), { client, respawn })
      await die()
      await page.evaluate(() => game.revive())
      expect(await isOpen()).toBe(false)
      await die(3.5)
      expect(await isOpen()).toBe(true)
      await step(1)
      expect(await isOpen()).toBe(false)
    })

    test('each point that may be chosen has a button, named in plain text, and a tap respawns there', async () => {
      await die(3.25)
      const points = page.getByRole('group', { name: 'Respawn points' }).getByRole('button')
      expect(await points.allTextContents()).toEqual(['Camp', MARKUP])
      await points.last().tap()
      expect(await lastPoint()).toBe('keep')
      expect(await isOpen()).toBe(false)
    })

    test('no button works during the wait, and then Enter respawns by the rule', async () => {
      await die(2.5)
      expect(await page.getByRole('button', { disabled: true }).count()).toBe(3)
      await press('Tab', 'Enter')
      expect(await lastPoint()).toBe('')
      expect(await focus()).toBe('backdrop')
      await step(0.75)
      await press('Enter')
      expect(await lastPoint()).toBe('camp')
      expect(await focus()).toBe('canvas')
    })

    test('a refused request leaves the screen open and says why', async () => {
      await die(3.25)
      await page.evaluate(() => {
        for (const { id } of bp.getRespawnPoints(game.server)) bp.setRespawnPoint(game.server, id, { enabled: false })
      })
      await part('respawn').click()
      await step()
      const { message } = await page.evaluate(() => bp.checkRespawn(game.server, game.me) as { message: string })
      expect(await page.getByRole('alert').textContent()).toEqual(message)
      expect(await isOpen()).toBe(true)
    })

    test('without choice there is only "Respawn"', async () => {
      await page.evaluate((options) => start(options), { client, respawn: { allowChoice: false } })
      await die(3.25)
      expect(await page.getByRole('alertdialog').getByRole('button').allTextContents()).toEqual(['Respawn'])
    })

    test('with preferAvailable the prompt passes over a nearer thing that would refuse', async () => {
      await page.evaluate(() => {
        game.addThing({ text: 'Buy', costs: [bp.itemCost('gold')] })
        game.addThing({ text: 'Ring', position: [2, 0, 0] })
      })
      expect(await part('text').textContent()).toBe('Buy')
      await page.evaluate(() => mount({ preferAvailable: true }))
      expect(await part('text').textContent()).toBe('Ring')
    })

    test('the prompt shows text as text, follows a hold, and a second tap gives that up', async () => {
      expect(await part('button').isVisible()).toBe(false)
      await page.evaluate((text) => game.addThing({ text, holdDuration: 2, cooldown: 9 }), MARKUP)
      expect(await page.getByRole('status').getByRole('button').textContent()).toBe(`E${MARKUP}`)
      const progress = page.getByRole('progressbar', { name: MARKUP })
      await part('button').tap()
      await step()
      await step(0.5)
      expect(Number(await progress.getAttribute('value'))).toBeCloseTo(0.25, 1)
      expect(await part('button').isEnabled()).toBe(true)
      await part('button').tap()
      await step()
      expect(await progress.isVisible()).toBe(false)
      await part('button').click()
      await step(2.5)
      expect(await part('button').isDisabled()).toBe(true)
      expect(await focus()).toBe('canvas')
      expect(await part('reason').textContent()).toMatch(/\w/)
    })

    test('the console runs cheats by name, over the death screen too, and logs plain text', async () => {
      await press('Backquote')
      await cheat('kill')
      expect(await isOpen()).toBe(true)
      expect(await focus()).toBe('input')
      await step(3)
      await part('input').click()
      await cheat(MARKUP)
      await cheat('revive')
      expect(await page.getByRole('log').locator('*').allTextContents()).toEqual([
        '> kill',
        'Killed.',
        `> ${MARKUP}`,
        expect.stringContaining('There is no cheat "<img". Choose from: door, give'),
        '> revive',
        'Revived.',
      ])
      expect(await isOpen()).toBe(false)
      expect(await focus()).toBe('input')
      await press('Escape')
      expect(await page.evaluate(() => [focused(), captures])).toEqual(['canvas', [true, false]])
    })
  })

  describe('input', () => {
    beforeEach(() => page.evaluate(() => start({})))

    test('reaches the game only while the screen is closed, and the game is told', async () => {
      const play = async () => {
        await press('w')
        await page.touchscreen.tap(5, 500)
        await page.mouse.click(5, 500)
      }
      await die()
      await page.evaluate(() => canvas.focus())
      expect(await focus()).toBe('backdrop')
      await page.evaluate(() => (document.activeElement as HTMLElement).blur())
      await play()
      expect(await page.evaluate(() => [heard, captures])).toEqual([[], [true]])
      await page.evaluate(() => game.revive())
      await play()
      expect(await page.evaluate(() => heard)).toEqual(expect.arrayContaining(['keydown', 'touchstart', 'click']))
      expect(await page.evaluate(() => captures)).toEqual([true, false])
    })

    test('Tab goes round the buttons, and the focus stays when its button goes', async () => {
      await die(3)
      await press('Tab', 'Tab', 'Tab')
      expect(await focus()).toBe('respawn')
      await press('Shift+Tab')
      expect(await part('point').last().and(page.locator(':focus')).count()).toBe(1)
      await page.evaluate(() => bp.setRespawnPoint(game.server, 'keep', { enabled: false }))
      await step()
      expect(await focus()).toBe('respawn')
    })

    test.each(['before', 'after'])('a console opened %s a death hands the keyboard on to the screen', async (when) => {
      if (when === 'after') await die()
      await press('Backquote')
      await die(3)
      await press('Escape', 'Enter')
      expect(await lastPoint()).toBe('camp')
      expect(await focus()).toBe('canvas')
    })

    test('the cursor is free and visible until the last overlay has closed', async () => {
      await page.evaluate(() => {
        document.body.style.cursor = 'none'
        return canvas.requestPointerLock()
      })
      await die()
      await page.waitForFunction(() => !document.pointerLockElement)
      expect(await styleOf(part('backdrop'), 'cursor')).toBe('default')
      await page.evaluate(() => {
        const lock = canvas.requestPointerLock.bind(canvas)
        canvas.requestPointerLock = () => (heard.push('lock'), lock())
        ui.console!.open = true
        game.revive()
      })
      expect(await page.evaluate(() => heard)).toEqual([])
      await press('Escape')
      await page.waitForFunction(() => document.pointerLockElement === canvas)
      await page.evaluate(() => document.exitPointerLock())
      await page.waitForFunction(() => !document.pointerLockElement)
    })

    test('a press on the prompt is no shot, but a shot can end over it', async () => {
      await page.evaluate(() => game.addThing({ text: 'Ring' }))
      await part('button').click()
      expect(await page.evaluate(() => heard.splice(0))).toEqual(['pointerup'])
      await page.mouse.move(5, 500)
      await page.mouse.down()
      await part('button').hover()
      await page.mouse.up()
      expect(await page.evaluate(() => heard)).toContain('pointerup')
    })

    test('the console opens by touch, completes, recalls, and keeps its keys', async () => {
      await page.getByRole('button', { name: 'Console', expanded: false }).tap()
      await press('g', 'Tab')
      expect(await part('answer').textContent()).toBe('give  god  grant')
      await press('i', 'Tab', 'Tab', 'Enter', 'ArrowUp')
      expect(await page.getByRole('textbox', { name: 'Console' }).inputValue()).toBe('give gold')
      expect(await page.evaluate(() => [bp.countItems(game.server, game.me, 'gold'), heard])).toEqual([
        1,
        ['pointerup'],
      ])
    })

    test("the console's key types nothing when held, and is left to shortcuts and text fields", async () => {
      await page.keyboard.down('Backquote')
      await page.keyboard.down('Backquote')
      await page.keyboard.up('Backquote')
      expect(await focus()).toBe('input')
      expect(await part('input').inputValue()).toBe('')
      await press('Backquote', 'Control+Backquote')
      expect(await focus()).toBe('canvas')
      await page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus())
      await press('Backquote')
      expect(await page.locator('textarea').inputValue()).toBe('`')
    })
  })

  describe("a game's own look", () => {
    beforeEach(() => page.evaluate(() => start({})))

    test('with the screen off or unmounted none opens, and respawning works', async () => {
      for (const isMounted of [true, false]) {
        await page.evaluate((keep) => (keep ? mount({ deathScreen: false }) : (mount(), ui.unmount())), isMounted)
        await die(3)
        expect(await isOpen()).toBe(false)
        expect(await focus()).toBe('canvas')
        expect(await page.evaluate(() => bp.requestRespawn(game.world, game.me))).toMatchObject({ ok: true })
      }
    })

    test('a world without cheats gets no console, and bad options throw', async () => {
      await page.evaluate(() => start({ cheats: false }))
      expect(await page.locator('bitplay-console').count()).toBe(0)
      await expect(page.evaluate(() => mount({ button: '<b>' }))).rejects.toThrow(/button/)
      await expect(page.evaluate(() => mount({ texts: { title: 5 as never } }))).rejects.toThrow(/title/)
      await expect(page.evaluate(() => lib.mountUi({}, { console: false }))).rejects.toThrow(/install/)
    })

    test('parts and properties restyle the screen', async () => {
      const parts = ['backdrop', 'title', 'countdown', 'message', 'points', 'point', 'respawn']
      const screen = page.locator('bitplay-death-screen')
      await die()
      expect(await styleOf(screen, 'z-index')).toBe('450')
      const rules = parts.map((name, i) => `::part(${name}) { order: ${i + 1} }`).join('')
      const css = `${rules} body { --bitplay-death-screen-z: 7; --bitplay-accent: rgb(1, 2, 3) }`
      await page.evaluate((style) => document.body.insertAdjacentHTML('beforeend', `<style>${style}</style>`), css)
      for (const [i, name] of parts.entries()) expect(await styleOf(part(name).first(), 'order')).toBe(`${i + 1}`)
      expect(await styleOf(screen, 'z-index')).toBe('7')
      expect(await styleOf(part('respawn'), 'background-color')).toBe('rgb(1, 2, 3)')
    })

    test('every text can be replaced', async () => {
      const shown = await page.evaluate(() => {
        start({ client: true, stocked: true, respawn: { autoRespawn: true, autoRespawnDelay: 30 } })
        const texts = Object.entries(ui.prompt!.texts).map(([name, text]) => [
          name,
          typeof text === 'string' ? `«${name}»` : () => `«${name}»`,
        ])
        mount({ texts: Object.fromEntries(texts), inventory: true, statusBar: true, killFeed: true, scoreboard: true })
        const frames: string[] = []
        const { server, me } = game
        const scenes = [
          () => bp.applyEffect(server, me, { effect: 'haste', duration: 9 }),
          () => weapons.reload(server, me),
          () => (ui.inventory!.open = true),
          () => bp.applyDamage(server, me, { amount: 500 }),
          () => bp.kill(server, me, { source: bp.createPlayer(server, { id: 'foe', team: 'team.blue' }).player }),
          () => game.step(3),
          () => void bp.requestRespawn(game.world, bp.getLocalPlayer(game.world), { point: 'off' }),
          () => bp.setLives(server, me, 0),
          () => match.endRound(server, 'team.red'),
          () => match.startMatch(server),
          () => match.endRound(server, ''),
          () => bp.kill(server, me),
          () => game.link!.close(),
        ]
        for (const scene of scenes) {
          scene()
          game.step(0.125)
          frames.push(...Array.from(document.body.children, (own) => own.shadowRoot?.innerHTML ?? ''))
        }
        return { names: texts.map(([name]) => name), all: frames.join() }
      })
      expect(shown.names.filter((name) => !shown.all.includes(`«${name as string}»`))).toEqual([])
      expect(shown.all.replaceAll(/«\w+»/g, '')).not.toMatch(
        /You died|Respawn|Ready|lives left|Console|Open|Tab|Health|Score|Round|Sort|Weight/,
      )
    })

    test('the screen fills the container that the game names', async () => {
      await page.evaluate(() => {
        const container = document.body.appendChild(document.createElement('div'))
        container.style.cssText = 'position: fixed; left: 10px; top: 20px; width: 300px; height: 400px'
        mount({ container })
      })
      await die()
      expect(await part('backdrop').boundingBox()).toEqual({ x: 10, y: 20, width: 300, height: 400 })
    })

    test("the buttons are made of the game's element, which does nothing during the wait", async () => {
      await page.evaluate(() => mount({ button: 'game-button' }))
      await die()
      expect(await page.locator('game-button[disabled]').allTextContents()).toEqual(['Camp', MARKUP, 'Respawn'])
      await part('point').last().click({ force: true })
      expect(await part('message').textContent()).toBe('')
      await step(3)
      await part('point').last().click()
      expect(await lastPoint()).toBe('keep')
    })

    test("the game's own screen is shown, focused, given the data, and let go", async () => {
      const own = await page.evaluateHandle(() => document.createElement('section'))
      const state = () =>
        own.evaluate((screen) => [screen.hidden, focused(), captures, Reflect.get(screen, 'data').secondsLeft])
      await own.evaluate((deathScreen) => mount({ deathScreen }))
      expect(await state()).toEqual([true, 'canvas', [], 0])
      await die(1)
      await press('w')
      expect(await state()).toEqual([false, 'section', [true], 2])
      expect(await isOpen()).toBe(false)
      expect(await page.evaluate(() => heard)).toEqual([])
      await own.evaluate((deathScreen) => mount({ deathScreen }))
      await page.evaluate(() => ui.unmount())
      expect(await state()).toEqual([true, 'canvas', [true, false], 2])
    })

    test('a screen that extends the built-in one takes the texts too', async () => {
      await page.evaluate(() => {
        customElements.define('game-screen', class extends lib.DeathScreenElement {})
        mount({ deathScreen: document.createElement('game-screen'), texts: { title: 'Down' } })
      })
      await die()
      expect(await page.locator('game-screen').getByRole('heading').textContent()).toBe('Down')
    })

    test('an element placed by the page follows the world that it is given', async () => {
      await page.evaluate(() => {
        ui.unmount()
        document.body.insertAdjacentHTML('beforeend', '<bitplay-death-screen></bitplay-death-screen>')
        game.die()
      })
      expect(await isOpen()).toBe(false)
      await page.evaluate(() => void (document.querySelector('bitplay-death-screen')!.world = game.world))
      expect(await isOpen()).toBe(true)
    })
  })
})
