import { make, setText } from '../dom.ts'
import type { Texts } from '../texts.ts'
import { describeStack } from './board.ts'
import { COMMANDS, type Command } from './commands.ts'
import type { Session } from './session.ts'

/** What is in hand or was refused, and a button for each command. Its height never changes, so no slot moves in a drag. */
export class Toolbar {
  readonly element: HTMLElement
  readonly #texts: Texts
  readonly #message = make('p', { part: 'message', role: 'alert' })
  readonly #held = make('p', { part: 'hand', 'aria-live': 'polite' })
  readonly #amount = make('input', { part: 'amount', type: 'range', min: '1' })
  readonly #buttons: HTMLButtonElement[]

  constructor(texts: Texts, run: (command: Command) => void, setCount: (count: number) => void) {
    this.#texts = texts
    this.#amount.ariaLabel = texts.amount
    this.#amount.addEventListener('input', () => setCount(this.#amount.valueAsNumber))
    this.#buttons = COMMANDS.map((command) => {
      const { name, key } = command
      const hint = make('kbd', { 'aria-hidden': 'true' }, key)
      const button = make('button', { part: `command ${name}`, 'aria-keyshortcuts': key }, texts[name], hint)
      button.addEventListener('click', () => run(command))
      return button
    })
    const held = make('div', { class: 'held' }, this.#message, this.#held, this.#amount)
    this.element = make('footer', { part: 'toolbar' }, held, make('div', { class: 'commands' }, ...this.#buttons))
  }

  draw(session: Session): void {
    const { hand, refusal } = session
    setText(this.#message, refusal ? this.#texts.refusal(refusal) : '')
    this.#held.classList.toggle('hint', !hand)
    setText(this.#held, hand ? describeStack({ ...hand.stack, count: hand.count }) : this.#texts.inventoryHint)
    const max = hand?.stack.count ?? 1
    Object.assign(this.#amount, { max, value: hand?.count ?? 1, hidden: max === 1 })
    COMMANDS.forEach(({ plan }, i) => (this.#buttons[i].disabled = !hand || !plan(hand, session)))
  }
}
