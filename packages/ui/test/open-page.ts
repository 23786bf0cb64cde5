import { fileURLToPath } from 'node:url'
import type { Browser, Locator, Page } from 'playwright-core'
import { build, type Rolldown } from 'vite'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { launchChromium } from './chromium.ts'

/** A module, by default `page.ts`, as one script. */
export async function bundle(script = new URL('page.ts', import.meta.url)): Promise<string> {
  const entry = fileURLToPath(script)
  const built = await build({
    configFile: false,
    logLevel: 'error',
    // Only React's development build runs things twice in StrictMode, and warns.
    define: { 'process.env.NODE_ENV': '"development"' },
    build: { write: false, minify: false, lib: { entry, name: 'page', formats: ['iife'] } },
  })
  return (built as Rolldown.RolldownOutput[])[0].output[0].code
}

/** One page, by default at a phone's size, running a script, for the tests of a suite. An error in the page fails its test. */
export function usePage(onOpen: (page: Page) => void, viewport = { width: 375, height: 560 }, script?: URL): void {
  let browser: Browser
  const errors: string[] = []
  beforeAll(async () => {
    const bundling = bundle(script)
    browser = await launchChromium()
    const page = await browser.newPage({ viewport, hasTouch: true })
    page.setDefaultTimeout(10_000)
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    await page.addScriptTag({ content: await bundling })
    onOpen(page)
  }, 120_000)
  afterEach(() => expect(errors.splice(0)).toEqual([]))
  afterAll(() => browser?.close(), 60_000)
}

export function styleOf(element: Locator, property: string): Promise<string> {
  return element.evaluate((own, name) => getComputedStyle(own).getPropertyValue(name), property)
}
