export type { StartScoring } from '@bitplay/rules'
export { checkSpawn, findBestStarts, spawn, type SpawnReason } from './actions.ts'
export { onSpawn, Spawned, SpawnExplained, SpawnFailed } from './events.ts'
export { installSpawning, spawningOf, type Spawning } from './install.ts'
export { openCrowd, type Crowd, type StartChoice } from './selection/crowd.ts'
export {
  explainSafest,
  explainSpawn,
  type SpawnExplanation,
  type StartExplanation,
  type StartVerdict,
} from './selection/explain.ts'
export type { StartPoints } from './selection/score-breakdown.ts'
export {
  addSpawnDanger,
  addSpawnTerm,
  addSpawnVeto,
  type SpawnDanger,
  type SpawnHookOptions,
  type SpawnTerm,
  type SpawnVeto,
} from './selection/terms.ts'
export type { SpawningOptions, SpawningSettings } from './settings.ts'
export { queueSpawn, spawnSystem } from './spawn-system.ts'
export { getSpawnTags, setSpawnTags } from './starts/spawn-tags.ts'
export { addStart, getStarts, setStart, type StartChanges, type StartOptions } from './starts/starts.ts'
