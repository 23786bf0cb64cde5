import { printable } from '../text.ts'

type Attributes = Readonly<Record<string, string | number>>

function escape(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
}

function open(name: string, attributes: Attributes): string {
  return `<${name}${Object.entries(attributes)
    .map(([key, value]) => ` ${key}="${escape(String(value))}"`)
    .join('')}>`
}

/** An element that holds text, which stays text. */
export function leaf(name: string, attributes: Attributes, text = ''): string {
  return `${open(name, attributes)}${escape(text)}</${name}>`
}

/** The lines of an element that holds others. */
export function branch(name: string, attributes: Attributes, children: readonly string[]): string[] {
  return [open(name, attributes), ...children, `</${name}>`]
}
