import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import { coreState } from '../world.ts'

/** A world's interned strings. Id 0 is `''`. The ids depend on the order of first use, so they never leave the world. */
export class TagTable {
  readonly names: string[] = ['']
  private readonly ids = new Map<string, number>([['', 0]])
  /** The id of each tag's parent, or -1 until a match first needs it. */
  private readonly parents: number[] = [0]

  /** The id of a string, which gets one if it has none. */
  intern(name: string): number {
    let id = this.ids.get(name)
    if (id === undefined) {
      id = this.names.push(name) - 1
      this.ids.set(name, id)
      this.parents.push(-1)
    }
    return id
  }

  /** The id of a string that has one. Use it for strings from outside, which must not grow the table. */
  find(name: string): number | undefined {
    return this.ids.get(name)
  }

  /** The tag one level up, or 0 at the top. */
  parentOf(id: number): number {
    if (this.parents[id] === -1) {
      const name = this.names[id]
      this.parents[id] = this.intern(name.slice(0, Math.max(0, name.lastIndexOf('.'))))
    }
    return this.parents[id]
  }

  /** `matchesTag` on ids. */
  matches(id: number, parent: number): boolean {
    for (let at = id; at !== 0; at = this.parentOf(at)) if (at === parent) return true
    return false
  }
}

/** The number that `tag` and `text` columns hold for a string in this world; 0 for `''`. */
export function tagId(world: World, name: string): number {
  checkValue('tagId', 'the name', name, is.string)
  return coreState(world).tags.intern(name)
}

/** The string behind a number from a `tag` or `text` column. */
export function tagName(world: World, id: number): string {
  return coreState(world).tags.names[id] ?? ''
}
