import * as plugin from '@bitplay/core/plugin'
import * as gameplay from '@bitplay/gameplay'
import * as matches from '@bitplay/match'
import * as arms from '@bitplay/weapons'
import * as bitplayUi from '../src/index.ts'
import { Game, type GameOptions } from './game.ts'

declare global {
  var bp: typeof gameplay
  var kit: typeof plugin
  var match: typeof matches
  var weapons: typeof arms
  var lib: typeof bitplayUi
  var game: Game
  var ui: bitplayUi.Ui
  var canvas: HTMLCanvasElement
  /** The input that has reached the game. */
  var heard: string[]
  var captures: boolean[]
  var start: (options: GameOptions) => void
  var mount: (options?: bitplayUi.UiOptions) => void
  /** The part that has the focus, or else the name of the element. */
  var focused: () => string
}

Object.assign(globalThis, { bp: gameplay, kit: plugin, match: matches, weapons: arms, lib: bitplayUi })

globalThis.mount = (options) => {
  globalThis.ui?.unmount()
  globalThis.captures = []
  globalThis.ui = lib.mountUi(game.world, { onCapture: (captured) => captures.push(captured), ...options })
}

globalThis.start = (options) => {
  globalThis.ui?.unmount()
  document.exitPointerLock()
  document.body.innerHTML =
    '<canvas tabindex="0" style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>'
  globalThis.canvas = document.querySelector('canvas')!
  globalThis.game = new Game(options)
  globalThis.heard = []
  canvas.focus()
  mount(options.stocked ? { inventory: true, statusBar: true, killFeed: true, scoreboard: true } : {})
}

globalThis.focused = () => {
  const outer = document.activeElement!
  return outer.shadowRoot?.activeElement?.getAttribute('part') ?? outer.localName
}

for (const type of ['keydown', 'keyup', 'pointerdown', 'pointerup', 'click', 'touchstart', 'wheel'])
  addEventListener(type, () => heard.push(type))
