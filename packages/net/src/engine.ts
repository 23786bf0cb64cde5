// What `testing` needs beyond the published entry. Private: it may change with any release.

export { netState } from './state.ts'
