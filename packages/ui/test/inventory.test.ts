import type { Locator, Page } from 'playwright-core'
import { beforeEach, describe, expect, test } from 'vitest'
import { hasChromium } from './chromium.ts'
import { usePage } from './open-page.ts'

describe.skipIf(!hasChromium)('the inventory screen in Chromium', () => {
  let page: Page
  usePage((opened) => (page = opened), { width: 800, height: 500 })
  const part = (name: string) => page.locator(`bitplay-inventory [part~=${name}]`)
  const slot = (panel: string, index: number) => part(panel).last().locator('[part~=slot]').nth(index)
  const isOpen = () => page.getByRole('dialog').isVisible()
  const step = () => page.evaluate(() => (game.step(0.125), game.step()))
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  /** What the server has, once it has answered, as `slot:item×count`. */
  const held = async (who: 'me' | 'chest' = 'me') => {
    await step()
    return page.evaluate(
      (name) =>
        bp
          .getStacks(game.server, game[name])
          .map((it) => `${it.slot}:${it.item}×${it.count}${it.rotated ? ' turned' : ''}`),
      who,
    )
  }
  const worn = async () => {
    await step()
    return page.evaluate(() => bp.getEquipment(game.server, game.me).map(({ slot: name, item }) => `${name}:${item}`))
  }
  const centre = async (target: Locator) => {
    const { x, y, width, height } = (await target.boundingBox())!
    return { x: x + width / 2, y: y + height / 2 }
  }
  const moveTo = async (target: Locator) => {
    const { x, y } = await centre(target)
    await page.mouse.move(x, y)
  }
  const grab = async (target: Locator, button: 'left' | 'right' = 'left') => {
    await moveTo(target)
    await page.mouse.down({ button })
  }
  const drag = async (from: Locator, to: Locator, button: 'left' | 'right' = 'left') => {
    await grab(from, button)
    await moveTo(to)
    await page.mouse.up({ button })
  }
  const swipe = async (from: Locator, to: Locator) => {
    const [a, b] = [await centre(from), await centre(to)]
    const screen = await page.context().newCDPSession(page)
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [a] })
    await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [b] })
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
    await screen.detach()
  }
  const open = async (options = {}) => {
    await page.mouse.move(0, 0)
    await page.evaluate((own) => start({ stocked: true, ...own }), options)
    await press('i')
  }

  describe.each([
    ['the authority', {}],
    ['a client', { client: true }],
    ['a client that predicts', { client: true, predict: true }],
  ])('on %s', (_, options) => {
    beforeEach(() => open(options))

    test('the mouse drags by the cell that it grips, rotates, splits, equips and takes', async () => {
      await drag(slot('carried', 19), slot('carried', 21))
      await step()
      await grab(slot('carried', 1))
      await moveTo(slot('carried', 6))
      await press('r')
      expect(await part('fits').count()).toBe(3)
      await page.mouse.up()
      await drag(slot('carried', 3), slot('container', 5), 'right')
      await slot('container', 0).click({ modifiers: ['Shift'] })
      expect(await held()).toEqual([
        '0:bread×7',
        '3:ammo.rifle×20',
        '5:pack×1',
        '6:weapon.rifle×1 turned',
        '14:armour.vest×1',
      ])
      expect(await held('chest')).toEqual(['1:anvil×1', '5:ammo.rifle×20'])
      await drag(slot('carried', 14), slot('equipment', 1))
      expect(await worn()).toEqual(['body:armour.vest'])
      expect(await slot('equipment', 1).getAttribute('aria-label')).toBe('Body: Plate vest')
      await drag(slot('equipment', 1), slot('carried', 23))
      expect(await held()).toContain('16:armour.vest×1')
    })

    test('a finger drags, and splits and rotates with the buttons', async () => {
      await swipe(slot('container', 0), slot('carried', 4))
      await slot('carried', 3).tap()
      await part('split').tap()
      await swipe(slot('carried', 3), slot('carried', 23))
      await slot('carried', 0).tap()
      await part('rotate').tap()
      await slot('carried', 8).tap()
      expect(await held()).toEqual([
        '3:ammo.rifle×20',
        '4:bread×7',
        '5:pack×1',
        '8:weapon.rifle×1 turned',
        '12:armour.vest×1',
        '23:ammo.rifle×20',
      ])
    })

    test('the keyboard moves, rotates, splits, equips and drops', async () => {
      await press('Enter', 'r', 'ArrowRight', 'ArrowRight', 'Enter')
      await press('ArrowRight', 's', '-', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown', ' ')
      expect(await held('chest')).toContain('5:ammo.rifle×19')
      await press('ArrowLeft', 'x')
      await slot('carried', 12).focus()
      await press('e')
      expect(await held()).toEqual(['2:weapon.rifle×1 turned', '3:ammo.rifle×21'])
      expect(await worn()).toEqual(['body:armour.vest'])
    })

    test('a refusal is foreseen and told, names stay text, and nothing moves', async () => {
      expect(await part('container').locator('[part=name]').allTextContents()).toEqual(['Bread', '<b>Anvil</b>'])
      await grab(slot('container', 1))
      await moveTo(slot('carried', 4))
      expect(await part('blocked').count()).toBe(1)
      await page.mouse.up()
      expect(await held('chest')).toContain('1:anvil×1')
      expect(await page.getByRole('alert').textContent()).toBe('That is too heavy.')
    })

    test('a pack opens beside the chest, which closes when the player walks away', async () => {
      await slot('carried', 5).click()
      await part('open').click()
      await drag(part('container').first().locator('[part~=slot]').first(), slot('container', 2))
      expect(await held('chest')).toEqual(['1:anvil×1'])
      expect(await slot('container', 2).getAttribute('aria-label')).toBe('Bread ×7')
      await page.evaluate(() => bp.setPosition(game.server, game.me, [50, 0, 0]))
      await step()
      expect(await part('heading').allTextContents()).toEqual(['Equipment', 'Carried', 'Satchel'])
      await part('takeAll').click()
      expect(await held()).toContain('4:bread×7')
    })
  })

  test.each(['before', 'after'])(
    'a predicted half that is dragged on is put down %s the server names it',
    async (when) => {
      await open({ client: true, predict: true })
      const idOfHalf = () =>
        page.evaluate(() => lib.getInventoryScreen(game.world)[1].stacks.find((it) => it.slot === 4)?.id)
      await drag(slot('carried', 3), slot('carried', 4), 'right')
      const standIn = await idOfHalf()
      await grab(slot('carried', 4))
      await moveTo(slot('carried', 10))
      if (when === 'after') await step()
      expect((await idOfHalf()) === standIn).toBe(when === 'before')
      expect(await part('held').count()).toBe(1)
      await page.mouse.up()
      expect(await slot('carried', 10).getAttribute('aria-label')).toBe('Rifle rounds ×20')
      expect(await held()).toEqual(expect.arrayContaining(['3:ammo.rifle×20', '10:ammo.rifle×20']))
    },
  )

  test('a stack that another took first is refused without its id', async () => {
    await open({ client: true })
    await page.evaluate(() => bp.removeItem(game.server, game.chest, 'bread', 7))
    await drag(slot('container', 0), slot('carried', 4))
    await step()
    expect(await page.getByRole('alert').textContent()).toBe('It is not there any more.')
  })

  test('a drag that ends beside the slots, and Escape, leave all as it was', async () => {
    await open()
    const before = await held()
    await drag(slot('carried', 3), part('title'))
    expect(await part('held').count()).toBe(0)
    await slot('carried', 3).click()
    await part('amount').fill('7')
    expect(await part('hand').textContent()).toBe('Rifle rounds ×7')
    await press('Escape')
    expect([await isOpen(), await part('held').count(), await held()]).toEqual([true, 0, before])
  })

  test('it holds the input, down to the click that closes it, and Tab stays inside', async () => {
    await open()
    await page.evaluate(() => heard.splice(0))
    await press('w', ...Array<string>(7).fill('Tab'))
    expect(await page.evaluate(() => focused())).toBe('slot')
    await page.mouse.click(5, 490)
    await part('close').first().click()
    expect(await page.evaluate(() => [heard, captures, focused()])).toEqual([[], [true, false], 'canvas'])
  })

  test('it closes at a death, and does not open for the dead or while one types', async () => {
    await open()
    await page.evaluate(() => game.die())
    await press('i')
    expect(await isOpen()).toBe(false)
    await page.evaluate(() => game.revive())
    await press('Backquote', 'i')
    expect(await isOpen()).toBe(false)
  })

  test("it shows a death bag, with the game's own faces", async () => {
    await open()
    await page.evaluate(() => {
      bp.addDeathDrop(game.server, bp.getCharacter(game.server, game.me))
      game.die()
      game.revive()
      ui.inventory!.drawItem = ({ item }) => `[${item}]`
      ui.inventory!.show(bp.getDeathBags(game.server, game.me)[0].bag)
    })
    expect(await part('container').locator('[part~=stack]').first().textContent()).toBe('[weapon.rifle]')
    await part('takeAll').click()
    expect(await held()).toHaveLength(4)
    expect(await part('container').count()).toBe(0)
  })
})
