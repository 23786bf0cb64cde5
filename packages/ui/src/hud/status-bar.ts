import type { World } from 'bitecs'
import { make, setParts, setText } from '../dom.ts'
import { WorldElement } from '../element.ts'
import type { Texts } from '../texts.ts'
import { watchStatusBar, type ShownWeapon, type StatusBarData } from './status-bar-data.ts'
import { STATUS_BAR_STYLE } from './styles.ts'

/** The share of health at and below which it shows as low. */
const LOW = 0.25

/** A bar with its name and its points. */
class Meter {
  readonly #label = make('span', {})
  readonly #points = make('b', { part: 'points' })
  readonly #fill = make('div', { part: 'fill' })
  readonly element = make(
    'div',
    { role: 'meter' },
    this.#label,
    this.#points,
    make('div', { part: 'track' }, this.#fill),
  )

  draw(label: string, points: number, max: number): void {
    setText(this.#label, label)
    setText(this.#points, `${points}`)
    this.#fill.style.width = `${max && (100 * points) / max}%`
    Object.assign(this.element, { hidden: max === 0, ariaLabel: label, ariaValueNow: points, ariaValueMax: max })
  }
}

/**
 * `<bitplay-status-bar>`: the local player's health, shield, effects and ammunition. Its parts are `vitals`, `health`
 * (also `low`), `shield`, `points`, `track`, `fill`, `effects`, `effect` (also `downed`), `weapon`, `ammo` and `reserve`.
 */
export class StatusBarElement extends WorldElement {
  readonly #health = new Meter()
  readonly #shield = new Meter()
  readonly #effects = make('ul', { part: 'effects' })
  readonly #weapon = make('div', { part: 'weapon' })

  constructor() {
    super(STATUS_BAR_STYLE)
    this.#shield.element.setAttribute('part', 'shield')
    const vitals = make('div', { part: 'vitals' }, this.#shield.element, this.#health.element)
    this.root.append(this.#effects, vitals, this.#weapon)
  }

  /** Draws now and at each change, until the function returned is called. */
  protected follow(world: World): () => void {
    return watchStatusBar(world, (data) => {
      this.hidden = !data
      if (data) this.#draw(data, this.texts)
    })
  }

  #draw(data: StatusBarData, texts: Texts): void {
    this.#health.draw(texts.health, data.health, data.maxHealth)
    this.#shield.draw(texts.shield, data.shield, data.maxShield)
    setParts(this.#health.element, 'health', { low: data.health <= LOW * data.maxHealth })
    this.#effects.replaceChildren(...makeEffects(data, texts))
    this.#weapon.hidden = !data.weapon
    this.#weapon.replaceChildren(...(data.weapon ? makeWeapon(data.weapon, texts) : []))
  }
}

function makeEffects({ effects, bleedOut }: StatusBarData, texts: Texts): HTMLElement[] {
  const chips = effects.map(({ effect, stacks, secondsLeft }) => {
    const chip = make('li', { part: 'effect' }, texts.label(effect), stacks > 1 ? ` ×${stacks}` : '')
    if (secondsLeft < Infinity) chip.append(' ', make('small', {}, texts.seconds(secondsLeft)))
    return chip
  })
  return bleedOut === undefined ? chips : [make('li', { part: 'effect downed' }, texts.bleedingOut(bleedOut)), ...chips]
}

function makeWeapon({ name, loaded, reserve, reloading }: ShownWeapon, texts: Texts): HTMLElement[] {
  const label = make('div', {}, reloading ? texts.reloading : name)
  if (loaded === Infinity) return [label]
  const ammo = make('b', { part: loaded === 0 ? 'ammo low' : 'ammo' }, `${loaded}`)
  return [label, ammo, make('span', { part: 'reserve' }, ` / ${reserve === Infinity ? '∞' : reserve}`)]
}
