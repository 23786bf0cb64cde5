import { checkOptions, is, type Check, type Checks } from '@bitplay/core/plugin'
import { combatOf, findInteractable, getCheats, interactionOf, inventoryOf, respawnOf } from '@bitplay/gameplay'
import { matchOf } from '@bitplay/match'
import type { World } from 'bitecs'
import { ConsoleElement } from './console.ts'
import { DeathScreenElement, showWhileDead } from './death-screen.ts'
import { KillFeedElement } from './hud/kill-feed.ts'
import { ScoreboardElement } from './hud/scoreboard.ts'
import { StatusBarElement } from './hud/status-bar.ts'
import { InventoryElement } from './inventory/element.ts'
import { trackKeys } from './keys.ts'
import { PromptElement } from './prompt.ts'
import type { UiTexts } from './texts.ts'

/** The options of `mountUi`. */
export interface UiOptions {
  /** What the elements lie over. Any but the page's body needs a `position`. Default `document.body`. */
  container?: HTMLElement
  /** False for none, or an element of yours, which is shown, hidden and focused, and given `data`. Default true. */
  deathScreen?: boolean | HTMLElement
  /** Whether to show the prompt. Default true. */
  prompt?: boolean
  /** Whether the prompt prefers what can be used, as this option of `findInteractable` does. Default false. */
  preferAvailable?: boolean
  /** Whether the mouse goes through the prompt to the game, as a game that aims with it needs. Default false. */
  promptClickThrough?: boolean
  /** Whether to show the console. Default: whether cheats are installed. */
  console?: boolean
  /** Whether to show the inventory screen. Default false. */
  inventory?: boolean
  /** Whether to show the status bar. Default false. */
  statusBar?: boolean
  /** Whether to show the kill feed. Default false. */
  killFeed?: boolean
  /** Whether to show the scoreboard. Default false. */
  scoreboard?: boolean
  /** The name of the element that the death screen's buttons are made of. Default `button`. */
  button?: string
  /** The texts to replace. Default: none. */
  texts?: Partial<UiTexts>
  /** Takes true when a screen or the console has taken the keyboard, and false when the game has it back. */
  onCapture?: (captured: boolean) => void
}

/** What `mountUi` has put in the page. */
export interface Ui {
  /** The built-in screen or yours; `undefined` if it is switched off. */
  readonly deathScreen: HTMLElement | undefined
  /** `undefined` if it is switched off. */
  readonly prompt: PromptElement | undefined
  /** `undefined` if it is switched off. */
  readonly console: ConsoleElement | undefined
  /** `undefined` unless it is switched on. */
  readonly inventory?: InventoryElement
  /** `undefined` unless it is switched on. */
  readonly statusBar?: StatusBarElement
  /** `undefined` unless it is switched on. */
  readonly killFeed?: KillFeedElement
  /** `undefined` unless it is switched on. */
  readonly scoreboard?: ScoreboardElement
  /**
   * Whether the key with this `KeyboardEvent.code` is down for the game. None is while a screen has the input, and one
   * that is still held when the screen closes counts again.
   */
  isKeyDown(code: string): boolean
  /** Takes the elements out again. */
  unmount(): void
}

declare global {
  interface HTMLElementTagNameMap {
    'bitplay-death-screen': DeathScreenElement
    'bitplay-prompt': PromptElement
    'bitplay-console': ConsoleElement
    'bitplay-inventory': InventoryElement
    'bitplay-status-bar': StatusBarElement
    'bitplay-kill-feed': KillFeedElement
    'bitplay-scoreboard': ScoreboardElement
  }
}

const ELEMENT: Check = { expected: 'an element', test: (value) => value instanceof HTMLElement }
const CHECKS: Checks<UiOptions> = {
  container: ELEMENT,
  deathScreen: is.either(is.boolean, ELEMENT),
  prompt: is.boolean,
  preferAvailable: is.boolean,
  promptClickThrough: is.boolean,
  console: is.boolean,
  inventory: is.boolean,
  statusBar: is.boolean,
  killFeed: is.boolean,
  scoreboard: is.boolean,
  button: {
    expected: 'the name of an element',
    test: (name) => typeof name === 'string' && /^[a-z][\w.-]*$/i.test(name),
  },
  texts: is.object,
  onCapture: is.function,
}

