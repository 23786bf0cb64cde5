import type { Browser } from 'playwright-core'
import { findBrowser } from './find-browser.ts'
import { hasFirefox } from './firefox.ts'

/** Chromium would otherwise call Google's hosts at every start. */
const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
]

const executablePath = findBrowser('BITPLAY_CHROMIUM', ['chromium', 'chromium-browser'])

/** Whether the browser tests can run. */
export const hasChromium: boolean = executablePath !== ''

/** Starts a headless Chromium that makes no requests of its own. */
export async function launchChromium(): Promise<Browser> {
  const { chromium } = await import('playwright-core')
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS })
}

/** Vitest's global set-up, which runs once before all tests. */
export function setup(): void {
  if (!hasChromium) console.warn('The browser tests are skipped: put chromium on PATH, or name it in BITPLAY_CHROMIUM.')
  if (!hasFirefox) console.warn('The Firefox test is skipped: put firefox-esr on PATH, or name it in BITPLAY_FIREFOX.')
}
