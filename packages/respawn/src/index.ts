export type { RespawnRule, RespawnStatus } from '@bitplay/rules'
export { checkTakeAll, takeAll, type TakeAllReason } from './bags/actions.ts'
export { BagBecamePublic, BagDropFailed, BagDropped, BagExpired } from './bags/events.ts'
export {
  addDeathDrop,
  deathBagsOf,
  installDeathBags,
  type DeathBags,
  type DeathBagSettings,
  type DeathDropOptions,
} from './bags/install.ts'
export { getDeathBags, type DeathBagInfo } from './bags/queries.ts'
export type { Respawn } from './components.ts'
export { Downed, HelpedUp } from './downed/components.ts'
export { downedSystem } from './downed/falling.ts'
export { checkHelpUp, getBleedOut, helpUp, isDowned, type HelpUpReason } from './downed/helping.ts'
export { downedOf, installDowned, type DownedFeature, type DownedSettings } from './downed/install.ts'
export { OutOfLives, Respawned, RespawnFailed, RespawnStateChanged } from './events.ts'
export { addRespawn, installRespawn, respawnOf, type RespawnOptions } from './install.ts'
export {
  checkRespawn,
  respawn,
  type RespawnChoice,
  type RespawnOutcome,
  type RespawnReason,
} from './lifecycle/actions.ts'
export { grantLives, reportDeath, setLives, type LivesReason } from './lifecycle/lives.ts'
export { endSpawnProtection, getSpawnProtection } from './lifecycle/protection.ts'
export {
  getLives,
  getRespawnState,
  getRespawnWait,
  getSelectableRespawnPoints,
  isAwaitingRespawn,
} from './lifecycle/queries.ts'
export { requestRespawn } from './lifecycle/requests.ts'
export { queueRespawn, respawnSystem } from './lifecycle/respawn-system.ts'
export { addRespawnVeto, type RespawnVeto } from './lifecycle/vetoes.ts'
export { defineRespawnRule, type RespawnChooser, type RespawnChooserContext } from './points/custom-rules.ts'
export type { RespawnDestination } from './points/destination.ts'
export {
  addRespawnPoint,
  getRespawnPoints,
  RESPAWN_BASE,
  RESPAWN_BED,
  RESPAWN_CHECKPOINT,
  setRespawnPoint,
  type RespawnPointChanges,
  type RespawnPointInfo,
  type RespawnPointOptions,
} from './points/respawn-points.ts'
export type { RespawnSettings } from './settings.ts'
