import { attach, refuse, type Result } from '@bitplay/core'
import { checkEntity, checkOptions, is, sortBySerial } from '@bitplay/core/plugin'
import { checkReach } from '@bitplay/interaction'
import { matchesTag } from '@bitplay/rules'
import type { World } from 'bitecs'
import { economyState, type EconomyState } from '../state.ts'

/** The options of `addStation`. */
export interface StationOptions {
  /** Tags. `forge.master` also serves the recipes that ask for `forge`. */
  kinds: readonly string[]
}

/** Makes an entity a station. It serves itself and, if it is an interactable, whoever can reach that. Returns `eid`. */
export function addStation(world: World, eid: number, options: StationOptions): number {
  const { Station } = economyState(world).installed
  checkEntity(world, 'addStation', eid)
  checkOptions('addStation', options, { kinds: is.required(is.listOf(is.tag)) })
  return attach(world, eid, Station, options)
}

/** The oldest station of a kind that `who` can use now; 0 if no kind is asked for. */
export function findStation(state: EconomyState, who: number, kind: string): Result<{ station: number }> {
  const { world, installed, stations } = state
  if (kind === '') return { ok: true, station: 0 }
  const usable = Array.from(stations.items.slice(0, stations.size)).filter(
    (eid) =>
      installed.Station.kinds[eid].some((each) => matchesTag(each, kind)) &&
      (eid === who || checkReach(world, who, eid).ok),
  )
  if (usable.length === 0) return refuse('economy.no-station', `Needs a ${kind} within reach.`)
  return { ok: true, station: sortBySerial(world, usable)[0] }
}
