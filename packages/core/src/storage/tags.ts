import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import { coreState } from '../world.ts'

/** A world's interned strings. Id 0 is `''`. The ids depend on the order of first use, so they never leave the world. */
export class TagTable {
  readonly names: string[] = ['']
  private readonly ids = new Map<string, number>([['', 0]])

  /** The id of a string, which gets one if it has none. */
  intern(name: string): number {
    let id = this.ids.get(name)
    if (id === undefined) {
      id = this.names.push(name) - 1
      this.ids.set(name, id)
    }
    return id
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
