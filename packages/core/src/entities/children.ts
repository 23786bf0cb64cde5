import type { CoreState } from '../core-state.ts'

const NONE: readonly number[] = []

/** The entities whose `parent` field names this one, in no useful order. */
export function childrenOf({ parents }: CoreState, eid: number): readonly number[] {
  let children = NONE
  for (const { links, store } of parents)
    if (links!.first(eid) >= 0) children = children.concat(links!.all(eid).map((row) => store.ownerOf(row)))
  return children
}

/** Has an entity's children and theirs removed, once it is itself. */
export function doomChildren(core: CoreState, eid: number): void {
  for (const child of childrenOf(core, eid)) {
    if (core.queue.doomed.has(child)) continue
    core.queue.doom(child)
    doomChildren(core, child)
  }
}

/** The entity that this one is in the end a part of, or itself. */
export function wholeOf(core: CoreState, eid: number): number {
  const column = core.parents.find((each) => each.store.hasRows(eid) && each.get(each.store.rowsOf(eid)[0]) !== 0)
  return column ? wholeOf(core, column.get(column.store.rowsOf(eid)[0]) as number) : eid
}
