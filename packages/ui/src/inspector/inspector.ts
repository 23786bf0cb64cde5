import { checkOptions, is } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { isolate, PRESS_EVENTS } from '../capture.ts'
import { make, setText } from '../dom.ts'
import { WorldElement } from '../element.ts'
import { Recorder } from './recorder.ts'
import { INSPECTOR_STYLE } from './style.ts'
import { TABS, type Line } from './tabs.ts'

type TabName = keyof typeof TABS

const TAG = 'bitplay-inspector'
/** It draws by the real clock, so that it also works while the game is paused. */
const DRAW_MILLISECONDS = 200
const SHOWN_LINES = 100

/**
 * `<bitplay-inspector>`: a world's entities, events and systems, its link, and why hits and spawns came out as they did.
 * Its parts are `toggle`, `panel`, `tabs`, `filter`, `lines`, `line`, `note` and `details`.
 */
export class InspectorElement extends WorldElement {
  readonly #toggle = make('button', { part: 'toggle' }, 'Inspector')
  readonly #tabs = Object.keys(TABS).map((name) => make('button', {}, name))
  readonly #hold = make('button', { title: 'Keeps the lines as they are' }, 'Hold')
  readonly #filter = make('input', { part: 'filter', type: 'search', placeholder: 'Filter', 'aria-label': 'Filter' })
  readonly #lines = make('div', { part: 'lines' })
  readonly #panel = make('section', { part: 'panel', 'aria-label': 'Inspector', hidden: '' })
  /** By a line's key. They are kept, so that what was unfolded or selected stays so. */
  #rows = new Map<unknown, HTMLDetailsElement>()
  #shown: readonly Line[] = []
  #tab: TabName = 'Entities'
  #recorder: Recorder | undefined

  constructor() {
    super(INSPECTOR_STYLE)
    this.#panel.append(make('div', { part: 'tabs' }, ...this.#tabs, this.#hold), this.#filter, this.#lines)
    this.root.append(this.#panel, this.#toggle)
    this.#toggle.addEventListener('click', () => (this.open = !this.open))
    this.#hold.addEventListener('click', () => (this.#hold.ariaPressed = `${this.#hold.ariaPressed !== 'true'}`))
    this.#filter.addEventListener('input', () => this.#draw())
    this.#lines.addEventListener('toggle', () => this.#fill(), { capture: true })
    for (const tab of this.#tabs) tab.addEventListener('click', () => this.#show(tab.textContent as TabName))
    // The game plays on beside it, so it takes only what is aimed at it.
    isolate(this, [...PRESS_EVENTS, 'wheel'])
    isolate(this.#filter, ['keydown'])
    // With the focus, a button would take the game's Space and Enter.
    this.root.addEventListener('mousedown', (event) => {
      if ((event.target as Element).closest('button, summary')) event.preventDefault()
    })
  }

  /** Whether its panel is shown. It records either way. */
  get open(): boolean {
    return !this.#panel.hidden
  }

  set open(open: boolean) {
    this.#panel.hidden = !open
    this.#toggle.ariaExpanded = `${open}`
    this.#draw()
  }

  /** Records and draws, until the function returned is called. */
  protected follow(world: World): () => void {
    const recorder = (this.#recorder = new Recorder(world))
    const timer = setInterval(() => this.#hold.ariaPressed === 'true' || this.#draw(), DRAW_MILLISECONDS)
    this.hidden = false
    this.#show(this.#tab)
    return () => {
      clearInterval(timer)
      recorder.stop()
      this.#recorder = undefined
    }
  }

  #show(name: TabName): void {
    this.#tab = name
    for (const tab of this.#tabs) tab.ariaPressed = `${tab.textContent === name}`
    this.#rows.clear()
    this.#draw()
  }

  #draw(): void {
    if (!this.open || !this.world || !this.#recorder) return
    this.#shown = pickLines(TABS[this.#tab](this.world, this.#recorder), this.#filter.value)
    this.#rows = new Map(this.#shown.map((line) => [line.key, drawLine(this.#rows.get(line.key) ?? makeRow(), line)]))
    const rows = [...this.#rows.values()]
    // Moving a row would lose a click that has begun on it.
    for (const row of Array.from(this.#lines.children)) if (!rows.includes(row as HTMLDetailsElement)) row.remove()
    rows.forEach(
      (row, i) => this.#lines.children[i] === row || this.#lines.insertBefore(row, this.#lines.children[i] ?? null),
    )
    this.#fill()
  }

  #fill(): void {
    for (const { key, details } of this.#shown) {
      const row = this.#rows.get(key)
      if (row?.open) setText(row.lastElementChild as HTMLElement, details?.() ?? '')
    }
  }
}

/** The first lines that have every word of the filter. */
function pickLines(lines: Iterable<Line>, filter: string): Line[] {
  const words = filter.toLowerCase().split(' ')
  const picked: Line[] = []
  for (const line of lines) {
    const text = `${line.title} ${line.note}`.toLowerCase()
    if (!words.every((word) => text.includes(word))) continue
    if (picked.length === SHOWN_LINES)
      return [...picked, { key: 'more', title: 'There are more: narrow the filter.', note: '' }]
    picked.push(line)
  }
  return picked
}

function makeRow(): HTMLDetailsElement {
  const summary = make('summary', {}, make('span', {}), make('span', { part: 'note' }))
  return make('details', { part: 'line' }, summary, make('pre', { part: 'details' }))
}

function drawLine(row: HTMLDetailsElement, { title, note, details }: Line): HTMLDetailsElement {
  const [titleSpan, noteSpan] = row.querySelectorAll('span')
  setText(titleSpan, title)
  setText(noteSpan, note)
  row.toggleAttribute('data-plain', !details)
  return row
}

/** The options of `mountInspector`. */
export interface InspectorOptions {
  /** What it lies over. Default `document.body`. */
  container?: HTMLElement
  /** Whether it begins with its panel shown. Default false. */
  open?: boolean
}

/** Puts an inspector over a page. Call `remove()` on it to end all that it costs. */
export function mountInspector(world: World, options: InspectorOptions = {}): InspectorElement {
  checkOptions('mountInspector', options, { container: is.object, open: is.boolean })
  if (!customElements.get(TAG)) customElements.define(TAG, InspectorElement)
  const inspector = Object.assign(document.createElement(TAG) as InspectorElement, {
    world,
    open: options.open ?? false,
  })
  return (options.container ?? document.body).appendChild(inspector)
}
