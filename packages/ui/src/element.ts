import { checkOptions, is, withDefaults, type Check, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { DEFAULT_TEXTS, type UiTexts } from './texts.ts'

/** Where there is no page, as in Node, the classes can still be imported. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement

const TEXT_CHECKS = Object.fromEntries(
  Object.entries(DEFAULT_TEXTS).map(([name, text]): [string, Check] => [
    name,
    typeof text === 'string' ? is.string : is.function,
  ]),
) as Checks<UiTexts>

/** What the elements share: they follow their `world` while they are in a page. */
export abstract class WorldElement extends Base {
  /** Its open shadow root. */
  protected readonly root = this.attachShadow({ mode: 'open' })
  #world: World | undefined
  #texts = DEFAULT_TEXTS
  #stop: (() => void) | undefined

  /** `style` is the CSS of its shadow root. */
  constructor(style: string) {
    super()
    // A constructed sheet needs no exception from a page's content security policy.
    const sheet = new CSSStyleSheet()
    sheet.replaceSync(style)
    this.root.adoptedStyleSheets = [sheet]
  }

  /** The world whose local player it serves: the authority's or a client's. */
  get world(): World | undefined {
    return this.#world
  }

  set world(world: World | undefined) {
    this.#world = world
    this.restart()
  }

  /** Set it to the texts that you want to replace. */
  get texts(): Required<UiTexts> {
    return this.#texts
  }

  set texts(texts: Partial<UiTexts>) {
    checkOptions('texts', texts, TEXT_CHECKS)
    this.#texts = withDefaults(DEFAULT_TEXTS, texts)
    this.restart()
  }

  /** The browser calls it. A subclass that overrides it must call it too. */
  connectedCallback(): void {
    // A value that was set before the element was defined hides the setter.
    for (const name of ['texts', 'world'].filter((key) => Object.hasOwn(this, key))) {
      const value: unknown = Reflect.get(this, name)
      Reflect.deleteProperty(this, name)
      Reflect.set(this, name, value)
    }
    this.restart()
  }

  /** The browser calls it. A subclass that overrides it must call it too. */
  disconnectedCallback(): void {
    this.restart()
  }

  /** Shows the world's present state, and keeps doing so until the function returned is called. */
  protected abstract follow(world: World): () => void

  /** Stops following, and begins again if it has a world and is in a page. */
  protected restart(): void {
    this.#stop?.()
    this.#stop = undefined
    if (this.#world && this.isConnected) this.#stop = this.follow(this.#world)
    else if (this.isConnected) this.hidden = true
  }
}
