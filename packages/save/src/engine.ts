// What `testing` needs beyond the published entry. Private: it may change with any release.

export { whileSaving } from './capture/capture.ts'
export { findGoing, listSavedEntities, savedStores } from './capture/entities.ts'
export { diffWithSave } from './diff.ts'
export { crc32 } from './format/crc32.ts'
