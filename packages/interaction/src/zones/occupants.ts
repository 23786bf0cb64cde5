import { emit, getController, getPlayer, getRows, getSerial, type Payload } from '@bitplay/core'
import { exists, isAuthority, onPlayChanged, onRemoving } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { ZoneEntered, ZoneLeft } from '../events.ts'
import { interactionState, type InteractionState } from '../state.ts'

/**
 * The triggers that have entered a zone and not left it, in the order in which they came, as a new array. Moves count
 * from the next step on. It is empty for what is no zone, and also answers on a client.
 */
export function getOccupants(world: World, zone: number): number[] {
  const { index, Occupants } = interactionState(world).zones
  if (!exists(world, zone) || !index.members.has(zone)) return []
  // A client reads 0 for an entity that it is not sent.
  return getRows(world, zone, Occupants)
    .map((row) => Occupants.who[row])
    .filter((who) => who !== 0)
}

export function enter({ world, zones }: InteractionState, zone: number, who: number): void {
  zones.occupants.add(zone, [who])
  emit(world, ZoneEntered, describe(world, zone, who))
}

/** Ends the stays in these rows of `Occupants`: the oldest zone first, and there in the order of entering. */
export function leave({ world, zones }: InteractionState, rows: number[]): void {
  const { occupants, Occupants } = zones
  const ageOf = (row: number): number => getSerial(world, occupants.ownerOf(row))
  for (const row of rows.toSorted((a, b) => ageOf(a) - ageOf(b) || (occupants.precedes(a, b) ? -1 : 1))) {
    emit(world, ZoneLeft, describe(world, occupants.ownerOf(row), Occupants.who[row]))
    occupants.remove(row)
  }
}

function describe(world: World, zone: number, who: number): Payload<typeof ZoneEntered> {
  return { zone, who, player: getPlayer(world, who), zoneId: zone, whoId: who }
}

/** A removal cannot wait for `zoneSystem`, since it takes the rows or their ids along. Nor a death, which a respawn would hide. */
export function addZoneReactions(state: InteractionState): void {
  const { world, zones } = state
  const visitors = zones.occupants.column('who')
  const hasWork = (): boolean => zones.rows.size > 0 && isAuthority(world)
  onRemoving(world, (eid) => {
    if (hasWork()) leave(state, [...new Set([...visitors.referrers(eid), ...getRows(world, eid, zones.Occupants)])])
  })
  onPlayChanged(world, (character, inPlay) => {
    if (inPlay || !hasWork()) return
    const controller = getController(world, character)
    const gone = controller === 0 || controller === character ? [character] : [character, controller]
    leave(
      state,
      gone.flatMap((who) => visitors.referrers(who)),
    )
  })
}
