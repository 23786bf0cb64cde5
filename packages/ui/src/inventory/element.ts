import { checkValue, is } from '@bitplay/core/plugin'
import { findInteractable, getLocalPlayer } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { captureInput, isolate, PRESS_EVENTS, releaseInput } from '../capture.ts'
import { isKeyOf, make } from '../dom.ts'
import { WorldElement } from '../element.ts'
import { getInventoryScreen, watchInventoryScreen, type ShownStack } from './data.ts'
import { INVENTORY_STYLE } from './styles.ts'
import { View } from './view.ts'

/**
 * `<bitplay-inventory>`: the local player's equipment and inventory, and an open chest, bag or pack. All that is done
 * there is a request. The key that its `key` attribute names, by default `KeyI`, opens and closes it; so does its button.
 */
export class InventoryElement extends WorldElement {
  /** Picks the chest or bag to show when the screen opens by itself; 0 for none. Default `findInteractable`. */
  findContainer: (world: World, player: number) => number = findInteractable
  /** Draws a stack's face, such as a new `img`. Default: `undefined`, which shows its name. */
  drawItem: (stack: ShownStack) => Node | string | undefined = () => undefined
  readonly #toggle = make('button', { part: 'toggle', 'aria-haspopup': 'dialog' })
  #close: (() => void) | undefined

  constructor() {
    super(INVENTORY_STYLE)
    this.root.append(this.#toggle)
    isolate(this, PRESS_EVENTS)
    this.#toggle.addEventListener('mousedown', (event) => event.preventDefault())
    this.#toggle.addEventListener('click', () => (this.open = true))
  }

  /** Whether it is open, and so has the input. It is open only while the local player can act, and has slots. */
  get open(): boolean {
    return this.#close !== undefined
  }

  set open(open: boolean) {
    if (!open) this.#close?.()
    else if (!this.open && this.world) this.show(this.findContainer(this.world, getLocalPlayer(this.world)))
  }

  /** Opens it with this chest, bag or pack beside the player's own items, for as long as the player may use that. */
  show(container: number): void {
    checkValue('show', 'the container', container, is.nonNegative)
    const { world } = this
    if (!world || !this.isConnected || getInventoryScreen(world).length === 0) return
    this.open = false
    const close = (): void => void (this.open = false)
    const host = { root: this.root, texts: this.texts, drawItem: (stack: ShownStack) => this.drawItem(stack), close }
    const view = new View(world, container === 0 ? [] : [container], host)
    const stop = watchInventoryScreen(
      world,
      (panels) => (panels.length > 0 ? view.session.show(panels) : close()),
      () => view.session.containers,
    )
    this.#close = () => {
      this.#close = undefined
      stop()
      this.root.replaceChildren(this.#toggle)
      releaseInput(this)
    }
    this.root.replaceChildren(view.element)
    captureInput(this, 'front', () => view.focus())
  }

  /** Listens for its key, until the function returned is called. */
  protected follow(): () => void {
    const ending = new AbortController()
    this.hidden = false
    this.#toggle.textContent = this.texts.inventory
    addEventListener('keydown', (event) => this.#toggleBy(event), { capture: true, signal: ending.signal })
    return () => {
      ending.abort()
      this.open = false
    }
  }

  #toggleBy(event: KeyboardEvent): void {
    if (!isKeyOf(this, event, 'KeyI')) return
    event.preventDefault()
    event.stopPropagation()
    if (!event.repeat) this.open = !this.open
  }
}
