import { addObstacles, coreOf } from '@bitplay/core'
import { checkOptions, checkValue, is } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { withMethod } from '../checks.ts'
import { canMove, type RapierCollider, type RapierModule, type RapierWorld } from './engine.ts'
import { RapierObstacles } from './obstacles.ts'
import { findRapier, rapierPlugin, type RapierState } from './state.ts'

/** The options of `installRapier`. Lengths are in the world's units. */
export interface RapierOptions<Collider extends RapierCollider = RapierCollider> {
  /**
   * Whether a collider is an obstacle. Say no for characters. Sensors never are, and doors always. It runs inside
   * Rapier's queries, so it must change nothing. Any falsy answer is a no, and what it throws reaches the caller.
   * Default: those on a fixed body or on none.
   */
  filter?: (collider: Collider) => boolean
  /** The headroom that a character needs to stand. Default 1.8 m. */
  height?: number
  /** What is lower than this above a character's feet is ground, not wall. Default 0.3 m. */
  stepHeight?: number
}

const SKIN_METRES = 0.01

/** Makes a Rapier 3D world, which has the same axes and units, a source of sight, rays, room to stand and ground. */
export function installRapier<Collider extends RapierCollider>(
  world: World,
  rapier: RapierModule,
  physics: RapierWorld<Collider>,
  options: RapierOptions<Collider> = {},
): void {
  checkValue('installRapier', 'rapier', rapier, withMethod('Cone', 'the module of Rapier 3D'))
  checkValue('installRapier', 'physics', physics, withMethod('castRay', 'a Rapier World'))
  checkOptions('installRapier', options, { filter: is.function, height: is.positive, stepHeight: is.nonNegative })
  if (findRapier(world)) throw new Error('installRapier: this world has its Rapier world already')
  const state = rapierPlugin.install(world, undefined, () => {
    const { settings } = coreOf(world)
    const metre = settings.unitsPerMetre
    const { filter = (collider) => !canMove(collider), height = 1.8 * metre, stepHeight = 0.3 * metre } = options
    return {
      world,
      settings,
      rapier,
      physics,
      filter: filter as RapierState['filter'],
      height,
      stepHeight,
      skin: SKIN_METRES * metre,
      byDoor: new Map(),
      byHandle: new Map(),
      active: new Set(),
      followsDoors: false,
    }
  })
  addObstacles(world, new RapierObstacles(state))
}
