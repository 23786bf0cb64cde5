import type { CoreReason } from '@bitplay/core'

/** Why an action with a weapon was refused. */
export type WeaponReason =
  | CoreReason
  | 'core.out-of-play'
  | 'inventory.no-stack'
  | `weapons.${'empty' | 'full' | 'no-ammo' | 'no-place' | 'no-weapon' | 'not-reloading' | 'reloading' | 'too-soon'}`