/** Registers the elements, for a page that places them itself and sets their `world`. `mountUi` does this too. */
export function defineElements(): void {
  if (typeof customElements === 'undefined')
    throw new Error("bitplay's elements need a browser page; getDeathScreen works anywhere")
  const elements = {
    'bitplay-death-screen': DeathScreenElement,
    'bitplay-prompt': PromptElement,
    'bitplay-console': ConsoleElement,
    'bitplay-inventory': InventoryElement,
    'bitplay-status-bar': StatusBarElement,
    'bitplay-kill-feed': KillFeedElement,
    'bitplay-scoreboard': ScoreboardElement,
  }
  for (const [name, element] of Object.entries(elements))
    if (!customElements.get(name)) customElements.define(name, element)
}

/**
 * Lays the death screen, the prompt, the console and any further elements that are asked for over a game. They serve the
 * local player, and update in `step`.
 */
export function mountUi(world: World, options: UiOptions = {}): Ui {
  defineElements()
  checkOptions('mountUi', options, CHECKS)
  const { container = document.body, texts = {}, deathScreen: screen = true, preferAvailable } = options
  // An element's own callbacks could only log that a package is missing.
  if (screen) respawnOf(world)
  if (options.prompt ?? true) interactionOf(world)
  if (options.inventory) inventoryOf(world)
  if (options.statusBar || options.killFeed) combatOf(world)
  if (options.scoreboard) matchOf(world)
  const setUp = <T extends HTMLElement>(element: T): T => Object.assign(element, { texts, world })
  const deathScreen = screen === true ? setUp(new DeathScreenElement()) : screen || undefined
  const prompt = (options.prompt ?? true) ? setUp(new PromptElement()) : undefined
  const console = (options.console ?? getCheats(world).length > 0) ? setUp(new ConsoleElement()) : undefined
  const extras = {
    inventory: options.inventory ? setUp(new InventoryElement()) : undefined,
    statusBar: options.statusBar ? setUp(new StatusBarElement()) : undefined,
    killFeed: options.killFeed ? setUp(new KillFeedElement()) : undefined,
    scoreboard: options.scoreboard ? setUp(new ScoreboardElement()) : undefined,
  }
  const elements = [...Object.values(extras), prompt, deathScreen, console].filter((element) => element !== undefined)

  if (options.button) deathScreen?.setAttribute('button', options.button)
  if (prompt && preferAvailable) prompt.findTarget = (_, player) => findInteractable(world, player, { preferAvailable })
  prompt?.toggleAttribute('click-through', options.promptClickThrough ?? false)
  const ending = new AbortController()
  const isCaptured = followCapture(elements, options.onCapture, ending.signal)
  const keys = trackKeys(ending.signal)
  container.append(...elements)
  const stop = screen instanceof HTMLElement ? adopt(world, screen, options.texts) : undefined
  const unmount = (): void => {
    stop?.()
    for (const element of elements) element.remove()
    ending.abort()
  }
  return { deathScreen, prompt, console, ...extras, isKeyDown: (code) => keys.has(code) && !isCaptured(), unmount }
}

/** Puts a screen of the game's to work. Returns what stops that, unless removing the element does. */
function adopt(world: World, screen: HTMLElement, texts: UiOptions['texts']): (() => void) | undefined {
  if (screen instanceof DeathScreenElement) return void Object.assign(screen, texts && { texts }, { world })
  if (!screen.hasAttribute('tabindex')) screen.tabIndex = -1
  return showWhileDead(
    world,
    screen,
    (data) => Object.assign(screen, { data }),
    () => screen.focus(),
  )
}

/** Returns the function that says whether one of the elements has the input. */
function followCapture(
  elements: readonly HTMLElement[],
  onCapture: UiOptions['onCapture'],
  signal: AbortSignal,
): () => boolean {
  let holders = 0
  for (const element of elements) {
    element.addEventListener('bitplay-open', () => ++holders === 1 && onCapture?.(true), { signal })
    element.addEventListener('bitplay-close', () => --holders === 0 && onCapture?.(false), { signal })
  }
  return () => holders > 0
}
