import {
  attach,
  findPlayer,
  getCharacter,
  getOwner,
  getPlayer,
  OK,
  tagId,
  tagName,
  type CoreReason,
  type Result,
} from '@bitplay/core'
import { exists, is, isAuthority, noEntity, NOT_AUTHORITY, walkOwners, type Check } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { combatState, type CombatState } from '../state.ts'
import { NEEDS_TRACING } from './known-sources.ts'

/** Who stands behind a source, as it was at some moment. Store it in an `entity`, a `tag` and a `text` field. */
export interface Credit {
  /** The character or other thing that gets the credit. 0 for nobody, and for one that has been removed. */
  readonly attacker: number
  /** Its team then, or `''`. */
  readonly team: string
  /** The id of its player, or `''`. */
  readonly playerId: string
}

/** The check of a `credit` option. */
export const CREDIT_CHECK: Check = {
  expected: 'what getCredit returns: { attacker, team, playerId }',
  test: (value) =>
    is.object.test(value) &&
    is.nonNegative.test(value.attacker) &&
    is.tagOrEmpty.test(value.team) &&
    is.string.test(value.playerId),
}

/** The same, with the tag ids of its team and of its player's id. */
export interface CreditIds {
  attacker: number
  team: number
  playerId: number
}

/**
 * Makes damage from `shot` count as the shooter's, on the side that the shooter has now, whatever becomes of the
 * shooter. Call it again when you reuse a pooled shot.
 */
export function attributeTo(world: World, shot: number, shooter: number): Result<object, CoreReason> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, shot)) return noEntity(shot)
  if (!exists(world, shooter)) return noEntity(shooter)
  attach(world, shot, combat.installed.Attribution, creditValues(world, creditOf(combat, shooter)))
  return OK
}

/** Who stands behind a source now. Give it as the `credit` of a later hit or blast, whatever becomes of the source. */
export function getCredit(world: World, source: number): Credit {
  return creditValues(world, creditOf(combatState(world), source))
}

/** Puts checked credit in place of that which a source has now. */
export function overrideCredit(
  { world, core }: CombatState,
  { attacker, team, playerId }: Credit,
  out: CreditIds,
): void {
  const player = findPlayer(world, playerId)
  out.attacker = exists(world, attacker) ? attacker : 0
  out.team = tagId(world, team)
  // The player's own number for its id, since `tagId` would keep the text for the world's life.
  out.playerId = player === 0 ? tagId(world, playerId) : core.Player.id[player]
}

/** Finds who stands behind a source, which may be 0. It asks team hooks. False if the source does not exist. */
export function traceSource(combat: CombatState, source: number, out: CreditIds): boolean {
  const playerId = combat.knownSources.playerIdOf(source)
  if (playerId === NEEDS_TRACING) return traceOrigin(combat, source, out)
  if (playerId === 0 && !exists(combat.world, source)) return traceNothing(source, out)
  out.attacker = source
  out.playerId = playerId
  out.team = combat.teams.idOf(source)
  return true
}

/** `traceSource` into a new object. */
export function creditOf(combat: CombatState, source: number): CreditIds {
  const credit = { attacker: 0, team: 0, playerId: 0 }
  traceSource(combat, source, credit)
  return credit
}

function traceNothing(source: number, out: CreditIds): boolean {
  out.attacker = out.team = out.playerId = 0
  return source === 0
}

function traceOrigin(combat: CombatState, source: number, out: CreditIds): boolean {
  const { world, attribution } = combat
  if (!exists(world, source)) return traceNothing(source, out)
  const origin = isOrigin(combat, source) ? source : originOf(combat, source)
  if (attribution.has(origin)) {
    const { Attribution } = combat.installed
    out.attacker = Attribution.attacker[origin]
    out.team = Attribution.team[origin]
    out.playerId = Attribution.playerId[origin]
  } else {
    out.attacker = getCharacter(world, origin) || origin
    out.playerId = playerIdOf(combat, source)
    out.team = combat.teams.idOf(source)
  }
  return true
}

/** Credit as the values to store. */
export function creditValues(world: World, { attacker, team, playerId }: CreditIds): Credit {
  return { attacker, team: tagName(world, team), playerId: tagName(world, playerId) }
}

/** Whether neither a player nor a fighter stands behind a hit, as with a fall or a cloud of gas. */
export function isHazard(combat: CombatState, { attacker, playerId }: CreditIds): boolean {
  return playerId === 0 && !isFighter(combat, attacker)
}

function isFighter({ character, health }: CombatState, eid: number): boolean {
  return character.has(eid) || health.has(eid)
}

/** Whether the credit stops at an entity: it is attributed, or is a fighter, or has no owner. */
function isOrigin(combat: CombatState, eid: number): boolean {
  return combat.attribution.has(eid) || isFighter(combat, eid) || getOwner(combat.world, eid) === 0
}

/** Apart from `traceOrigin`, which would otherwise allocate for the closure on every call. */
function originOf(combat: CombatState, source: number): number {
  return walkOwners(combat.world, source, (at) => (isOrigin(combat, at) ? at : 0)) || source
}

/** The tag id of the id of the player behind an entity, or 0. */
function playerIdOf({ world, core }: CombatState, eid: number): number {
  const player = getPlayer(world, eid)
  return player === 0 ? 0 : core.Player.id[player]
}
