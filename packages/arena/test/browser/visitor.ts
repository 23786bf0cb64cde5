import { fileURLToPath } from 'node:url'
import { expect, onTestFinished } from 'vitest'

/** Only a failing test waits this long. */
const PATIENCE = { timeout: 60_000, interval: 50 }
/** Small, since the picture may be drawn in software. */
const VIEWPORT = { width: 480, height: 360 }

export const eventually = (read) => expect.poll(read, PATIENCE)

/** A browser profile that notes every error, and every request to anywhere but `addresses`. */
export async function openProfile(browser, ...addresses) {
  const context = await browser.newContext({ viewport: VIEWPORT })
  const hosts = addresses.map((address) => new URL(address).host)
  const isOurs = (url) => hosts.includes(new URL(url).host)
  const faults = []
  const check = (request) => isOurs(request.url()) || faults.push(`a request to ${request.url()}`)
  context.setDefaultTimeout(PATIENCE.timeout)
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  context.on('weberror', (error) => faults.push(error.error().stack || `${error.error()}`))
  context.on('request', check)
  context.on('page', (page) => page.on('websocket', check))
  return { context, faults }
}

/** Returns the function that opens a page of `site`. The test fails if any page has an error or calls another host. */
export async function openSite(browser, site, ...others) {
  const { context, faults } = await openProfile(browser, site, ...others)
  onTestFinished(async () => {
    const seen = [...faults]
    await context.close()
    expect(seen).toEqual([])
  }, 60_000)
  return (query) => Visitor.arrive(context, `${site}?${query}`)
}

/** A person at a page, who acts only by keys, clicks and the console. `window.arena` is only ever read. */
export class Visitor {
  static async arrive(context, url) {
    const visitor = new Visitor(await context.newPage())
    await visitor.page.goto(url)
    await visitor.page.waitForFunction('window.arena')
    await visitor.expose('bitplay', 'gameplay/src/index.ts')
    await eventually(() => visitor.text('#status')).toBe('')
    await visitor.page.locator('#notice').waitFor({ state: 'hidden' })
    await eventually(() => visitor.text('#name')).toContain('team')
    return visitor
  }

  constructor(page) {
    this.page = page
  }

  /** Makes one of the modules that the page is served a global of it. */
  async expose(name, path) {
    const url = `/@fs${fileURLToPath(new URL(`../../../${path}`, import.meta.url))}`
    await this.page.evaluate(`import(${JSON.stringify(url)}).then((module) => void (window.${name} = module))`)
  }

  /** Runs a function in the page, with the world, the local player and `argument`. */
  read(look, argument) {
    const args = `arena.world, bitplay.getLocalPlayer(arena.world), ${JSON.stringify(argument)}`
    return this.page.evaluate(`(${look})(${args})`)
  }

  /** What an element says, or `undefined` while it is not shown. */
  async text(selector) {
    const found = this.page.locator(selector)
    return selector.startsWith('#') || (await found.isVisible()) ? found.textContent() : undefined
  }

  prompt() {
    return this.text('bitplay-prompt [part=button]')
  }

  /** The names in the inventory screen, which is opened for the look. */
  async items() {
    await this.page.keyboard.press('i')
    const names = await this.page.locator('bitplay-inventory [part~=stack] [part=name]').allTextContents()
    await this.page.keyboard.press('Escape')
    return names
  }

  /** What the scoreboard's strip gives `red` or `blue`. */
  score(side) {
    return this.text(`bitplay-scoreboard [part~=tally][part~="team.${side}"] b`)
  }

  ammo() {
    return this.text('bitplay-status-bar [part~=ammo]')
  }

  /** In metres. */
  place() {
    return this.read((world, me) =>
      bitplay
        .getPosition(world, me)
        .slice(0, 2)
        .map((value) => value / arena.metre),
    )
  }

  /** Holds keys until the place is right. The tests walk into walls and corners, so that lag cannot overshoot. */
  async walk(keys, hasArrived) {
    for (const key of keys) await this.page.keyboard.down(key)
    await eventually(() => this.place()).toSatisfy(([x, y]) => hasArrived(x, y))
    for (const key of keys.toReversed()) await this.page.keyboard.up(key)
  }

  /** Lets game time pass. */
  async wait(seconds) {
    const now = () => this.read((world) => bitplay.getTime(world))
    const end = (await now()) + seconds
    await eventually(now).toBeGreaterThan(end)
  }

  /** Types a line in the console, and requires that it is carried out. */
  async cheat(line) {
    const { keyboard } = this.page
    const replies = this.page.locator('bitplay-console :is([part~=answer], [part~=refusal])')
    const reply = replies.nth(await replies.count())
    await keyboard.press('Backquote')
    await keyboard.type(line)
    await keyboard.press('Enter')
    if ((await reply.getAttribute('part')) !== 'line answer') throw new Error(`${line}: ${await reply.textContent()}`)
    await keyboard.press('Escape')
  }

  /** Clicks a button of the death screen, once the countdown allows it. */
  async respawn(name) {
    await this.page.getByRole('button', { name, exact: true }).click()
    await this.page.getByRole('alertdialog').waitFor({ state: 'hidden' })
    await eventually(() => this.read((world, me) => bitplay.isInPlay(world, me))).toBe(true)
  }
}
