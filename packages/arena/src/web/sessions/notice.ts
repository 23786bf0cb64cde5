// What the page says about the connection.

import { on } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { Left } from '../../game/leaving.ts'
import { element, shortName } from '../dom.ts'

const LEFT_MILLISECONDS = 8000

/** Modal, so that it lies over the death screen and has the keyboard. */
const dialog = Object.assign(document.createElement('dialog'), { id: 'notice', tabIndex: -1, ariaLabel: 'Connection' })
const message = Object.assign(element('p', ''), { role: 'status' })
const buttons = element('div', '')
dialog.append(message, buttons)
dialog.setAttribute('closedby', 'none')

/** `ways` are the buttons beside "Play alone": for each label, the query of the page that it opens. */
export function showNotice(text: string, ways: Readonly<Record<string, string>> = {}): void {
  const alone = new URLSearchParams(location.search)
  for (const name of ['server', 'join', 'host']) alone.delete(name)
  const all = Object.entries({ ...ways, 'Play alone': `?${alone}` })
  message.textContent = text
  // The same buttons stay, with their focus.
  if (buttons.textContent !== all.map(([label]) => label).join('')) buttons.replaceChildren(...all.map(createButton))
  if (dialog.open) return
  document.body.append(dialog)
  dialog.showModal()
  // Not a button, which a key that was meant for the game would press.
  dialog.focus()
}

export function hideNotice(): void {
  dialog.close()
}

function createButton([label, query]: [string, string]): HTMLElement {
  const button = element('button', label)
  button.addEventListener('click', () => location.assign(`${location.pathname}${query}`))
  return button
}

export function announceLeavers(world: World): void {
  const list = document.body.appendChild(Object.assign(element('div', ''), { id: 'leavers', role: 'log' }))
  on(world, Left, ({ playerId }) => {
    const line = list.appendChild(element('p', `${shortName(playerId)} left`))
    setTimeout(() => line.remove(), LEFT_MILLISECONDS)
  })
}
