// What `save` and `net` need beyond the published entries. Private: it may change with any release.

export { frozenCopy } from '../checks/json.ts'
export { findValuesFault } from '../storage/values.ts'
export { COMPONENTS } from './save-state.ts'
export { engineOf, type Engine } from './engine.ts'
export type { Replacement } from './replacement.ts'
export type { ReplicatedEvent, Uplink } from './replication.ts'
export type { SetUpNotes } from './set-up.ts'
export type { StoredColumn, StoredTable } from './tables.ts'
export type { Timeline } from './timeline.ts'
