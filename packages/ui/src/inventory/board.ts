import { make, setParts, setText } from '../dom.ts'
import type { Texts } from '../texts.ts'
import type { InventoryPanel, ShownStack } from './data.ts'
import { columnsOf, listCovered, locate, spanIn } from './hand.ts'

/** Draws a stack's face, such as an icon; `undefined` for its name. */
export type DrawItem = (stack: ShownStack) => Node | string | undefined

/** What a panel's own buttons do. */
export type PanelAction = 'sort' | 'takeAll' | 'close'

const ACTIONS = { equipment: [], carried: ['sort'], container: ['takeAll', 'sort'] } as const

/** Panels with one key can share a board. */
export function layoutKey({ kind, holder, slots, slotNames, grid, name }: InventoryPanel): string {
  return JSON.stringify([kind, holder, slots, slotNames, grid, name])
}

/** One panel in the page. Its slots outlast every change of its stacks, and so do the focus and a drag. */
export class Board {
  readonly element: HTMLElement
  readonly slots: readonly HTMLElement[]
  panel: InventoryPanel
  /** The slot that Tab comes to. */
  cursor = 0
  readonly #texts: Texts
  readonly #weight = make('p', { part: 'weight' })
  readonly #layer = make('div', { class: 'layer', 'aria-hidden': 'true' })
  #stacks = new Map<number, HTMLElement>()

  constructor(panel: InventoryPanel, texts: Texts, act: (action: PanelAction) => void) {
    this.panel = panel
    this.#texts = texts
    const title = panel.name || (panel.kind === 'container' ? texts.container(panel.holder) : texts[panel.kind])
    const toButton = (action: PanelAction): HTMLElement => makeAction(action, texts, () => act(action))
    this.slots = Array.from({ length: panel.slots }, (_, slot) =>
      make('div', { part: 'slot', role: 'button', tabindex: '-1' }, this.#nameSlot(slot)),
    )
    const grid = make('div', { part: 'slots' }, ...this.slots, this.#layer)
    grid.style.setProperty('--columns', `${Math.max(1, columnsOf(panel))}`)
    const header = make('header', {}, make('h2', { part: 'heading' }, title))
    if (panel.name) header.append(toButton('close'))
    const footer = make('footer', {}, this.#weight, ...ACTIONS[panel.kind].map(toButton))
    const attributes = { part: `panel ${panel.kind}`, 'aria-label': title }
    this.element = make('section', attributes, header, make('div', { class: 'scroll' }, grid), footer)
  }

  draw(panel: InventoryPanel, drawItem: DrawItem): void {
    this.panel = panel
    const { weight, maxWeight } = panel
    setText(this.#weight, weight > 0 || maxWeight < Infinity ? this.#texts.weight(weight, maxWeight) : '')
    this.#stacks = new Map()
    const covering = new Map<number, ShownStack>()
    for (const stack of panel.stacks) {
      const place = { panel, slot: stack.slot }
      const [x, y] = locate(place)
      const [width, height] = spanIn(panel, stack, stack.rotated)
      const tile = makeTile(stack, drawItem)
      tile.classList.toggle('tall', width === 1 && height > 1)
      tile.style.gridArea = `${y + 1} / ${x + 1} / span ${height} / span ${width}`
      this.#stacks.set(stack.id, tile)
      for (const slot of listCovered(place, stack, stack.rotated)) covering.set(slot, stack)
    }
    this.#layer.replaceChildren(...this.#stacks.values())
    this.slots.forEach((element, slot) => {
      const stack = covering.get(slot)
      const label = [this.#nameSlot(slot), stack ? describeStack(stack) : this.#texts.emptySlot]
        .filter(Boolean)
        .join(': ')
      element.classList.toggle('taken', stack !== undefined)
      element.title = stack?.name ?? ''
      if (element.ariaLabel !== label) element.ariaLabel = label
    })
  }

  /** Marks the stack that is in hand, and the slots that it would come to lie on. */
  mark(heldId: number | undefined, aimed: readonly number[], fits: boolean): void {
    for (const [id, tile] of this.#stacks) setParts(tile, 'stack', { held: id === heldId })
    this.slots.forEach((element, slot) => {
      const isAimed = aimed.includes(slot)
      setParts(element, 'slot', { fits: isAimed && fits, blocked: isAimed && !fits })
    })
  }

  #nameSlot(slot: number): string {
    return this.panel.kind === 'equipment' ? this.#texts.label(this.panel.slotNames[slot]) : ''
  }
}

export function makeAction(action: PanelAction, texts: Texts, onClick: () => void): HTMLElement {
  const label = texts[action]
  const button = make('button', { part: `action ${action}`, 'aria-label': label }, action === 'close' ? '×' : label)
  button.addEventListener('click', onClick)
  return button
}

export function describeStack({ name, count }: ShownStack): string {
  return count > 1 ? `${name} ×${count}` : name
}

export function makeTile(stack: ShownStack, drawItem: DrawItem): HTMLElement {
  const tile = make('div', { part: 'stack' }, drawItem(stack) ?? make('span', { part: 'name' }, stack.name))
  if (stack.count > 1) tile.append(make('b', { part: 'count' }, `${stack.count}`))
  tile.style.setProperty('--hue', `${hueOf(stack.item)}`)
  return tile
}

/** Tells items apart at a glance, in a game without icons. */
function hueOf(item: string): number {
  let hue = 0
  for (let i = 0; i < item.length; i++) hue = (hue * 31 + item.charCodeAt(i)) % 359
  return hue
}
