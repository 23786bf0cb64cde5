import { combatOf } from '@bitplay/combat'
import { castRay, coreOf, distanceBetween, getPlayerId, getTime, isVisible, tagName, type Vec3 } from '@bitplay/core'
import { whenInstalled } from '@bitplay/core/plugin'
import { addSpawnDanger } from '@bitplay/spawning'
import { teamHandleOf, type TeamHandle } from '@bitplay/teams'
import type { WeaponsState } from '../state.ts'
import { gravityOf, placeAfter } from './flight.ts'

/** How near the feet a shot counts as a hit, which takes in a standing character's head. */
const BODY_METRES = 2

/** Keeps spawns away from where a projectile is about to pass or go off. */
export function warnSpawning(state: WeaponsState): void {
  const { world, flying, settings } = state
  if (settings.dangerTime === 0) return
  const teams = teamHandleOf(world)
  const isEndangered = (feet: Readonly<Vec3>, who: number): boolean => {
    for (let i = 0; i < flying.size; i++)
      if (willReach(state, flying.items[i], feet) && canHurt(state, teams, flying.items[i], who)) return true
    return false
  }
  whenInstalled(world, 'spawning', () => addSpawnDanger(world, isEndangered, { name: 'projectile' }))
}

function willReach(state: WeaponsState, row: number, feet: Readonly<Vec3>): boolean {
  const { world, Projectile, definitions } = state
  const { radius = 0, blast } = definitions.get(Projectile.item[row])?.projectile ?? {}
  const reach = Math.max(blast?.radius ?? 0, radius + BODY_METRES * coreOf(world).settings.unitsPerMetre)
  const flown = getTime(world) - Projectile.startedAt[row]
  const placeAt = (seconds: number): Vec3 => placeAfter(state, row, seconds, gravityOf(state, row), [0, 0, 0])
  const nearest = placeAt(flown + timeToPass(state, row, placeAt(flown), feet))
  if (!(distanceBetween(nearest, feet) <= reach)) return false
  const hit = castRay(world, placeAt(flown), nearest, { ignore: Projectile.attacker[row] })
  // Whoever is in its way may step aside, but a wall stays.
  if (hit?.eid !== 0) return !blast || blast.throughObstacles === true || isVisible(world, nearest, feet)
  return !!blast && distanceBetween(hit.position, feet) <= blast.radius && isVisible(world, placeAt(flown), feet)
}

/** The seconds until it is nearest to a place as seen from above, within its lifetime and `dangerTime`. */
function timeToPass(
  { world, Projectile, settings, up }: WeaponsState,
  row: number,
  at: Vec3,
  feet: Readonly<Vec3>,
): number {
  const [across, along] = [Projectile.velocityX[row], (up === 1 ? Projectile.velocityZ : Projectile.velocityY)[row]]
  const seconds = ((feet[0] - at[0]) * across + (feet[3 - up] - at[3 - up]) * along) / (across * across + along * along)
  return seconds > 0 ? Math.min(seconds, settings.dangerTime, Projectile.endsAt[row] - getTime(world)) : 0
}

function canHurt({ world, Projectile }: WeaponsState, teams: TeamHandle, row: number, who: number): boolean {
  const playerId = tagName(world, Projectile.playerId[row])
  const isOwn = playerId !== '' && playerId === getPlayerId(world, who)
  const isFriend = teams.relation(Projectile.team[row], teams.idOf(who)) === 'friendly'
  return isOwn || !isFriend || combatOf(world).settings.friendlyFire > 0
}
