export { defineWeapon, getWeaponDefinition, type WeaponDefinition } from './definitions/define.ts'
export type {
  FalloffOptions,
  HeatOptions,
  MeleeOptions,
  ProjectileBlastOptions,
  ProjectileOptions,
  WeaponOptions,
} from './definitions/options.ts'
export { Fired, ProjectileEnded, Reloaded } from './events.ts'
export { checkStartFiring, startFiring, stopFiring } from './firing/trigger.ts'
export { installWeapons, weaponsOf, type Weapons, type WeaponsSettings } from './install.ts'
export { getProjectiles, type ProjectileInfo } from './projectiles/flight.ts'
export { checkThrowItem, throwItem } from './projectiles/throw.ts'
export type { WeaponReason } from './reasons.ts'
export {
  requestAim,
  requestCancelReload,
  requestReload,
  requestStartFiring,
  requestStopFiring,
  requestThrowItem,
  requestWield,
} from './requests.ts'
export { getAim, getSpread, getWeaponState, type WeaponState } from './wielding/queries.ts'
export { cancelReload, checkCancelReload, checkReload, reload } from './wielding/reload.ts'
export { aim, checkAim, checkWield, wield } from './wielding/wield.ts'
