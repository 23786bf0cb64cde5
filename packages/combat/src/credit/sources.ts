import { attach, OK, type CoreReason, type Result, type Values } from '@bitplay/core'
import { characterOf, controlledBy, exists, noEntity, NOT_AUTHORITY, ownerOf, playerOf } from '@bitplay/core/internal'
import { getTeamId } from '@bitplay/teams'
import type { World } from 'bitecs'
import type { CREDIT } from '../components.ts'
import type { Died } from '../events.ts'
import type { Hit } from '../damage/hit.ts'
import { bodyOf } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'

/**
 * Makes damage from `shot` count as the shooter's, on the side that the shooter has now, whatever becomes of the
 * shooter. Call it again when you reuse a pooled shot.
 */
export function attributeTo(world: World, shot: number, shooter: number): Result<object, CoreReason> {
  const combat = combatState(world)
  const { core, hit } = combat
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, shot)) return noEntity(shot)
  if (!exists(core, shooter)) return noEntity(shooter)
  traceSource(combat, shooter, hit)
  attach(world, shot, combat.installed.Attribution, creditOf(combat, hit))
  return OK
}

/** Fills in the source of a hit, and who stands behind it. */
export function traceSource(combat: CombatState, source: number, hit: Hit): void {
  const { attackers } = combat
  hit.source = source
  if (!attackers.members.has(source)) return traceOrigin(combat, hit)
  hit.attacker = source
  hit.playerId = attackers.playerIdOf(source)
  hit.team = getTeamId(combat.core.world, source)
}

function traceOrigin(combat: CombatState, hit: Hit): void {
  if (hit.source === 0) {
    hit.attacker = hit.team = hit.playerId = 0
    return
  }
  const origin = originOf(combat, hit.source)
  if (isAttributed(combat, origin)) {
    const { Attribution } = combat.installed
    hit.attacker = Attribution.attacker[origin]
    hit.team = Attribution.team[origin]
    hit.playerId = Attribution.playerId[origin]
    return
  }
  hit.attacker = characterOf(combat.core, origin) || origin
  hit.playerId = playerTagOf(combat, hit.source)
  hit.team = getTeamId(combat.core.world, hit.source)
}

/** Who stands behind a hit, as the values to store. */
export function creditOf({ core }: CombatState, hit: Hit): Values<typeof CREDIT> {
  return { attacker: hit.attacker, team: core.tags.names[hit.team], playerId: core.tags.names[hit.playerId] }
}

/**
 * Whether the target brought a hit on itself. That includes a character whose health its controller holds, and a
 * player's shot from before the player got a new character.
 */
export function isSelfInflicted(combat: CombatState, { target, attacker, playerId }: Hit): boolean {
  if (combat.living.has(attacker)) return attacker === target
  if (bodyOf(combat, attacker) === target) return true
  const isPet = ownerOf(combat.core, attacker) !== 0
  return playerId !== 0 && !isPet && bodyOf(combat, characterOfPlayer(combat, playerId)) === target
}

/** The death that a hit causes. A hazard's or the victim's own hit leaves the credit to the latest attacker. */
export function describeDeath(combat: CombatState, hit: Hit): Values<typeof Died.fields> {
  const { names } = combat.core.tags
  const victimId = playerTagOf(combat, hit.target)
  const recent = combat.history.attackersWithin(hit.target, combat.installed.settings.assistWindow)
  const others = recent.filter((id) => id !== victimId)
  const isHazard = hit.playerId === 0 && !isFighter(combat, hit.attacker)
  const passesOn = others.length > 0 && (isHazard || isSelfInflicted(combat, hit))
  const killerId = passesOn ? others[0] : hit.playerId
  return {
    victim: hit.target,
    killer: passesOn ? characterOfPlayer(combat, killerId) : hit.attacker,
    source: hit.source,
    type: names[hit.type],
    victimPlayerId: names[victimId],
    killerPlayerId: names[killerId],
    assistPlayerIds: Object.freeze(others.filter((id) => id !== killerId).map((id) => names[id])),
  }
}

/** The first among `source` and its owners that is attributed or is a fighter, or else the last of them. */
function originOf(combat: CombatState, source: number): number {
  let at = source
  // `setOwner` refuses circles; the limit is for one made by writing the component directly.
  for (let steps = combat.core.epochs.length; steps > 0; steps--) {
    const owner = isAttributed(combat, at) || isFighter(combat, at) ? 0 : ownerOf(combat.core, at)
    if (owner === 0) break
    at = owner
  }
  return at
}

function isAttributed({ attributionStore: { has } }: CombatState, eid: number): boolean {
  return eid < has.length && has[eid] === 1
}

function isFighter({ core, store }: CombatState, eid: number): boolean {
  return core.players.characterStore.has[eid] === 1 || store.has[eid] === 1
}

/** The tag id of the id of the player behind an entity, or 0. */
function playerTagOf({ core }: CombatState, eid: number): number {
  const player = playerOf(core, eid)
  return player === 0 ? 0 : core.players.Player.id[player]
}

function characterOfPlayer({ core }: CombatState, playerId: number): number {
  const player = core.players.byPlayerId.find(core.tags.names[playerId])
  return controlledBy(core, player) || player
}
