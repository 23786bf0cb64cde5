import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import { coreState } from '../world.ts'

/** A world's interned strings. Id 0 is `''`. The ids depend on the order of first use, so they never leave the world. */
export class TagTable {
  readonly names: string[] = ['']
  private readonly ids = new Map<string, number>([['', 0]])

  /** The ids that only `text` columns have asked for. `undefined` in a world that keeps all. */
  readonly forgettable: Set<number> | undefined

  constructor(forgetsTexts: boolean) {
    this.forgettable = forgetsTexts ? new Set() : undefined
  }

  /** The id of a string, which gets one if it has none, and keeps it for the world's life. */
  intern(name: string): number {
    const id = this.ids.get(name) ?? this.add(name)
    this.forgettable?.delete(id)
    return id
  }

  /** `intern` for a `text` column. */
  internText(name: string): number {
    const known = this.ids.get(name)
    if (known !== undefined) return known
    this.forgettable?.add(this.names.length)
    return this.add(name)
  }

  /** The id is never used again, so one that was kept somewhere cannot come to mean another string. */
  forget(id: number): void {
    if (!this.forgettable?.delete(id)) return
    this.ids.delete(this.names[id])
    this.names[id] = ''
  }

  private add(name: string): number {
    this.ids.set(name, this.names.length)
    return this.names.push(name) - 1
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
