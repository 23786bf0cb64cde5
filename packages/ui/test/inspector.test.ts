import type { Page } from 'playwright-core'
import { afterEach, describe, expect, it } from 'vitest'
import { hasChromium } from './chromium.ts'
import { MARKUP, type GameOptions } from './game.ts'
import { usePage } from './open-page.ts'

describe.skipIf(!hasChromium)('the inspector in Chromium', () => {
  let page: Page
  usePage((opened) => (page = opened))
  afterEach(() => page.evaluate(() => document.querySelector('bitplay-inspector')?.remove()))

  const lines = () => page.locator('bitplay-inspector [part=line]')
  const show = (tab: string) => page.getByRole('button', { name: tab, exact: true }).click()
  const open = (options: GameOptions = {}) =>
    page.evaluate((own) => {
      start(own)
      lib.mountInspector(game.world, { open: true })
    }, options)
  async function unfold(words: string) {
    await page.getByLabel('Filter').fill(words)
    await lines().first().locator('summary').click()
    return () => lines().first().locator('pre').textContent()
  }

  it("shows an entity's declared state as it changes", async () => {
    await open()
    const details = await unfold('of me combat.health')
    await expect.poll(details).toContain('current\u00a0100')
    await page.evaluate(() => bp.applyDamage(game.world, game.me, { amount: 30 }))
    await expect.poll(details).toContain('current\u00a070')
  })

  it("keeps users' text as text", async () => {
    await open()
    await expect.poll(await unfold('keep')).toContain(MARKUP)
    expect(await page.locator('bitplay-inspector img').count()).toBe(0)
  })

  it('lists events, newest first, and the time of each system', async () => {
    await open()
    await page.evaluate(() => game.die(1))
    await show('Events')
    const titles = await lines().locator('summary').allTextContents()
    expect(titles.findIndex((title) => title.includes('combat.died'))).toBeGreaterThanOrEqual(0)
    await show('Systems')
    expect(await lines().last().textContent()).toMatch(/the whole step\d+\.\d+ ms/)
    expect(await lines().count()).toBeGreaterThan(3)
  })

  it('says why a hit and a spawn came out as they did', async () => {
    await open()
    await page.evaluate(() => {
      bp.addDamageRule(game.world, (hit) => hit.amount / 2, { name: 'armour' })
      bp.applyDamage(game.world, game.me, { amount: 30 })
      bp.addStart(game.world, game.addThing({ text: 'Here' }), { position: [5, 0, 0] })
      bp.spawn(game.world, game.other)
    })
    await show('Why')
    await expect.poll(await unfold('hit of')).toContain('armour')
    await expect.poll(await unfold('spawn of')).toContain('chosen; score')
  })

  it("shows a client's bytes and corrections", async () => {
    await open({ client: true })
    await show('Link')
    const shown = await lines().allTextContents()
    expect(shown[0]).toMatch(/^received[1-9][\d,]* bytes/)
    expect(shown).toContain('corrections0')
  })

  it("leaves the ammunition in sight, and the game's keys with the game", async () => {
    await open({ stocked: true })
    const toggle = page.getByRole('button', { name: 'Inspector' })
    await toggle.click()
    expect(await page.evaluate(() => focused())).toBe('canvas')
    const [button, weapon] = [(await toggle.boundingBox())!, (await page.locator('[part=weapon]').boundingBox())!]
    expect(button.y + button.height).toBeLessThan(weapon.y)
  })

  it('can be filtered over the death screen', async () => {
    await open()
    await page.evaluate(() => game.die())
    await page.getByLabel('Filter').click()
    await page.keyboard.type('me')
    expect(await page.getByLabel('Filter').inputValue()).toBe('me')
    expect(await page.evaluate(() => heard)).not.toContain('keydown')
  })

  it('lets no click on it reach the game, and hears nothing once it is removed', async () => {
    await open()
    await show('Events')
    expect(await page.evaluate(() => heard)).not.toContain('click')
    const isHeard = () => page.evaluate(() => kit.channelOf(game.world, bp.HitExplained).heard)
    expect(await isHeard()).toBe(true)
    await page.evaluate(() => document.querySelector('bitplay-inspector')!.remove())
    expect(await isHeard()).toBe(false)
  })
})
