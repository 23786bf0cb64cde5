// The first release had a gun, grenades and a score of its own.

import { getCharacter, getPlayers, readResource, writeResource } from '@bitplay/gameplay'
import { addScore } from '@bitplay/match'
import { getWeaponState } from '@bitplay/weapons'
import type { Arena } from '../game/arena.ts'
import { BLUE, RED } from '../game/modes.ts'
import { issueRifle } from '../game/weapons.ts'

/** Its components that nothing reads any more. */
export const RETIRED = ['arena.grenade', 'arena.pilot']

/** After a load of its save, hands the scores to the match, and rifles to the fighters. It changes no later save. */
export function catchUp({ world, Statistics }: Arena): void {
  const { redScore, blueScore } = readResource(world, Statistics)
  if (redScore > 0) addScore(world, RED, redScore)
  if (blueScore > 0) addScore(world, BLUE, blueScore)
  writeResource(world, Statistics, { redScore: 0, blueScore: 0 })
  for (const player of getPlayers(world))
    if (!getWeaponState(world, player)) issueRifle(world, getCharacter(world, player))
}
