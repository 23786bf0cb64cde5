import { addObstacles, coreOf } from '@bitplay/core'
import { checkOptions, checkValue, is, Stance } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { withMethod } from '../checks.ts'
import {
  canMove,
  isFlatBuild,
  isOfOtherBuild,
  type RapierCollider,
  type RapierModule,
  type RapierWorld,
} from './engine.ts'
import { RapierObstacles } from './obstacles.ts'
import { FlatSpace, fullSpace, type Space } from './space.ts'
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
  /**
   * What a 2D Rapier world shows. From the `'top'`, its x and y are the ground: the game's x and y, or x and z where y is
   * up. From the `'side'`, they are the game's x and y, and y is up. Default `'top'` where z is up, and otherwise none.
   */
  view?: 'top' | 'side'
}

const CHECKS = { filter: is.function, ...Stance.checks, view: is.oneOf('top', 'side') }

/** Makes a Rapier world, 2D or 3D, which has the same axes and units, a source of sight, rays, room to stand and ground. */
export function installRapier<Collider extends RapierCollider>(
  world: World,
  rapier: RapierModule,
  physics: RapierWorld<Collider>,
  options: RapierOptions<Collider> = {},
): void {
  checkValue('installRapier', 'rapier', rapier, withMethod('Capsule', 'the module of Rapier'))
  checkValue('installRapier', 'physics', physics, withMethod('castRay', 'a Rapier World'))
  if (isOfOtherBuild(physics, rapier)) throw new Error('installRapier: of rapier and physics, one is 2D and one is 3D')
  checkOptions('installRapier', options, CHECKS)
  if (findRapier(world)) throw new Error('installRapier: this world has its Rapier world already')
  const { settings } = coreOf(world)
  const space = spaceOf(rapier, settings.up, options.view)
  const state = rapierPlugin.install(world, undefined, () => {
    const { filter = (collider) => !canMove(collider) } = options
    return {
      world,
      settings,
      rapier,
      physics,
      space,
      filter: filter as RapierState['filter'],
      stance: new Stance(settings.unitsPerMetre, options),
      byDoor: new Map(),
      byHandle: new Map(),
      active: new Set(),
      followsDoors: false,
    }
  })
  addObstacles(world, new RapierObstacles(state))
}

function spaceOf(rapier: RapierModule, up: 'y' | 'z', view: RapierOptions['view']): Space {
  if (!isFlatBuild(rapier)) {
    if (view) throw new Error('installRapier: view is for Rapier 2D, and this is Rapier 3D')
    return fullSpace(up)
  }
  if (up === 'y' && !view)
    throw new Error(
      "installRapier: with Rapier 2D and y up, give { view: 'side' } for a platformer, or { view: 'top' } for a game " +
        "on x and z. A game on x and y that is seen from the top gives core { up: 'z' }",
    )
  if (up === 'z' && view === 'side') throw new Error("installRapier: the view 'side' needs a world whose up is 'y'")
  return new FlatSpace(view ?? 'top', up)
}
