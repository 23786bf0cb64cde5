import type { Store } from '../storage/store.ts'

/** Finds the entity whose component holds a given name. It follows the component through removals and rollbacks. */
export class NameIndex {
  private readonly entities = new Map<string, number>()
  private readonly names = new Map<number, string>()
  /** Those whose name another entity has taken as well, as happens in the middle of a load. */
  private readonly displaced = new Set<number>()

  constructor(store: Store, nameOf: (eid: number) => string) {
    const refresh = (eid: number): void => this.set(eid, store.has[eid] === 1 ? nameOf(eid) : '')
    store.has.forEach((inUse, eid) => inUse === 1 && refresh(eid))
    store.followers.add(refresh)
  }

  /** The entity, or 0. */
  find(name: string): number {
    return this.entities.get(name) ?? 0
  }

  private set(eid: number, name: string): void {
    const old = this.names.get(eid)
    if (old === name) return
    this.names.delete(eid)
    if (old !== undefined && !this.displaced.delete(eid)) this.release(old)
    if (name === '') return
    const holder = this.entities.get(name)
    if (holder !== undefined) this.displaced.add(holder)
    this.names.set(eid, name)
    this.entities.set(name, eid)
  }

  private release(name: string): void {
    this.entities.delete(name)
    for (const eid of this.displaced) {
      if (this.names.get(eid) !== name) continue
      this.displaced.delete(eid)
      this.entities.set(name, eid)
      return
    }
  }
}
