import { mustBe, show } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import type { Column } from './column.ts'
import { isPlain } from './fields.ts'
import type { Store } from './store.ts'

/**
 * Reports, once each, the values that changed without an announcement, those that their field does not allow, and the
 * findings that were noted since the last audit.
 */
export function auditState(core: CoreState, report: (message: string) => void): void {
  for (const store of core.stores) {
    for (let row = store.has.indexOf(1); row >= 0; row = store.has.indexOf(1, row + 1)) {
      for (const column of store.columns) {
        const fault = auditValue(column, row)
        if (fault !== undefined) note(store, row, fault)
      }
    }
    store.announced?.clear()
  }
  const findings = [...core.findings]
  core.findings.clear()
  for (const finding of findings) core.queue.guard(() => report(finding))
}

/** Notes a client's write to a row that the server sends it. The server never hears of it, so the two drift apart. */
export function noteClientWrite(store: Store, call: string, row: number): void {
  const { core, name, options } = store
  if (core.authority || (options.replicate ?? 'none') === 'none') return
  if (!core.replication.uplink?.isFromServer(store.ownerOf(row))) return
  note(store, row, `${call} changed the server's ${name} on this client alone; send a request, or use a local field`)
}

/** Keeps a finding for the next audit, once. Without debug mode it does nothing. */
export function noteFinding({ debug, findings }: CoreState, message: string): void {
  if (debug) findings.add(`bitplay debug, ${message}`)
}

function note({ core, kind }: Store, row: number, fault: string): void {
  const where = { component: `entity ${row}`, pool: `row ${row}`, resource: 'the world' }[kind]
  noteFinding(core, `${where}: ${fault}`)
}

function auditValue(column: Column, row: number): string | undefined {
  const { store, field, shadow, path } = column
  const stored = column.get(row)
  if (!shadow || Object.is(stored, shadow[row])) return undefined
  const change = `${path} went from ${show(shadow[row])} to ${show(stored)}`
  if (!isPlain(field) && !field.packed) {
    // The links and the heap still describe the old value, so that one is put back.
    column.set(row, shadow[row])
    return `${change} by a direct write, which was undone; a field of kind ${field.kind} needs write()`
  }
  shadow[row] = stored
  if (!store.announced?.has(row)) return `${change} without edit() or write()`
  const value = column.decode(stored)
  return field.check.test(value) ? undefined : mustBe(path, field.check.expected, value ?? stored)
}
