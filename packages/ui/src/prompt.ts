import {
  addSystem,
  findInteractable,
  getHold,
  getLocalPlayer,
  getPrompt,
  requestCancelHold,
  requestInteract,
} from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { isolate, PRESS_EVENTS } from './capture.ts'
import { make, setText } from './dom.ts'
import { WorldElement } from './element.ts'
import { toShown } from './refusals.ts'
import { PROMPT_STYLE } from './styles.ts'

/**
 * `<bitplay-prompt>`: what the local player could use, greyed out with the reason if it cannot, and a held
 * interaction's progress. A tap or click interacts, or ends a hold; the key is the game's to bind. With the attribute
 * `click-through` it leaves a mouse to the game, and takes taps only on a device whose main pointer is a finger.
 * Its parts are `button`, `key`, `text`, `reason` and `progress`.
 */
export class PromptElement extends WorldElement {
  /** Picks what the player means, such as what the crosshair is on; 0 for nothing. Default `findInteractable`. */
  findTarget: (world: World, player: number) => number = findInteractable
  readonly #key = make('kbd', { part: 'key' })
  readonly #text = make('span', { part: 'text', id: 'text' })
  readonly #reason = make('span', { part: 'reason' })
  readonly #button = make('button', { part: 'button' }, this.#key, this.#text, this.#reason)
  readonly #progress = make('progress', { part: 'progress', 'aria-labelledby': 'text' })

  constructor() {
    super(PROMPT_STYLE)
    this.root.append(make('div', { role: 'status' }, this.#button), this.#progress)
    this.#button.addEventListener('click', () => this.world && this.#use(this.world))
    // The game keeps the keyboard after a click, and does not take that click for a shot.
    this.#button.addEventListener('mousedown', (event) => event.preventDefault())
    isolate(this, PRESS_EVENTS)
  }

  /** Draws now and in each step, until the function returned is called. */
  protected follow(world: World): () => void {
    this.#key.textContent = this.texts.interactKey
    this.#key.hidden = this.texts.interactKey === ''
    this.#draw(world)
    return addSystem(world, () => this.#draw(world))
  }

  #draw(world: World): void {
    const player = getLocalPlayer(world)
    const hold = getHold(world, player)
    const target = hold?.target ?? (player && this.findTarget(world, player))
    this.hidden = target === 0
    if (target === 0) return
    const prompt = getPrompt(world, player, target)
    const { reason, message = '' } = prompt
    const why = !reason || message === prompt.text ? '' : this.texts.refusal(toShown({ reason, message }))
    setText(this.#text, this.texts.prompt(prompt))
    setText(this.#reason, why)
    if (this.#button.ariaDisabled !== `${!prompt.available}`) this.#button.ariaDisabled = `${!prompt.available}`
    this.#progress.hidden = !hold
    this.#progress.value = hold?.progress ?? 0
  }

  #use(world: World): void {
    const player = getLocalPlayer(world)
    if (getHold(world, player)) void requestCancelHold(world, player)
    else void requestInteract(world, player, this.findTarget(world, player))
  }
}
