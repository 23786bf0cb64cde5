import alea from 'seedrandom/lib/alea.js'
import { OK, refuse, type Result } from './results.ts'
import { distanceBetween, type Vec3 } from './space.ts'
import { hasAllTags } from './tags.ts'
import { areSameTeam, isWithinTeam } from './teams.ts'
import { roundTime } from './time.ts'

/** Where a player stands between death and life. Stamps are seconds on the world's clock, or `Infinity` for none. */
export interface RespawnStatus {
  /** Dead from a death until the respawn, also when the wait is over. */
  readonly phase: 'alive' | 'dead'
  /** When it died. */
  readonly diedAt: number
  /** When its wait ends. */
  readonly readyAt: number
  /** When it comes back by itself. */
  readonly autoAt: number
  /** Where it last died. `undefined` if it never has, or was nowhere. */
  readonly deathPlace: Readonly<Vec3> | undefined
  /** The id of the point of its last respawn. `''` for none, and for a start. */
  readonly lastPoint: string
  /** How often it has died. */
  readonly deaths: number
  /** How many more deaths put it out of the game. At least 1 for the living; `Infinity` without a limit. */
  readonly lives: number
}

/** How long the dead wait. */
export interface RespawnTiming {
  /** Seconds from a death until a respawn is allowed. Default 5. */
  readonly delay: number
  /** Whether the dead come back without asking. Default false. */
  readonly autoRespawn: boolean
  /** Seconds from a death until that happens, though never before `delay` has passed. Default 30. */
  readonly autoRespawnDelay: number
  /**
   * Seconds between waves, counted from the clock's 0. The dead come back with the first wave once `delay` has passed,
   * no sooner and whatever `autoRespawn` says. Default 0: no waves.
   */
  readonly waveInterval: number
}

/** A respawn point, as rules and death screens see it. */
export interface RespawnPlace {
  /** What a player asks for it by. Unique in the world. */
  readonly id: string
  /** What a death screen shows. */
  readonly name: string
  /** Where the character's feet go. */
  readonly position: Readonly<Vec3>
  /** Radians about the up axis. */
  readonly yaw: number
  /** The only team that it serves, or `''` for everybody. */
  readonly team: string
  /** What a rule's `requiredTags` are matched against. */
  readonly tags: readonly string[]
  /** Whether anyone can use it. */
  readonly enabled: boolean
  /** Whether a player can ask for it. A rule may pick it either way. */
  readonly selectable: boolean
}

/** How a point is picked when the player names none. Plain data. */
export interface RespawnRule {
  /** A built-in type, or one from `defineRespawnRule`. */
  readonly type: 'nearest' | 'random' | 'lastUsed' | 'safest' | (string & {})
  /** Limits the rule to the points with all these tags, as long as there is one. Default: none. */
  readonly requiredTags?: readonly string[]
  /** For `nearest`: passes over points closer than this to the death place, unless all are. Default 0. */
  readonly minDistance?: number
  /** For `lastUsed`: the rule to ask when that point cannot be used. Default: nearest. */
  readonly fallback?: RespawnRule
  /** A type of your own takes any options that are JSON. For a built-in type, set-up throws at one that is unknown. */
  readonly [option: string]: unknown
}

/** What a rule knows about the one who comes back. */
export interface RespawnContext extends Pick<RespawnStatus, 'deathPlace' | 'lastPoint' | 'deaths'> {
  /** `''` for an AI. */
  readonly playerId: string
  /** `''` for none. */
  readonly team: string
  /** Whether a team's points also serve its squads. Default false. */
  readonly squads?: boolean
  /** Differs by world and by player, and is the same for all of one player's deaths. Keep it from clients. */
  readonly seed: string
}

/** Why a respawn is not allowed. */
export type RespawnChoiceReason =
  | 'respawn.alive'
  | 'respawn.no-lives'
  | 'respawn.waiting'
  | 'respawn.unknown-point'
  | 'respawn.wrong-team'
  | 'respawn.point-disabled'
  | 'respawn.not-selectable'

/** The count stops here, so that it always fits 32 bits. */
const MOST_DEATHS = 0xffffffff

/** The state after a death. One that is dead already stays as it is. */
export function afterDeath(
  status: RespawnStatus,
  now: number,
  deathPlace: Readonly<Vec3> | undefined,
  timing: RespawnTiming,
): RespawnStatus {
  if (status.phase === 'dead') return status
  const { deaths, lives } = status
  return scheduleReturn(
    { ...status, phase: 'dead', diedAt: now, deathPlace, deaths: Math.min(deaths + 1, MOST_DEATHS), lives: lives - 1 },
    now,
    timing,
  )
}

/** Stamps when one who is dead may come back, and when it will. `now` is later than the death if a life came late. */
export function scheduleReturn(status: RespawnStatus, now: number, timing: RespawnTiming): RespawnStatus {
  const { diedAt, lives } = status
  const interval = roundTime(timing.waveInterval)
  let readyAt = lives > 0 ? Math.max(now, roundTime(diedAt + timing.delay)) : Infinity
  let autoAt = timing.autoRespawn ? Math.max(readyAt, roundTime(diedAt + timing.autoRespawnDelay)) : Infinity
  if (interval > 0) {
    // The quotient can be a hair off, so start from the nearest wave. One at the very moment of death has left.
    const wave = roundTime(Math.round(readyAt / interval) * interval)
    readyAt = autoAt = wave < readyAt || wave === diedAt ? roundTime(wave + interval) : wave
  }
  return { ...status, readyAt, autoAt }
}

