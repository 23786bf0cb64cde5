import * as play from '@bitplay/gameplay'
import * as match from '@bitplay/match'
import { MATCH_TEAMS } from '../match.ts'
import type { Action, Move } from '../move.ts'

const anyFlag = (m: Move) => m.having(match.matchOf(m.world).Flag)

/** Sends a player of the other side to a flag, and lets it be noticed. */
function fetchFlag(m: Move): number | undefined {
  const flag = anyFlag(m)
  const isEnemy = (who: number) => !['', match.getFlagState(m.world, flag)?.team].includes(match.getSide(m.world, who))
  const who = m.pick(play.getPlayers(m.world).filter((one) => play.isInPlay(m.world, one) && isEnemy(one)))
  if (who === undefined) return undefined
  m.walkUp(who, flag)
  match.addScore(m.world, who, 0.5)
  return who
}

export const MATCH_ACTIONS: Record<string, Action> = {
  addScore: (m) => match.addScore(m.world, m.pick([m.player(), m.pick(MATCH_TEAMS)]), m.count(2)),
  endRound: (m) => (m.chance(0.3) ? match.endRound(m.world, m.pick([undefined, '', m.team()])) : undefined),
  startMatch(m) {
    if (m.chance(0.2)) match.endRound(m.world)
    return match.checkStartMatch(m.world).ok ? match.startMatch(m.world) : undefined
  },
  contend(m) {
    m.walkUp(m.player(), m.chance(0.6) ? m.having(match.matchOf(m.world).CapturePoint) : anyFlag(m))
    return play.OK
  },
  dropFlag: (m, who = fetchFlag(m)) => (who === undefined ? undefined : match.dropFlag(m.world, who)),
  returnFlag: (m) => (fetchFlag(m) === undefined ? undefined : match.returnFlag(m.world, anyFlag(m))),
}
