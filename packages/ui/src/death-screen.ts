import { getLocalPlayer, requestRespawn } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { captureInput, isolate, PRESS_EVENTS, releaseInput } from './capture.ts'
import { watchDeathScreen, type DeathScreenData } from './death-screen-data.ts'
import { cycleFocus, make, setText } from './dom.ts'
import { WorldElement } from './element.ts'
import { DEATH_SCREEN_STYLE } from './styles.ts'
import type { Texts } from './texts.ts'

/** Shows an element, with the keyboard and a free cursor, while the local player is dead. Returns what stops that. */
export function showWhileDead(
  world: World,
  element: HTMLElement,
  draw: (data: DeathScreenData) => void,
  focus: () => void,
): () => void {
  const setOpen = (open: boolean): void => {
    element.hidden = !open
    if (open) captureInput(element, 'back', focus)
    else releaseInput(element)
  }
  // The click that closes it is still on its way up when the input has gone back to the game.
  const ending = new AbortController()
  isolate(element, PRESS_EVENTS, ending.signal)
  const stop = watchDeathScreen(world, (data) => {
    draw(data)
    setOpen(data.open)
  })
  return () => {
    stop()
    ending.abort()
    setOpen(false)
  }
}

/**
 * `<bitplay-death-screen>`: the countdown, a button for each point, and one that lets the rule choose.
 * Its parts are `backdrop`, `notice`, `title`, `killer`, `countdown`, `auto`, `message`, `points`, `point` and `respawn`.
 */
export class DeathScreenElement extends WorldElement {
  /** The `button` attribute names the element that the buttons are made of. Default `button`. */
  static readonly observedAttributes = ['button']
  readonly #title = make('h1', { part: 'title', id: 'title' })
  readonly #notice = make('p', { part: 'notice', 'aria-live': 'assertive' })
  readonly #killer = make('p', { part: 'killer', id: 'killer' })
  readonly #auto = make('p', { part: 'auto' })
  readonly #countdown = make('p', { part: 'countdown', id: 'countdown', role: 'timer' })
  readonly #message = make('p', { part: 'message', role: 'alert' })
  readonly #points = make('div', { part: 'points', role: 'group' })
  readonly #backdrop = make('div', {
    part: 'backdrop',
    role: 'alertdialog',
    tabindex: '-1',
    'aria-modal': 'true',
    'aria-labelledby': 'title',
    'aria-describedby': 'killer countdown',
  })
  #respawn: HTMLElement = make('button', {})
  #listed = ''

  constructor() {
    super(DEATH_SCREEN_STYLE)
    this.root.append(this.#backdrop)
    this.#backdrop.addEventListener('keydown', (event) => event.key === 'Tab' && this.#cycleFocus(event))
  }

  /** The browser calls it. It makes the buttons anew. */
  attributeChangedCallback(): void {
    this.restart()
  }

  /** Opens, draws and closes with the local player's deaths, until the function returned is called. */
  protected follow(world: World): () => void {
    this.#listed = ''
    this.#respawn = this.#makeButton(world, 'respawn', this.texts.respawn)
    this.#title.textContent = this.texts.title
    this.#points.ariaLabel = this.texts.points
    const lines = [this.#notice, this.#title, this.#killer, this.#countdown, this.#auto]
    this.#backdrop.replaceChildren(...lines, this.#points, this.#respawn, this.#message)
    let canRespawn = false
    return showWhileDead(
      world,
      this,
      (data) => {
        canRespawn = data.canRespawn
        this.#draw(world, data)
      },
      () => this.#focus(canRespawn),
    )
  }

  #write(data: DeathScreenData): void {
    const { texts } = this
    const { killer, autoSecondsLeft, linkLost = false, refusal } = data
    this.toggleAttribute('link-lost', linkLost)
    setText(this.#notice, linkLost ? texts.linkLost : '')
    setText(this.#killer, killer ? texts.killedBy(texts.name(killer)) : '')
    setText(this.#countdown, linkLost ? '' : wordWait(data, texts))
    setText(this.#auto, autoSecondsLeft ? texts.autoRespawn(autoSecondsLeft) : '')
    setText(this.#message, refusal && !linkLost && !data.held ? texts.refusal(refusal) : '')
  }

  #draw(world: World, data: DeathScreenData): void {
    const { canRespawn, points } = data
    const focused = this.root.activeElement
    this.#write(data)
    if (JSON.stringify(points) !== this.#listed) {
      this.#listed = JSON.stringify(points)
      this.#points.replaceChildren(...points.map(({ id, name }) => this.#makeButton(world, 'point', name, id)))
      this.#points.hidden = points.length === 0
    }
    for (const button of this.#buttons()) button.toggleAttribute('disabled', !canRespawn)
    // A timer is not read out, so moving the focus is what tells a screen reader that the wait is over.
    const keepsFocus = focused !== this.#backdrop && focused?.isConnected && canRespawn
    if (focused && !keepsFocus) this.#focus(canRespawn)
  }

  #focus(canRespawn: boolean): void {
    if (canRespawn) this.#respawn.focus()
    // A button of the game's may not take the focus.
    if (!canRespawn || this.root.activeElement !== this.#respawn) this.#backdrop.focus()
  }

  #makeButton(world: World, part: string, label: string, point?: string): HTMLElement {
    const button = document.createElement(this.getAttribute('button') || 'button')
    button.setAttribute('part', part)
    button.textContent = label
    button.addEventListener('click', () => {
      if (!button.hasAttribute('disabled')) void requestRespawn(world, getLocalPlayer(world), { point })
    })
    return button
  }

  #buttons(): HTMLElement[] {
    return [...(Array.from(this.#points.children) as HTMLElement[]), this.#respawn]
  }

  #cycleFocus(event: KeyboardEvent): void {
    const enabled = this.#buttons().filter((button) => !button.hasAttribute('disabled'))
    cycleFocus(event, enabled)
  }
}

function wordWait({ outOfLives, held, canRespawn, secondsLeft }: DeathScreenData, texts: Texts): string {
  if (outOfLives) return texts.outOfLives
  if (held) return texts.refusal(held)
  if (canRespawn) return texts.ready
  return texts.countdown(secondsLeft)
}
