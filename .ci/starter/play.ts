// Plays the starter in the working directory, in two tabs. Screenshots go to the folder that BITPLAY_SHOTS names, if any.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { on } from 'node:events'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import type { Page } from 'playwright-core'
import { launchChromium } from '../../packages/ui/test/chromium.ts'

/** Only a failing run waits this long, in milliseconds. */
const PATIENCE = 60_000

const browser = await launchChromium()
const context = await browser.newContext({ viewport: { width: 1200, height: 752 } })
context.setDefaultTimeout(PATIENCE)
const faults: string[] = []
context.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
context.on('weberror', (error) => faults.push(String(error.error().stack)))

try {
  await serve('dev', playMatch)
  await serve('preview', async (url) => {
    const page = await context.newPage()
    await page.goto(url)
    await page.locator('bitplay-status-bar').getByText('Pistol').waitFor()
    return page
  })
} finally {
  await browser.close()
  assert.deepEqual(faults, [])
}

/** Runs one of the project's servers for a visit. The tab that is left open must then tell that the server has gone. */
async function serve(script: string, visit: (url: string) => Promise<Page>): Promise<void> {
  // A process group of its own, so that Vite ends with npm.
  const server = spawn('npm', ['run', script, '--', '--port', '0'], {
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  let page: Page
  try {
    page = await visit(await readAddress(server.stdout))
    assert.deepEqual(faults, [])
  } catch (error) {
    for (const [index, tab] of context.pages().entries()) await photograph(tab, `failed-${index}`)
    throw error
  } finally {
    if (server.exitCode === null) process.kill(-server.pid!)
  }
  await page.getByText('no connection to the server').waitFor()
  await page.close()
  faults.length = 0 // Vite's client has been calling its server.
}

async function readAddress(input: NodeJS.ReadableStream): Promise<string> {
  for await (const [line] of on(createInterface({ input }), 'line', { signal: AbortSignal.timeout(PATIENCE) })) {
    const [url] = /http:\/\/localhost:\d+/.exec(stripVTControlCharacters(line)) ?? []
    if (url) return url
  }
  throw new Error('The server gave no address')
}

async function playMatch(url: string): Promise<Page> {
  const [ann, bob] = [await arrive(url), await arrive(url)]
  const bobsName = JSON.stringify(await bob.evaluate('probe.name()'))
  const walk = (page: Page, stops: string): Promise<void> => page.evaluate(`probe.walk(${stops})`)
  const toDoor = '[7, probe.tileOf()[1]], [7, 11], [12.5, 11]'

  await walk(bob, toDoor)
  await bob.locator('bitplay-prompt').getByText('Locked').first().waitFor()
  await walk(bob, '[12.5, 12.5]')
  await ann.waitForFunction(`probe.tileOf(${bobsName})[1] > 11.9`)
  await walk(ann, `[7, probe.tileOf()[1]], [7, 2.5], [12.5, 2.5], [7, 2.5], [7, 11], [12.5, 11]`)
  await ann.locator('bitplay-prompt').getByText('Unlock').waitFor()
  await photograph(ann, 'door')
  await ann.keyboard.press('e')
  await walk(ann, '[12.5, 7.5]')
  await ann.waitForFunction(`probe.gun() === 'shotgun'`)
  assert.ok(await ann.evaluate('probe.walksAtOnce()'), 'Walking waits for the server')

  await walk(ann, '[12.5, 10.5]')
  await ann.mouse.move(...(await ann.evaluate<[number, number]>(`probe.pointOf(${bobsName})`)))
  await ann.mouse.down()
  await photograph(ann, 'shot')
  await bob.getByText('Killed by Player 1').waitFor()
  await ann.mouse.up()
  await photograph(bob, 'death')
  await bob.getByRole('button', { name: 'Respawn', exact: true }).click()
  await bob.getByText('You died').waitFor({ state: 'hidden' })

  await bob.close()
  await ann.waitForFunction(`probe.tileOf(${bobsName}) === undefined`)
  return ann
}

async function arrive(url: string): Promise<Page> {
  const page = await context.newPage()
  // WebGL in software is slow, so the match has Phaser's canvas renderer. The built page is drawn with WebGL.
  await page.addInitScript('delete window.WebGLRenderingContext')
  await page.goto(url)
  await page.evaluate(`import('/probe.js').then((module) => void (window.probe = module))`)
  await page.waitForFunction(`probe.gun() === 'pistol'`)
  return page
}

async function photograph(page: Page, name: string): Promise<void> {
  if (process.env.BITPLAY_SHOTS) await page.screenshot({ path: `${process.env.BITPLAY_SHOTS}/${name}.png` })
}
