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

/** The entity that this one is in the end a part of, or itself. A circle of parts ends the walk. */
export function wholeOf(core: CoreState, eid: number): number {
  if (parentOf(core, eid) === 0) return eid
  const chain: number[] = []
  for (let at = eid; at !== 0 && !chain.includes(at); at = parentOf(core, at)) chain.push(at)
  return chain[chain.length - 1]
}

function parentOf({ parents }: CoreState, eid: number): number {
  for (const column of parents) {
    const parent = column.store.hasRows(eid) ? (column.get(column.store.rowsOf(eid)[0]) as number) : 0
    if (parent !== 0) return parent
  }
  return 0
}
