import { describe, expect, test } from 'vitest'
import { hasChromium } from '../../../ui/test/chromium.ts'
import { alphaOf, GATE, returnsAt, walkToCorner, walkToDoor } from './scenes.ts'
import { useSite } from './suite.ts'
import { eventually, openSite } from './visitor.ts'

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1

describe.skipIf(!hasChromium)('what the page shows, and does with keys', { timeout: 300_000 }, () => {
  let browser, site
  useSite((...ready) => ([browser, site] = ready))
  const arriveAlone = async (query) => (await openSite(browser, site))(query)

  test('at 960 by 600 the overlay is readable, gives reasons, and foretells the return', async () => {
    const arrive = await openSite(browser, site)
    const host = await arrive('host&bots=0')
    await walkToCorner(host)
    const guest = await arrive('join')
    const { page } = guest
    await guest.cheat('team red')
    await page.keyboard.press('o')
    await eventually(() => guest.text('#starts')).toContain('Start: blocked by host')
    await page.setViewportSize({ width: 960, height: 600 })
    await eventually(() => page.locator('#view').getAttribute('width')).toBe('610')
    const points = await page.locator('#points li').allTextContents()
    expect(points).toEqual([
      'ARed base: best125+100 distance, +25 friends',
      'BWest camp: best125+100 distance, +25 friends',
      'CEast camp: scores less100+100 distance',
    ])
    const boxes = await page.evaluate(() =>
      Array.from(document.querySelectorAll('.place, #overlay :is(h2, h3, li, p)'), (one) =>
        one.getBoundingClientRect().toJSON(),
      ),
    )
    expect(boxes).toHaveLength(2 * 11 + 5)
    expect(
      boxes.filter(
        ({ width, left, top, right, bottom }) => !width || left < 0 || top < 0 || right > 960 || bottom > 600,
      ),
    ).toEqual([])
    expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([])
    await page.close()

    // The base would score best, but for the death in it.
    await host.page.keyboard.press('o')
    await eventually(() => host.text('#points')).toContain('-100 death')
    const [, foretold] = /^You would return at (West|East) camp$/.exec(await host.text('#destination'))
    await host.cheat('kill')
    await returnsAt(host, 'Respawn', foretold === 'West' ? [2.5, 15.5] : [29.5, 15.5])
  })

  test('a key that is held through a respawn walks on, and one that was let go does not', async () => {
    const you = await arriveAlone('bots=0')
    const { keyboard } = you.page
    for (const key of ['ArrowLeft', 'ArrowUp']) await keyboard.down(key)
    await you.cheat('kill')
    await you.page.getByRole('alertdialog').waitFor()
    await keyboard.up('ArrowLeft')
    await you.respawn('Red base')
    await eventually(() => you.place()).toSatisfy(([, y]) => y < 1.6)
    expect((await you.place())[0]).toBe(2.5)
  })

  test('a click on the prompt shoots, and hunger is told until a ration is eaten', async () => {
    const you = await arriveAlone('bots=0')
    await walkToDoor(you, GATE)
    await eventually(() => you.prompt()).toBe('EOpen')
    const { x, y, width, height } = await you.page.locator('bitplay-prompt [part=button]').boundingBox()
    await you.page.mouse.click(x + width / 2, y + height / 2)
    await eventually(() => you.ammo()).toBe('11')
    await you.wait(0.5)
    expect(await alphaOf(you, GATE)()).toBe(0)

    await eventually(() => you.text('#hunger')).toBe('You are starving, and deal 50% damage. Find a ration.')
    expect(await you.page.locator('#hunger').isVisible()).toBe(true)
    await you.cheat('give food.ration')
    await eventually(() => you.text('#hunger')).toBe('')
  })

  test('a blast shows its damage, a bag its owner and contents, and F2 the inspector', async () => {
    const you = await arriveAlone('bots=0&mode=ctf')
    const { page } = you
    const inspector = page.locator('bitplay-inspector')
    expect(await inspector.count()).toBe(0)
    await page.keyboard.press('F2')
    await inspector.getByText('Entities').waitFor()
    await page.keyboard.press('F2')
    expect(await inspector.count()).toBe(0)

    await eventually(() => you.read((world, me) => bitplay.isInvulnerable(world, me))).toBe(false)
    // A number is gone within a second, so the page takes the note.
    await page.evaluate(() => {
      const note = () => (window.damage ??= document.querySelector('.damage.own')?.textContent)
      new MutationObserver(note).observe(document.getElementById('labels'), { childList: true })
    })
    await page.keyboard.press('g')
    await eventually(() => page.evaluate('Number(window.damage)')).toBeGreaterThan(0)
    await you.cheat('kill')
    await eventually(() => you.text('#labels')).toMatch(/Your bag\n.*Gold ×5/)
    await eventually(() => you.text('bitplay-kill-feed [part~="team.red"] >> nth=-1')).toBe('you')
  })
})
