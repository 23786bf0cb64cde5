import { afterAll, beforeAll } from 'vitest'
import { launchChromium } from '../../../ui/test/chromium.ts'
import { runScript } from '../commands.ts'

/** Chromium and `npm run play` for the tests of a suite, with any other scripts. `onReady` gets their addresses in order. */
export function useSite(onReady, ...others) {
  let browser, scripts
  beforeAll(async () => {
    scripts = [['play', '--port', '0'], ...others].map((command) => runScript(...command))
    browser = await launchChromium()
    onReady(browser, ...(await Promise.all(scripts.map((script) => script.address()))))
  }, 120_000)
  afterAll(() => Promise.all([browser?.close(), ...scripts.map((script) => script.stop())]), 60_000)
}
