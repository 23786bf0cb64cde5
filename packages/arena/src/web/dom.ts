/** An element of `index.html`. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id)
  if (!found) throw new Error(`The page has no #${id}`)
  return found as T
}

/** An element that holds text, which is never read as markup. */
export function element(tag: string, text: string, className = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className })
}

/** Skips unchanged text, so that a screen reader does not announce it again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text
}

/** Shortens a server's long guest ids; their first characters tell them apart. */
export function shortName(playerId: string): string {
  return playerId.slice(0, 10)
}
