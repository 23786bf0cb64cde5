import type { Browser } from 'puppeteer-core'
import { findBrowser } from './find-browser.ts'

/** Beside those of Puppeteer's own profile, which turn updates, telemetry and safe browsing off. */
const OFFLINE_PREFS = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.push.connection.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.update.enabled': false,
  'browser.region.network.url': '',
  'media.gmp-manager.updateEnabled': false,
}

const executablePath = findBrowser('BITPLAY_FIREFOX', ['firefox-esr', 'firefox'])

/** Whether the Firefox test can run. */
export const hasFirefox: boolean = executablePath !== ''

/** Starts a headless Firefox that looks up no host, and drives it by WebDriver BiDi on loopback. */
export async function launchFirefox(): Promise<Browser> {
  const { launch } = await import('puppeteer-core')
  return launch({ browser: 'firefox', executablePath, extraPrefsFirefox: OFFLINE_PREFS, timeout: 90_000 })
}
