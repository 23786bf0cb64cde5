import { getPlayers, refuse } from '@bitplay/core'
import { getTeam, setTeam, TEAM_ENEMY, TEAM_NEUTRAL, TEAM_PLAYER } from '@bitplay/teams'
import type { World } from 'bitecs'
import type { CheatResult } from './commands.ts'
import type { CheatsSettings } from './state.ts'
import { findChoice, listChoices, noSuch, said } from './words.ts'

const shorten = (team: string): string => team.replace(/^team\./i, '') || 'none'

/** The words for the game's teams, or if it names none, for those that are known. */
export function listTeams(world: World, settings: CheatsSettings): string[] {
  return findTeams(world, settings).map(shorten)
}

function findTeams(world: World, { teams }: CheatsSettings): string[] {
  const inUse = getPlayers(world).map((player) => getTeam(world, player))
  return [...new Set([...(teams ?? [TEAM_PLAYER, TEAM_ENEMY, TEAM_NEUTRAL, ...inUse]), ''])]
}

export function joinTeam(world: World, player: number, word: string, settings: CheatsSettings): CheatResult {
  const teams = findTeams(world, settings)
  const choices = teams.map(shorten)
  const choice = findChoice(choices, shorten(word))
  if (choice !== undefined) {
    const team = teams[choices.indexOf(choice)]
    return said(setTeam(world, player, team), `You are in ${team || 'no team'}.`)
  }
  const unknown = noSuch('team', word, choices)
  if (settings.teams) return refuse('cheats.usage', unknown)
  const team = `team.${shorten(word).toLowerCase()}`
  const message = `You are in ${team}, a new team. The others are: ${listChoices(choices)}.`
  return said(setTeam(world, player, team), message, { 'core.bad-argument': unknown })
}
