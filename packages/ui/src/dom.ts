/** Makes an element. Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value)
  element.append(...children)
  return element
}

/** Leaves the page alone when nothing has changed, so that a screen reader is not told again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text
}

/** Gives an element a part, and those of the further parts that are true. */
export function setParts(element: HTMLElement, part: string, further: Readonly<Record<string, boolean>>): void {
  const parts = [part, ...Object.keys(further).filter((name) => further[name])].join(' ')
  if (element.getAttribute('part') !== parts) element.setAttribute('part', parts)
}

/** Moves the focus on for Tab, or back for Shift and Tab, and round at the ends. */
export function cycleFocus(event: KeyboardEvent, stops: readonly HTMLElement[]): void {
  event.preventDefault()
  const at = stops.findIndex((stop) => event.composedPath().includes(stop))
  stops.at(event.shiftKey ? Math.max(0, at) - 1 : (at + 1) % stops.length)?.focus()
}

/** Whether a key is the one that an element's `key` attribute names, and neither a shortcut nor meant for something else. */
export function isKeyOf(element: HTMLElement, event: KeyboardEvent, defaultCode: string): boolean {
  const path = event.composedPath()
  // A modal dialog of the page needs Tab for its own buttons.
  const isInDialog = path.some((target) => target instanceof HTMLDialogElement && target.matches(':modal'))
  const isElsewhere = (isTyping(event) || isInDialog) && !path.includes(element)
  return event.code === (element.getAttribute('key') ?? defaultCode) && !isElsewhere && !isShortcut(event)
}

export function isTyping(event: KeyboardEvent): boolean {
  return event.composedPath().some((target) => target instanceof HTMLElement && target.matches(':read-write'))
}

export function isShortcut(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey
}
