import {
  addSystem,
  attach,
  batch,
  coreOf,
  createComponent,
  createResource,
  deadline,
  emit,
  getPlayer,
  getPlayers,
  getTime,
  OK,
  registerRequest,
  replicateEvent,
  writeResource,
} from '@bitplay/core'
import {
  handleOf,
  Hooks,
  isInstalled,
  joinSaves,
  onPlayerAdded,
  onReplaced,
  rememberLevel,
  whenInstalled,
} from '@bitplay/core/plugin'
import { addRespawnVeto } from '@bitplay/respawn'
import type { World } from 'bitecs'
import { MatchChanged, SHARED_EVENTS } from './events.ts'
import { finishCourse, scorePoint } from './objectives/capture-points.ts'
import { DropFlag, dropFlag } from './objectives/flag-actions.ts'
import { sendHome } from './objectives/flags.ts'
import { matchSystem, startReviewing } from './review.ts'
import { getMatch } from './rounds/actions.ts'
import { addBuiltInConditions } from './rounds/conditions.ts'
import { enterPhase } from './rounds/phases.ts'
import { getSide } from './scores/sides.ts'
import type { MatchSettings } from './settings.ts'
import { matchPlugin, matchState, phaseOf, type Match, type MatchWorld } from './state.ts'
import { CAPTURE_POINT, FLAG, MATCH_STATE, PLAYER_SCORE, REFEREE, TEAM_SCORES } from './tables.ts'

/**
 * Adds rounds, scores and a winner, and `matchSystem` to the step. The clock of the match starts now. With `teams` it
 * needs `installTeams`; combat, spawning and respawn are used if they are there.
 */
export function installMatch(world: World, options?: Partial<MatchSettings>): Match {
  return matchPlugin.install(world, options, (settings) => createState(world, settings), connect).installed
}

/** What `installMatch` returned. */
export function matchOf(world: World): Match {
  return matchState(world).installed
}

function createState(world: World, settings: MatchSettings): MatchWorld {
  if (settings.teams.length > 0 && !isInstalled(world, 'teams'))
    throw new Error('installMatch: a match with teams needs installTeams(world) first')
  const sent = { replicate: 'all' } as const
  const unique = { ...sent, copy: false }
  const pointFields = { ...CAPTURE_POINT, turnsAt: deadline(finishCourse), scoresAt: deadline(scorePoint) }
  const flagFields = { ...FLAG, returnsAt: deadline((_, flag) => sendHome(matchState(world), flag)) }
  const installed: Match = Object.freeze({
    MatchState: createResource(world, 'match.state', MATCH_STATE, sent),
    TeamScores: createResource(world, 'match.team-scores', TEAM_SCORES, sent),
    PlayerScore: createComponent(world, 'match.player-score', PLAYER_SCORE, unique),
    CapturePoint: createComponent(world, 'match.capture-point', pointFields, sent),
    Flag: createComponent(world, 'match.flag', flagFields, unique),
    settings,
  })
  return {
    ...installed,
    world,
    installed,
    Referee: createResource(world, 'match.referee', REFEREE),
    playerScores: handleOf(world, installed.PlayerScore),
    points: handleOf(world, installed.CapturePoint).members(),
    flags: handleOf(world, installed.Flag).members(),
    conditions: new Hooks(),
  }
}

function connect(world: World, match: MatchWorld): void {
  rememberLevel(world)
  addBuiltInConditions(match)
  whenInstalled(world, 'respawn', () => addRespawnVeto(world, (who) => explainHold(match, who)))
  for (const event of SHARED_EVENTS) replicateEvent(world, event)
  registerRequest(world, DropFlag, (player) => {
    const result = dropFlag(world, player)
    return result.ok ? OK : result
  })
  onReplaced(world, match.MatchState, (_, [before]) => {
    const { phase, round } = getMatch(world)
    if (phase !== before.phase || round !== before.round) emit(world, MatchChanged, { phase, round })
  })
  addSystem(world, matchSystem)
  if (coreOf(world).settings.authority) batch(world, () => begin(match))
}

function begin(match: MatchWorld): void {
  const { world, settings } = match
  scoreAllPlayers(match)
  startReviewing(match)
  writeResource(world, match.Referee, { lookAt: getTime(world) })
  if (settings.warmUp > 0) enterPhase(match, 'warmUp', settings.warmUp, 0)
  else enterPhase(match, 'playing', settings.roundTime, 1)
}

function scoreAllPlayers({ world, PlayerScore, MatchState, Referee }: MatchWorld): void {
  const add = (eid: number): void => {
    if (getPlayer(world, eid) === eid) attach(world, eid, PlayerScore)
  }
  getPlayers(world).forEach(add)
  onPlayerAdded(world, add)
  joinSaves(world, {
    backfill: { component: PlayerScore, add },
    afterLoad({ saved, kept }) {
      // What a player earned in another world's match does not count in this one.
      if (saved.isExport) kept(PlayerScore).forEach(add)
      // A save from before the game had a match has moved the clock, and with it only the deadline.
      else if (kept(MatchState).length > 0) writeResource(world, MatchState, { endsAt: Referee.phaseAt[0] })
    },
  })
}

/** Why the dead must wait, if they must. It reads only what clients have too. */
function explainHold(match: MatchWorld, who: number): string | undefined {
  const phase = phaseOf(match)
  if (phase === 'over') return 'The match is over.'
  const isOut = match.settings.elimination && phase !== 'warmUp' && getSide(match.world, who) !== ''
  return isOut ? 'You are out until the next round.' : undefined
}
