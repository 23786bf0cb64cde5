import {
  getPosition,
  getSerial,
  getStableId,
  getYaw,
  refuse,
  type Refusal,
  type Result,
  type Vec3,
} from '@bitplay/core'
import { getSeed, isInstalled, show } from '@bitplay/core/plugin'
import { chooseRespawnPoint, type RespawnRule } from '@bitplay/rules'
import { openCrowd, type Crowd } from '@bitplay/spawning'
import { getTeam, hasSquads } from '@bitplay/teams'
import { readStatus } from '../lifecycle/status.ts'
import { ownPlayerId } from '../player-id.ts'
import type { RespawnWorld } from '../state.ts'
import type { RespawnChooserContext } from './custom-rules.ts'
import { finderOf, type PointFinder } from './point-finder.ts'
import { getRespawnPoints, type RespawnPointInfo } from './respawn-points.ts'

/** Where a respawn puts a character. */
export interface RespawnDestination {
  /** The id of the point, or `''` at a start. */
  readonly point: string
  /** The start, or 0 at a point. */
  readonly start: number
  /** Where the feet go. */
  readonly position: Readonly<Vec3>
  /** Radians about the up axis. */
  readonly yaw: number
  /** Whether it is a start that somebody or something stands on, because all were. */
  readonly blocked: boolean
}

/** Why no place can be found. */
export type DestinationReason = 'respawn.no-place' | 'core.unknown-type' | 'core.bad-answer'

/** So few points are described sooner than searched. */
const FEW_POINTS = 16

/** What those who come back together share. Each part is made at first use, and none outlives the call. */
export class RespawnGroup {
  private described: readonly RespawnPointInfo[] | undefined
  private opened: Crowd | undefined
  private isCaughtUp = false

  constructor(private readonly state: RespawnWorld) {}

  get points(): readonly RespawnPointInfo[] {
    return (this.described ??= getRespawnPoints(this.state.world))
  }

  get finder(): PointFinder {
    const finder = finderOf(this.state)
    if (!this.isCaughtUp) finder.catchUp()
    this.isCaughtUp = true
    return finder
  }

  /** `undefined` in a world without spawning. */
  get crowd(): Crowd | undefined {
    return (this.opened ??= isInstalled(this.state.world, 'spawning') ? openCrowd(this.state.world) : undefined)
  }

  /** Makes one arrival count for the next. A crowd that is opened later finds the character by itself. */
  notePlaced(character: number, start: number): void {
    this.opened?.notePlaced(character, start)
  }
}

/** The point that was named, and has passed the choice check; or else the rule's point; or else the best start. */
export function findDestination(
  state: RespawnWorld,
  group: RespawnGroup,
  player: number,
  named: RespawnPointInfo | undefined,
): Result<RespawnDestination, DestinationReason> {
  const point = named ?? askRule(state, group, player)
  if (!point) return findStart(state, group, player)
  if ('ok' in point) return point
  return { ok: true, point: point.id, start: 0, position: [...point.position], yaw: point.yaw, blocked: false }
}

function describePlayer(state: RespawnWorld, player: number): RespawnChooserContext {
  const { world } = state
  const { deathPlace, lastPoint, deaths } = readStatus(state, player)
  const team = getTeam(world, player)
  const playerId = ownPlayerId(world, player)
  const seed = `${getSeed(world)} ${playerId || getStableId(world, player) || getSerial(world, player)}`
  return { player, playerId, team, squads: hasSquads(world), deathPlace, lastPoint, deaths, seed }
}

function askRule(
  state: RespawnWorld,
  group: RespawnGroup,
  player: number,
): RespawnPointInfo | Refusal<DestinationReason> | undefined {
  if (state.points.size === 0) return undefined
  const context = describePlayer(state, player)
  const { RespawnState, settings } = state.installed
  let refusal: Refusal<DestinationReason> | undefined
  const own = RespawnState.rule[player] ?? settings.rule
  const found = state.points.size > FEW_POINTS ? group.finder.choose(own, context) : undefined
  if (found) return found
  const point = chooseRespawnPoint(group.points, own, context, (candidates, rule) => {
    const answer = askChooser(state, group, candidates, context, rule)
    if (!('ok' in answer)) return answer
    refusal = answer
    return undefined
  })
  return refusal ?? point
}

/** Decides for the rule types that need the world. */
function askChooser(
  { choosers }: RespawnWorld,
  group: RespawnGroup,
  candidates: readonly RespawnPointInfo[],
  context: RespawnChooserContext,
  rule: RespawnRule,
): RespawnPointInfo | Refusal<DestinationReason> {
  if (rule.type === 'safest') {
    const { crowd } = group
    if (!crowd) return refuse('core.unknown-type', 'The respawn rule "safest" needs installSpawning(world).')
    const positions = candidates.map(({ position }) => position)
    return candidates[crowd.chooseSafest(context.player, positions)]
  }
  const choose = choosers.get(rule.type)
  if (!choose) return refuse('core.unknown-type', `No respawn rule of type ${show(rule.type)} is defined here.`)
  // A copy, so that the callback may sort it.
  const answer = choose([...candidates], context, rule)
  return (
    candidates.find(({ id }) => id === answer?.id) ??
    refuse('core.bad-answer', `The respawn rule ${show(rule.type)} must return one of its points, got ${show(answer)}.`)
  )
}

function findStart(
  { world, installed }: RespawnWorld,
  group: RespawnGroup,
  controller: number,
): Result<RespawnDestination, DestinationReason> {
  const choice = installed.settings.useStarts ? group.crowd?.chooseStart(controller) : undefined
  if (choice?.ok === false && choice.reason === 'core.bad-answer') return refuse(choice.reason, choice.message)
  const position = choice?.ok ? getPosition(world, choice.start) : undefined
  if (!choice?.ok || !position) return refuse('respawn.no-place', 'There is no place to come back at.')
  const { start, blocked } = choice
  return { ok: true, point: '', start, position, yaw: getYaw(world, start), blocked }
}
