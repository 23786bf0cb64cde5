import { isRefusal } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { CoreState } from '../core-state.ts'
import type { Store } from '../storage/store.ts'
import { coreState } from '../world.ts'

/** Announces that a row's number fields are about to be written directly. It costs two tests when nobody cares. */
export function touch(store: Store, row: number): void {
  if (store.core.tracking || store.editFollowers.list.length > 0) announce(store, row)
}

function announce(store: Store, row: number): void {
  store.announced?.add(row)
  for (const follower of store.editFollowers.list) {
    // As in `reindex`, a throw must not stop the writer halfway.
    try {
      follower(row)
    } catch (error) {
      store.core.queue.fail(error)
    }
  }
  remember(store, row)
}

/** Lets the running transaction, if any, put a row's present values back. */
export function remember(store: Store, row: number): void {
  if (!store.core.journal) return
  const { core } = store
  const owner = store.ownerOf(row)
  core.prediction.layer?.note(store, owner)
  const restore = snapshot(store, row)
  onRollbackFor(core, owner, () => {
    if (!core.prediction.isUndoing) store.open(row, restore())
    else if (isRowOf(store, row, owner)) store.open(row, withPresentLocals(store, row, restore()))
  })
}

/** A prediction lasts while the game runs on, which may meanwhile remove a row of its own. */
export function isRowOf(store: Store, row: number, owner: number): boolean {
  return store.has[row] === 1 && store.ownerOf(row) === owner
}

/** Or it may write to `local` fields. */
function withPresentLocals({ columns }: Store, row: number, stored: unknown[]): unknown[] {
  for (const column of columns) if (column.field.local) stored[column.place] = column.get(row)
  return stored
}

/** Copies a row. The function returned gives the copy, with 0 for each entity that has gone in the meantime. */
export function snapshot({ core, columns }: Store, row: number): () => unknown[] {
  const stored: unknown[] = []
  const epochs: number[] = []
  for (const column of columns) {
    const value = column.get(row)
    if (column.links) epochs[column.place] = core.epochs[value as number]
    stored.push(value)
  }
  if (epochs.length === 0) return () => stored
  return () => stored.map((value, i) => (columns[i].links && core.epochs[value as number] !== epochs[i] ? 0 : value))
}

/** Runs `undo` on a rollback, unless `eid` was removed before it: bitECS cannot bring an entity back. */
export function onRollbackFor(core: CoreState, eid: number, undo: () => void): void {
  const epoch = core.epochs[eid]
  core.journal?.push(() => {
    if (core.epochs[eid] === epoch) undo()
  })
}

/** Runs `change` where no transaction can take it back. */
export function unjournaled(core: CoreState, change: () => void): void {
  const { journal } = core
  setJournal(core, undefined)
  try {
    change()
  } finally {
    setJournal(core, journal)
  }
}

export function setJournal(core: CoreState, journal: (() => void)[] | undefined): void {
  core.journal = journal
  core.tracking = journal !== undefined || core.debug !== undefined
}

export function rollBack(core: CoreState, undos: (() => void)[]): void {
  setJournal(core, undefined)
  const { rollingBack } = core
  core.rollingBack = true
  for (const undo of undos.reverse()) core.queue.guard(undo)
  core.rollingBack = rollingBack
}

/** Runs `change`, and takes back all that it did if it throws or `keep` rejects its result. */
export function attempt<T>(core: CoreState, change: () => T, keep: (result: T) => boolean): T {
  return core.queue.batch(() => runJournaled(core, change, keep))
}

function runJournaled<T>(core: CoreState, change: () => T, keep: (result: T) => boolean): T {
  const outer = core.journal
  const journal = outer ?? []
  const start = journal.length
  const queued = core.queue.events.size
  let kept = false
  setJournal(core, journal)
  try {
    const result = change()
    if (result instanceof Promise) throw new Error('A transaction cannot wait: its function returned a promise')
    kept = keep(result)
    return result
  } finally {
    if (!kept) {
      rollBack(core, journal.splice(start))
      core.queue.events.truncate(queued)
    }
    setJournal(core, outer)
  }
}

/**
 * Keeps all that `change` did through bitplay, or nothing if it returns a refusal or throws. Its events wait for the
 * outermost commit. Transactions nest. A plain `removeEntity` cannot be taken back: use `destroy`.
 */
export function transact<T>(world: World, change: () => T): T {
  return attempt(coreState(world), change, (result) => !isRefusal(result))
}

/** Gives the result that `change` would have on the authority, and takes back all that it did. Works on a client. */
export function dryRun<T>(world: World, change: () => T): T {
  const core = coreState(world)
  const asAuthority = (): T => {
    const { authority } = core
    core.authority = true
    try {
      return change()
    } finally {
      core.authority = authority
    }
  }
  return attempt(core, asAuthority, () => false)
}

/** Runs `undo` if the running transaction is taken back, for state that you keep outside bitplay. Else does nothing. */
export function onRollback(world: World, undo: () => void): void {
  coreState(world).journal?.push(undo)
}
