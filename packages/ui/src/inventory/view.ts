import type { World } from 'bitecs'
import { cycleFocus, isShortcut, make } from '../dom.ts'
import type { Texts } from '../texts.ts'
import { Board, layoutKey, makeAction, makeTile, type DrawItem } from './board.ts'
import { COMMANDS, type Command } from './commands.ts'
import type { InventoryPanel } from './data.ts'
import { columnsOf, locate, spanIn, type Hand, type Place } from './hand.ts'
import { listenToPointer, type Surface } from './pointer.ts'
import { Session } from './session.ts'
import { Toolbar } from './toolbar.ts'

const ARROWS = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
])
const COUNT_KEYS = new Map([
  ['+', 1],
  ['=', 1],
  ['-', -1],
])

/** What the view needs of its element. */
export interface ViewHost {
  readonly root: ShadowRoot
  readonly texts: Texts
  readonly drawItem: DrawItem
  readonly close: () => void
}

/** The open inventory screen in the page: it draws a session, and hands it the keys and the pointer. */
export class View implements Surface {
  readonly element: HTMLElement
  readonly session: Session
  readonly #host: ViewHost
  readonly #containers = make('div', { class: 'containers' })
  readonly #panels = make('div', { part: 'panels' }, this.#containers)
  readonly #ghost = make('div', { part: 'ghost', 'aria-hidden': 'true' })
  readonly #toolbar: Toolbar
  #boards: Board[] = []
  /** The board with the keyboard's cursor. */
  #active: Board | undefined
  #ghostHand: Hand | undefined
  #drawn: readonly InventoryPanel[] = []
  /** Where the mouse or a drag is, unless a key came later. */
  #pointer: PointerEvent | undefined

