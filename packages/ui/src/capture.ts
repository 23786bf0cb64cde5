/** What begins or completes a press. A mouse button's release is not here: its press may have begun in the game. */
export const PRESS_EVENTS = [
  'pointerdown',
  'mousedown',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
  'touchstart',
  'touchmove',
  'touchend',
]
const KEY_EVENTS = ['keydown', 'keyup', 'keypress']
const POINTER_EVENTS = [...PRESS_EVENTS, 'pointerup', 'pointermove', 'mouseup', 'mousemove', 'wheel']
const RELEASE_EVENTS = ['pointerup', 'mouseup', 'touchend']
const INPUT_EVENTS = [...KEY_EVENTS, ...POINTER_EVENTS]
/** The page's own controls, such as a menu or a button to reconnect, are not the game. */
const CONTROLS = 'a[href], button, input, select, textarea, label, summary, [role=button]'

interface Holder {
  readonly element: HTMLElement
  readonly focus: () => void
  readonly ending: AbortController
}

/** One stretch of time for which the game is without its input, however many overlays come and go in it. */
interface Capture {
  /** The last one has the focus. */
  readonly holders: Holder[]
  readonly ending: AbortController
  /** What had the focus and the pointer before. */
  readonly focused: Element | null
  locked: Element | null
}

const $capture = Symbol('bitplay.capture')
type Page = Document & { [$capture]?: Capture }

/** Keeps what is done in an element from reaching the game's listeners on its ancestors. */
export function isolate(element: HTMLElement, types: readonly string[], signal?: AbortSignal): void {
  for (const type of types)
    element.addEventListener(type, (event) => event.stopPropagation(), { signal, passive: true })
}

/**
 * Gives an element the keyboard and frees the cursor, until `releaseInput`. At the `back`, it waits for the keyboard
 * until the others have let go. The element fires `bitplay-open`, so that the game can let go of the keys that it
 * thinks are down.
 */
export function captureInput(element: HTMLElement, place: 'front' | 'back', focus: () => void): void {
  const page: Page = element.ownerDocument
  const { holders } = (page[$capture] ??= beginCapture(page))
  if (holders.some((holder) => holder.element === element)) return
  const holder = { element, focus, ending: new AbortController() }
  holders.splice(place === 'front' ? holders.length : 0, 0, holder)
  isolate(element, INPUT_EVENTS, holder.ending.signal)
  if (holders.at(-1) === holder) focus()
  element.dispatchEvent(new Event('bitplay-open', { bubbles: true, composed: true }))
}

/** Hands the input on to the next overlay, or back to the game. The element fires `bitplay-close`. */
export function releaseInput(element: HTMLElement): void {
  const page: Page = element.ownerDocument
  const capture = page[$capture]
  const at = capture?.holders.findIndex((holder) => holder.element === element) ?? -1
  if (!capture || at < 0) return
  capture.holders.splice(at, 1)[0].ending.abort()
  const next = capture.holders.at(-1)
  if (!next) endCapture(page, capture, element)
  else if (!next.element.matches(':focus-within')) next.focus()
  element.dispatchEvent(new Event('bitplay-close', { bubbles: true, composed: true }))
}

function beginCapture(page: Page): Capture {
  const capture: Capture = { holders: [], ending: new AbortController(), focused: findFocused(page), locked: null }
  const { signal } = capture.ending
  const reclaim = (event: Event): void => {
    if (capture.holders.some(({ element }) => event.composedPath().includes(element))) return
    if (isInInspectorField(event)) return
    if (event.type === 'keydown') event.stopPropagation()
    capture.holders.at(-1)?.focus()
  }
  const freeCursor = (): void => {
    if (!page.pointerLockElement) return
    capture.locked = page.pointerLockElement
    page.exitPointerLock()
  }
  shieldGame(page, capture)
  page.addEventListener('focusin', reclaim, { signal })
  // A click beside an overlay drops the focus to the page, without a `focusin`.
  page.addEventListener('keydown', reclaim, { signal, capture: true })
  // A lock that the game asked for just before may still be granted.
  page.addEventListener('pointerlockchange', freeCursor, { signal })
  freeCursor()
  return capture
}

/** The inspector lies over every screen, and its filter keeps its keys from the game by itself. */
function isInInspectorField(event: Event): boolean {
  const path = event.composedPath().filter((target) => target instanceof Element)
  return path[0] instanceof HTMLInputElement && path.some(({ localName }) => localName === 'bitplay-inspector')
}

/** Keeps the pointer from the game, but for the end of a press that the game has heard begin, as on a touch stick. */
function shieldGame(page: Page, capture: Capture): void {
  const pressedSince = new Set<number>()
  // Mouse and touch events have no pointer id, but each follows its pointer event.
  let isOldPress = true
  const shield = (event: Event): void => {
    if (event instanceof PointerEvent) {
      if (event.type === 'pointerdown') pressedSince.add(event.pointerId)
      isOldPress = !pressedSince.has(event.pointerId)
    }
    if (isOldPress && RELEASE_EVENTS.includes(event.type)) return
    if (isForGame(event, capture)) event.stopPropagation()
  }
  const { signal } = capture.ending
  for (const type of POINTER_EVENTS) page.addEventListener(type, shield, { signal, capture: true, passive: true })
}

/** An overlay need not cover the game: the console does not. The prompt acts in the game, and so counts as part of it. */
function isForGame(event: Event, { holders }: Capture): boolean {
  const path = event.composedPath().filter((target) => target instanceof Element)
  if (holders.some(({ element }) => path.includes(element))) return false
  if (path.some(({ localName }) => localName === 'bitplay-prompt')) return true
  return !path.some((element) => element.localName.startsWith('bitplay-') || element.matches(CONTROLS))
}

function endCapture(page: Page, { ending, focused, locked }: Capture, last: HTMLElement): void {
  ending.abort()
  delete page[$capture]
  // If nothing takes the focus back, a hidden field would keep it until the next frame, and with it the game's next key.
  const inner = findFocused(page)
  if (inner instanceof HTMLElement && last.matches(':focus-within')) inner.blur()
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true })
  // Browsers may refuse this without a recent click or key, and the game's own click handler then takes over.
  if (locked?.isConnected) void Promise.resolve(locked.requestPointerLock()).catch(() => {})
}

function findFocused({ activeElement }: DocumentOrShadowRoot): Element | null {
  return (activeElement?.shadowRoot && findFocused(activeElement.shadowRoot)) ?? activeElement
}
