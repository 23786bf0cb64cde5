import { batch, OK, onRollback, refuse, tagId, type CoreReason, type Refusal, type Result } from '@bitplay/core'
import { exists, is, isAuthority, noEntity, NOT_AUTHORITY, refuseOptions, type Checks } from '@bitplay/core/plugin'
import type { Position } from '@bitplay/rules'
import type { World } from 'bitecs'
import { CREDIT_CHECK, creditOf, overrideCredit, type Credit } from '../credit/sources.ts'
import { combatState, type CombatState } from '../state.ts'
import { detonateAll, type Blast } from './detonation.ts'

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
  /** From `getCredit`, in place of whoever stands behind `source` now. Default: none. */
  credit?: Credit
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
  credit: CREDIT_CHECK,
  type: is.tagOrEmpty,
}

/**
 * Hits everything alive, placed and in play within a radius, oldest first. The result lists those that it hurt.
 * Unless moves are announced it reads the position of everything alive: for many blasts, use `queueBlast`.
 */
export function applyBlast(world: World, options: BlastOptions): Result<{ targets: number[] }, CoreReason> {
  const combat = combatState(world)
  const refusal = refuseBlast(world, options)
  if (refusal || combat.view.isPredicting) return refusal ?? { ok: true, targets: [] }
  const blast = prepareBlast(combat, options)
  const [targets] = batch(world, () => detonateAll(combat, [blast]))
  return { ok: true, targets }
}

/**
 * Keeps a blast for `damageSystem`, where all share one pass over the living. It hits whoever is in
 * reach then. The source's side and credit are taken now, so it may be removed at once.
 */
export function queueBlast(world: World, options: BlastOptions): Result<object, CoreReason> {
  const combat = combatState(world)
  const refusal = refuseBlast(world, options)
  if (refusal || combat.view.isPredicting) return refusal ?? OK
  combat.blasts.push(prepareBlast(combat, options))
  onRollback(world, () => void combat.blasts.pop())
  return OK
}

function refuseBlast(world: World, options: BlastOptions): Refusal<CoreReason> | undefined {
  if (!isAuthority(world)) return NOT_AUTHORITY
  const refusal = refuseOptions(options, CHECKS)
  if (refusal) return refusal
  const { radius, innerRadius = 0, source = 0 } = options
  if (innerRadius > radius)
    return refuse('core.bad-argument', `innerRadius must be at most radius (${radius}), got ${innerRadius}`)
  return source === 0 || exists(world, source) ? undefined : noEntity(source)
}

function prepareBlast(combat: CombatState, options: BlastOptions): Blast {
  const { position, radius, amount, innerRadius = 0, edgeShare = 0, throughObstacles = false, source = 0 } = options
  const credit = creditOf(combat, source)
  if (options.credit) overrideCredit(combat, options.credit, credit)
  const { attacker, team, playerId } = credit
  return {
    centre: [position[0], position[1], position[2] ?? 0],
    radius,
    amount,
    innerRadius,
    edgeShare,
    throughObstacles,
    type: tagId(combat.world, options.type ?? ''),
    source,
    attacker,
    team,
    playerId,
    mark: combat.removals.mark(),
  }
}
