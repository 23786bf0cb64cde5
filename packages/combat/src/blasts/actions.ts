import { OK, refuse, type CoreReason, type Refusal, type Result } from '@bitplay/core'
import { exists, findFault, is, noEntity, NOT_AUTHORITY, toVec3, type Checks } from '@bitplay/core/internal'
import type { Position } from '@bitplay/rules'
import type { World } from 'bitecs'
import { detonate, type Blast } from './detonation.ts'
import { findTargets } from './search.ts'
import { traceSource } from '../credit/sources.ts'
import { combatState, type CombatState } from '../state.ts'

/** Damage over an area, for `applyBlast` and `queueBlast`. */
export interface BlastOptions {
  /** The centre. */
  position: Position
  /** How far it reaches, above 0. Distances are measured to a target's position: a character's feet. */
  radius: number
  /** Points at the centre, at least 0. */
  amount: number
  /** Up to this distance it deals the whole amount. At most `radius`. Default 0. */
  innerRadius?: number
  /** The share, from 0 to 1, that is left at `radius`; it falls to that in a straight line. Default 0. */
  edgeShare?: number
  /** Whether it also hits those that obstacles hide. Default false. */
  throughObstacles?: boolean
  /** What deals it, as for a hit. Default 0: nothing. */
  source?: number
  /** A tag such as `damage.explosion`. Default `''`. */
  type?: string
}

const CHECKS: Checks<BlastOptions> = {
  position: is.required(is.position),
  radius: is.required(is.positive),
  amount: is.required(is.nonNegative),
  innerRadius: is.nonNegative,
  edgeShare: is.between(0, 1),
  throughObstacles: is.boolean,
  source: is.number,
  type: is.tagOrEmpty,
}

/**
 * Hits everything alive, placed and in play within a radius, oldest first. The result lists those that it hurt.
 * It looks at everything alive: for many blasts in a large world, use `queueBlast`.
 */
export function applyBlast(world: World, options: BlastOptions): Result<{ targets: number[] }, CoreReason> {
  const combat = combatState(world)
  const refusal = refuseBlast(combat, options)
  if (refusal) return refusal
  const blast = prepareBlast(combat, options)
  const targets = combat.core.queue.batch(() => detonate(combat, blast, findTargets(combat, [blast])[0]))
  return { ok: true, targets }
}

/**
 * Keeps a blast for `damageSystem`, where those of a like size share one pass over the living. It hits whoever is in
 * reach then. The source's side and credit are taken now, so it may be removed at once.
 */
export function queueBlast(world: World, options: BlastOptions): Result<object, CoreReason> {
  const combat = combatState(world)
  const refusal = refuseBlast(combat, options)
  if (refusal) return refusal
  combat.blasts.push(prepareBlast(combat, options))
  combat.core.journal?.push(() => void combat.blasts.pop())
  return OK
}

function refuseBlast({ core }: CombatState, options: BlastOptions): Refusal<CoreReason> | undefined {
  if (!core.authority) return NOT_AUTHORITY
  const fault = findFault(options, CHECKS)
  if (fault !== undefined) return refuse('core.bad-argument', fault)
  const { radius, innerRadius = 0, source = 0 } = options
  if (innerRadius > radius)
    return refuse('core.bad-argument', `innerRadius must be at most radius (${radius}), got ${innerRadius}`)
  return source === 0 || exists(core, source) ? undefined : noEntity(source)
}

function prepareBlast(combat: CombatState, options: BlastOptions): Blast {
  const { core, hit } = combat
  const { radius, amount, innerRadius = 0, edgeShare = 0, throughObstacles = false, source = 0, type = '' } = options
  traceSource(combat, source, hit)
  return {
    centre: toVec3(options.position),
    radius,
    amount,
    innerRadius,
    edgeShare,
    throughObstacles,
    type: core.tags.intern(type),
    source,
    sourceEpoch: core.epochs[source],
    attacker: hit.attacker,
    attackerEpoch: core.epochs[hit.attacker],
    team: hit.team,
    playerId: hit.playerId,
  }
}
