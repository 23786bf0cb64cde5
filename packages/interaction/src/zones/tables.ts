import { createComponent, createPool, type Pool, type Vec3 } from '@bitplay/core'
import { createSpatialIndex, handleOf, type Members, type PoolHandle, type SpatialIndex } from '@bitplay/core/plugin'
import { zoneReach } from '@bitplay/rules'
import type { World } from 'bitecs'
import { OCCUPANT, ZONE, type ZoneComponent } from '../components.ts'

/** A world's zones, and who is in them. */
export interface Zones {
  readonly Zone: ZoneComponent
  readonly index: SpatialIndex
  readonly Occupants: Pool<typeof OCCUPANT>
  readonly occupants: PoolHandle<typeof OCCUPANT>
  /** The rows of `Occupants` that are in use. */
  readonly rows: Members
}

export function createZones(world: World): Zones {
  const Zone: ZoneComponent = createComponent(world, 'interaction.zone', ZONE, {
    replicate: 'all',
    reindex: (zone) => {
      Zone.reach[zone] = zoneReach({ radius: Zone.radius[zone], size: sizeOf(Zone, zone) })
    },
  })
  // Not `partOf` the zone: the rows must outlast a `detach`, so that each gets its `ZoneLeft`.
  const Occupants = createPool(world, 'interaction.occupants', OCCUPANT, { replicate: 'all', copy: false })
  const occupants = handleOf(world, Occupants)
  const index = createSpatialIndex(world, Zone, { radius: 'reach' })
  return { Zone, index, Occupants, occupants, rows: occupants.members() }
}

export function sizeOf(Zone: ZoneComponent, zone: number): Vec3 {
  return [Zone.sizeX[zone], Zone.sizeY[zone], Zone.sizeZ[zone]]
}