  constructor(world: World, containers: readonly number[], host: ViewHost) {
    const { texts } = (this.#host = host)
    this.session = new Session(world, containers, () => this.#draw())
    this.#toolbar = new Toolbar(
      texts,
      (command) => this.#run(command),
      (count) => this.session.setCount(count),
    )
    const title = make('h1', { part: 'title', id: 'title' }, texts.inventory)
    const header = make('header', {}, title, makeAction('close', texts, host.close))
    const frame = make('div', { part: 'window' }, header, this.#panels, this.#toolbar.element)
    const dialog = { role: 'dialog', tabindex: '-1', 'aria-modal': 'true', 'aria-labelledby': 'title' }
    this.element = make('div', { part: 'backdrop', ...dialog }, frame, this.#ghost)
    this.element.addEventListener('keydown', (event) => this.#press(event))
    this.element.addEventListener('focusin', ({ target }) => this.#noteFocus(target))
    listenToPointer(this, this.session)
  }

  focus(): void {
    ;(this.#active?.slots[this.#active.cursor] ?? this.element).focus()
  }

  findPlace(x: number, y: number): Place | undefined {
    return this.#placeOf(this.#host.root.elementFromPoint(x, y))
  }

  point(event: PointerEvent | undefined): void {
    this.#pointer = event
    this.#drawHand()
  }

  #placeOf(target: unknown): Place | undefined {
    const places = this.#boards.map(({ panel, slots }) => ({ panel, slot: slots.indexOf(target as HTMLElement) }))
    return places.find(({ slot }) => slot >= 0)
  }

  /** The place that the player means: under the pointer, or else with the focus. */
  #findAim(): Place | undefined {
    const pointer = this.#pointer
    return pointer ? this.findPlace(pointer.clientX, pointer.clientY) : this.#placeOf(this.#host.root.activeElement)
  }

  #noteFocus(target: unknown): void {
    const place = this.#placeOf(target)
    if (!place) return
    this.#active = this.#boards.find(({ panel }) => panel === place.panel)
    if (this.#active) this.#active.cursor = place.slot
    this.#drawHand()
  }

  #draw(): void {
    const { root } = this.#host
    const { panels } = this.session
    const focused = this.element.contains(root.activeElement) ? root.activeElement : null
    if (panels !== this.#drawn) this.#drawPanels((this.#drawn = panels))
    this.#toolbar.draw(this.session)
    if (focused && (!focused.isConnected || focused.matches(':disabled, [hidden]'))) this.focus()
    this.#drawHand()
  }

  #drawPanels(panels: readonly InventoryPanel[]): void {
    const { texts, drawItem } = this.#host
    const old = this.#boards
    this.#boards = panels.map(
      (panel) =>
        old.find((board) => layoutKey(board.panel) === layoutKey(panel)) ??
        new Board(panel, texts, (action) => this.session.act(action, panel.holder)),
    )
    for (const board of old) if (!this.#boards.includes(board)) board.element.remove()
    const own = panels.filter(({ kind }) => kind !== 'container').length
    this.#boards.forEach((board, i) => {
      const [parent, at] = i < own ? [this.#panels, i] : [this.#containers, i - own]
      const there = parent.children.item(at)
      if (there !== board.element) parent.insertBefore(board.element, there)
      board.draw(panels[i], drawItem)
    })
    if (!this.#active || !this.#boards.includes(this.#active))
      this.#active = this.#boards.find(({ panel }) => panel.kind === 'carried') ?? this.#boards[0]
  }

  #drawHand(): void {
    const { hand } = this.session
    const aim = hand && this.#findAim()
    const { slots = [], fits = false } = (aim && this.session.preview(aim)) ?? {}
    for (const board of this.#boards) board.mark(hand?.stack.id, board.panel === aim?.panel ? slots : [], fits)
    this.#ghost.hidden = !hand || !this.#pointer
    if (hand && this.#pointer) this.#drawGhost(hand, aim?.panel ?? hand.panel, this.#pointer)
  }

  /** What is in hand follows the pointer, at the size that it would have in the panel below. */
  #drawGhost(hand: Hand, panel: InventoryPanel, { clientX, clientY }: PointerEvent): void {
    const [width, height] = spanIn(panel, hand.stack, hand.rotated)
    const [gripX, gripY] = panel.grid ? hand.grip : [0, 0]
    const { left, top } = this.element.getBoundingClientRect()
    const at = { x: `${clientX - left}px`, y: `${clientY - top}px` }
    for (const [name, value] of Object.entries({ ...at, width, height, gripX, gripY }))
      this.#ghost.style.setProperty(`--${name}`, `${value}`)
    this.#ghost.classList.toggle('tall', width === 1 && height > 1)
    if (hand === this.#ghostHand) return
    this.#ghostHand = hand
    this.#ghost.replaceChildren(
      makeTile({ ...hand.stack, count: hand.count, rotated: hand.rotated }, this.#host.drawItem),
    )
  }

  /** After a button, the keyboard goes on where it was. */
  #run(command: Command): void {
    this.session.run(command)
    this.focus()
  }

  #press(event: KeyboardEvent): void {
    if (isShortcut(event)) return
    const { session } = this
    const { key } = event
    const place = this.#placeOf(event.target)
    const arrow = ARROWS.get(key)
    const more = COUNT_KEYS.get(key)
    const command = COMMANDS.find((each) => each.key === key.toUpperCase())
    if (key === 'Tab') this.#tab(event)
    else if (arrow && !(event.target instanceof HTMLInputElement)) this.#moveCursor(place, arrow)
    else if (more) session.setCount((session.hand?.count ?? 0) + more)
    else if (event.repeat) return
    else if (key === 'Escape') this.#escape(event)
    else if (command) session.run(command, this.#findAim())
    else if (place && (key === 'Enter' || key === ' ')) {
      this.#pointer = undefined
      session.use(place)
    } else return
    event.preventDefault()
  }

  #escape(event: KeyboardEvent): void {
    // Once the screen has closed, nothing else would keep this key from the game.
    event.stopPropagation()
    if (this.session.hand) this.session.hold(undefined)
    else this.#host.close()
  }

  #tab(event: KeyboardEvent): void {
    this.#pointer = undefined
    const cursors = this.#boards.map(({ slots, cursor }) => slots[cursor])
    const all = this.element.querySelectorAll<HTMLElement>('button:enabled, input:not([hidden]), [role=button]')
    cycleFocus(
      event,
      Array.from(all).filter((stop) => !stop.matches('[role=button]') || cursors.includes(stop)),
    )
  }

  /** Past a panel's left or right edge, the cursor goes on into the next panel. */
  #moveCursor(place: Place | undefined, [dx, dy]: readonly number[]): void {
    this.#pointer = undefined
    if (!place || !this.#active) return this.focus()
    const [x, y] = locate(place)
    const leaves = x + dx < 0 || x + dx >= columnsOf(place.panel) || place.slot + dx >= place.panel.slots
    if (!leaves) return this.#active.slots[place.slot + dx + dy * columnsOf(place.panel)]?.focus()
    const next: Board | undefined = this.#boards[this.#boards.indexOf(this.#active) + dx]
    if (!next) return
    const columns = columnsOf(next.panel)
    next.slots[Math.min(y * columns + (dx > 0 ? 0 : columns - 1), next.slots.length - 1)]?.focus()
  }
}
