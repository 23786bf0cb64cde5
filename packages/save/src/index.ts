export { diffWorlds, type WorldDifference } from './diff.ts'
export { exportPlayer } from './exports/export-player.ts'
export {
  checkImportPlayer,
  importPlayer,
  type ImportOptions,
  type ImportOutcome,
  type ImportPreview,
  type ImportReason,
} from './exports/import-player.ts'
export { hashWorld } from './hash.ts'
export type { LoadReason } from './faults.ts'
export { checkLoadWorld, loadWorld, type LoadOutcome, type LoadPreview } from './load/load-world.ts'
export type { Adaptation, UnknownPart } from './load/report.ts'
export { saveWorld, type SaveOptions } from './save-world.ts'
