import { completeCheat, getLocalPlayer, requestCheat } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { captureInput, isolate, PRESS_EVENTS, releaseInput } from './capture.ts'
import { isKeyOf, make } from './dom.ts'
import { WorldElement } from './element.ts'
import { CONSOLE_STYLE } from './styles.ts'

const MAX_LINES = 200

/**
 * `<bitplay-console>`: runs cheats for the local player, with completion on Tab and earlier lines on the arrow keys.
 * The key that its `key` attribute names, by default `Backquote`, opens and closes it; so does its button.
 * Its parts are `toggle`, `panel`, `log`, `input` and `line`, which is also a `command`, an `answer` or a `refusal`.
 */
export class ConsoleElement extends WorldElement {
  readonly #log = make('div', { part: 'log', role: 'log' })
  readonly #input = make('input', {
    part: 'input',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    enterkeyhint: 'send',
  })
  readonly #panel = make('form', { part: 'panel', hidden: '' }, this.#log, this.#input)
  readonly #toggle = make('button', { part: 'toggle', 'aria-expanded': 'false' })
  readonly #history: string[] = []
  #recalled = 0

  constructor() {
    super(CONSOLE_STYLE)
    this.root.append(this.#panel, this.#toggle)
    isolate(this, PRESS_EVENTS)
    this.#toggle.addEventListener('mousedown', (event) => event.preventDefault())
    this.#toggle.addEventListener('click', () => (this.open = !this.open))
    this.#input.addEventListener('keydown', (event) => this.#edit(event))
    this.#panel.addEventListener('submit', (event) => {
      event.preventDefault()
      if (this.world) void this.#run(this.world, this.#input.value.trim())
    })
  }

  /** Whether it is open, and so has the keyboard. It opens only in a page, and with a world. */
  get open(): boolean {
    return !this.#panel.hidden
  }

  set open(open: boolean) {
    if (open === this.open || (open && !(this.isConnected && this.world))) return
    this.#panel.hidden = !open
    this.#toggle.ariaExpanded = `${open}`
    if (open) captureInput(this, 'front', () => this.#input.focus())
    else releaseInput(this)
  }

  /** Listens for its key, until the function returned is called. */
  protected follow(): () => void {
    const ending = new AbortController()
    this.hidden = false
    this.#toggle.textContent = this.#panel.ariaLabel = this.#input.ariaLabel = this.texts.console
    this.#input.placeholder = this.texts.consoleHint
    // Before all other listeners, so that it opens over the death screen too.
    addEventListener('keydown', (event) => this.#toggleBy(event), { capture: true, signal: ending.signal })
    return () => {
      ending.abort()
      this.open = false
    }
  }

  #toggleBy(event: KeyboardEvent): void {
    if (!isKeyOf(this, event, 'Backquote') && !(this.open && event.key === 'Escape')) return
    event.preventDefault()
    event.stopPropagation()
    if (!event.repeat) this.open = !this.open
  }

  #edit(event: KeyboardEvent): void {
    if (event.key === 'Tab' && !event.shiftKey) this.#complete()
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') this.#recall(event.key === 'ArrowUp' ? -1 : 1)
    else return
    event.preventDefault()
  }

  #complete(): void {
    const lines = this.world ? completeCheat(this.world, this.#input.value) : []
    if (lines.length === 0) return
    const shared = lines.reduce(sharedStart)
    if (lines.length > 1) this.#print('answer', lines.map((line) => line.split(' ').at(-1)).join('  '))
    if (lines.length === 1 || shared.length > this.#input.value.length)
      this.#input.value = lines.length === 1 ? `${shared} ` : shared
  }

  #recall(direction: number): void {
    this.#recalled = Math.min(this.#history.length, Math.max(0, this.#recalled + direction))
    this.#input.value = this.#history[this.#recalled] ?? ''
  }

  async #run(world: World, line: string): Promise<void> {
    if (line === '') return
    if (this.#history.at(-1) !== line && this.#history.push(line) > MAX_LINES) this.#history.shift()
    this.#recalled = this.#history.length
    this.#input.value = ''
    this.#print('command', `> ${line}`)
    try {
      const result = await requestCheat(world, getLocalPlayer(world), line)
      this.#print(result.ok ? 'answer' : 'refusal', result.ok ? result.message : this.texts.refusal(result))
    } catch (error) {
      this.#print('refusal', error instanceof Error ? error.message : String(error))
    }
  }

  #print(kind: 'command' | 'answer' | 'refusal', text: string): void {
    this.#log.append(make('div', { part: `line ${kind}` }, text))
    if (this.#log.children.length > MAX_LINES) this.#log.firstElementChild?.remove()
    this.#log.scrollTop = this.#log.scrollHeight
  }
}

function sharedStart(a: string, b: string): string {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return a.slice(0, length)
}
