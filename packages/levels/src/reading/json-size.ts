import { bytesOf, type Budget } from './budget.ts'
import type { Where } from './faults.ts'

/** A string, and a number that is no small integer, take the room of this many more values. */
const BOXED = 3

/** Charges for a JSON text before `JSON.parse` allocates, since two characters can take 64 bytes. Gives its objects and lists. */
export function holdJson(text: string, where: Where, budget: Budget): number {
  const keys = new Set<string>()
  let [objects, values, bytes] = [0, 1, bytesOf(text)]
  for (let at = 0; at < text.length; at++) {
    const sign = text[at]
    if (sign === ',') values++
    else if (sign === '{' || sign === '[') objects++
    else if (sign === '.') values += BOXED
    else if (sign === '"') {
      const string = text.slice(at + 1, (at = endOfString(text, at)))
      if (!isKey(text, at + 1)) {
        values += BOXED
        bytes += bytesOf(string)
      } else if (!keys.has(string)) {
        // All objects share one copy of each key.
        keys.add(string)
        bytes += bytesOf(string)
        budget.hold('different JSON keys', 1, where)
      }
    }
  }
  budget.hold('text', bytes, where)
  budget.hold('JSON objects and lists', objects, where)
  budget.hold('JSON values', values, where)
  return objects
}

function endOfString(text: string, start: number): number {
  let at = start + 1
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1
  return at
}

/** Whether the string that ends before `after` has a colon next. */
function isKey(text: string, after: number): boolean {
  let at = after
  while (text.charCodeAt(at) <= 32) at++
  return text[at] === ':'
}
