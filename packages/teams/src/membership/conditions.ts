import { defineCondition, refuse, type Part } from '@bitplay/core'
import { checkValue, is, refuseValue } from '@bitplay/core/plugin'
import { matchesTag } from '@bitplay/rules'
import type { World } from 'bitecs'
import { getTeam } from './queries.ts'

/** A condition: `who` is in this team, or in one below it. */
export function inTeam(team: string): Part {
  checkValue('inTeam', 'the team', team, is.tag)
  return { type: 'inTeam', team }
}

export function defineInTeam(world: World): void {
  defineCondition<{ team: string }>(world, 'inTeam', (who, { team }) => {
    const refusal = refuseValue('inTeam.team', team, is.tag)
    if (refusal) return refusal
    return matchesTag(getTeam(world, who), team) || refuse('teams.wrong-team', `Only for ${team}.`)
  })
}
