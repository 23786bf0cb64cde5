import { attach, batch, type Position } from '@bitplay/core'
import { checkEntity, checkOptions, is, setTransform, type Check, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { interactionState } from '../state.ts'

/** The options of `addZone`. Give either `radius` or `size`. */
export interface ZoneOptions {
  /** Its middle. It gets a `Transform` here. */
  position: Position
  /** Makes it a ball, or in 2D a circle. */
  radius?: number
  /** Makes it a box, with these whole lengths along x, y and z. In 2D, leave out z. */
  size?: Position
  /** The radians by which a box is turned about the up axis. Default: the entity's yaw, or 0. */
  yaw?: number
}

const SIZE: Check = {
  expected: 'two or three finite lengths of 0 or more',
  test: (value) => is.position.test(value) && Array.from(value as Position).every((length) => length >= 0),
}

const CHECKS: Checks<ZoneOptions> = {
  position: is.required(is.position),
  radius: is.positive,
  size: SIZE,
  yaw: is.number,
}

/** Makes an entity a region that notices those with `addTrigger`, from the next step on. Returns `eid`. */
export function addZone(world: World, eid: number, options: ZoneOptions): number {
  const { Zone } = interactionState(world).zones
  checkEntity(world, 'addZone', eid)
  checkOptions('addZone', options, CHECKS)
  const { position, radius, size, yaw } = options
  if ((radius === undefined) === (size === undefined))
    throw new Error(`addZone: expected either a radius or a size, got ${size ? 'both' : 'neither'}`)
  return batch(world, () => {
    setTransform(world, eid, position, yaw)
    return attach(world, eid, Zone, {
      radius: radius ?? 0,
      sizeX: size?.[0] ?? 0,
      sizeY: size?.[1] ?? 0,
      sizeZ: size?.[2] ?? 0,
    })
  })
}
