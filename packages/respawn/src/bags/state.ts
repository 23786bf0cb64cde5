import { notInstalled, type CoreState, type Store, type WorldWith } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import type { RespawnWorld } from '../state.ts'
import type { DeathBags } from './install.ts'

export const $deathBags = Symbol('bitplay.death-bags')

/** All that death bags keep for one world. */
export interface BagsState {
  readonly core: CoreState
  readonly installed: DeathBags
  readonly store: Store
  readonly respawn: RespawnWorld
}

export function bagsState(world: World): BagsState {
  return (world as WorldWith<typeof $deathBags, BagsState>)[$deathBags] ?? notInstalled('installDeathBags')
}