/** The state after a return to life at the point with this id. One revived after its last life has one again. */
export function afterRespawn(status: RespawnStatus, lastPoint: string): RespawnStatus {
  const lives = status.lives || 1
  return { ...status, phase: 'alive', diedAt: Infinity, readyAt: Infinity, autoAt: Infinity, lastPoint, lives }
}

function serves(point: RespawnPlace, team: string, squads: boolean): boolean {
  return point.team === '' || isWithinTeam(team, point.team, squads)
}

/** The enabled points that serve everybody, or this team; with `squads`, also those of the team that it is a squad of. */
export function filterByTeam<Point extends RespawnPlace>(
  points: readonly Point[],
  team: string,
  squads = false,
): Point[] {
  return points.filter((point) => point.enabled && serves(point, team, squads))
}

/** Whether a player may come back now, at the point with the id `point` if it names one. */
export function checkRespawnChoice(
  status: RespawnStatus,
  now: number,
  team: string,
  points: readonly RespawnPlace[],
  { point: id, force }: { readonly point?: string; readonly force?: boolean } = {},
  squads = false,
): Result<object, RespawnChoiceReason> {
  if (status.phase === 'alive') return refuse('respawn.alive', 'You are alive.')
  if (status.lives === 0) return refuse('respawn.no-lives', 'You have no lives.')
  if (!force && now < status.readyAt) return refuse('respawn.waiting', 'Your wait is not over.')
  if (!id) return OK
  const point = points.find((other) => other.id === id)
  if (!point) return refuse('respawn.unknown-point', 'There is no such point.')
  if (!serves(point, team, squads)) return refuse('respawn.wrong-team', "That point is another team's.")
  if (!point.enabled) return refuse('respawn.point-disabled', 'That point is disabled.')
  return force || point.selectable ? OK : refuse('respawn.not-selectable', 'That point cannot be chosen.')
}

/** The point that a rule picks among those that the team can use. `other` decides for the types not built in here. */
export function chooseRespawnPoint<Point extends RespawnPlace>(
  points: readonly Point[],
  rule: RespawnRule,
  context: RespawnContext,
  other?: (candidates: readonly Point[], rule: RespawnRule) => Point | undefined,
): Point | undefined {
  const usable = filterByTeam(points, context.team, context.squads)
  if (usable.length === 0) return undefined
  const { type, requiredTags, minDistance = 0, fallback = { type: 'nearest' } } = rule
  const tagged = requiredTags ? usable.filter(({ tags }) => hasAllTags(tags, requiredTags)) : usable
  const candidates = tagged.length > 0 ? tagged : usable
  if (type === 'nearest') return nearest(candidates, context.deathPlace, minDistance)
  if (type === 'random') return candidates[Math.floor(alea(`${context.seed} ${context.deaths}`)() * candidates.length)]
  if (type !== 'lastUsed') return other?.(candidates, rule)
  const last = candidates.find(({ id }) => id === context.lastPoint)
  return last ?? chooseRespawnPoint(candidates, fallback, context, other)
}

/** Whether the pick of a `nearest` rule among all points within some distance is also its pick among all there are. */
export function meetsNearestRule(point: RespawnPlace, rule: RespawnRule, deathPlace: Readonly<Vec3>): boolean {
  const { requiredTags = [], minDistance = 0 } = rule
  return hasAllTags(point.tags, requiredTags) && distanceBetween(deathPlace, point.position) >= minDistance
}

/** The earliest of equals wins, and so does the first point when there is no place to measure from. */
function nearest<Point extends RespawnPlace>(
  points: readonly Point[],
  from: Readonly<Vec3> | undefined,
  minDistance: number,
): Point {
  if (!from) return points[0]
  let best: Point | undefined
  let least = Infinity
  for (const point of points) {
    const distance = distanceBetween(from, point.position)
    if (distance < minDistance || distance >= least) continue
    best = point
    least = distance
  }
  return best ?? (minDistance > 0 ? nearest(points, from, 0) : points[0])
}

/** Someone who owns a bag or reaches for one. */
export interface BagParty {
  /** Its player id, or `''`. */
  readonly id: string
  /** `''` for none. */
  readonly team: string
}

/** Whether `taker` may empty `owner`'s bag. */
export function mayAccessBag(owner: BagParty, taker: BagParty, teamCanAccess: boolean, squads = false): boolean {
  return (owner.id !== '' && owner.id === taker.id) || (teamCanAccess && areSameTeam(owner.team, taker.team, squads))
}

/** When a bag that drops now opens to everyone, and when it goes. A `lifetime` of 0 means never. */
export function scheduleBag(
  now: number,
  { publicAfter, lifetime }: { readonly publicAfter: number; readonly lifetime: number },
): { isPublic: boolean; publicAt: number; expiresAt: number } {
  const isPublic = publicAfter === 0
  return {
    isPublic,
    publicAt: isPublic ? Infinity : now + publicAfter,
    expiresAt: lifetime === 0 ? Infinity : now + lifetime,
  }
}
