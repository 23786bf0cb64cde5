import { getPlayerId, getTeam } from '@bitplay/gameplay'
import { getCarriedFlag, getFlagState, getMatch, matchOf } from '@bitplay/match'
import { query, type World } from 'bitecs'
import { shortName } from '../dom.ts'

/** What a player should do about the flags, which are mostly out of its sight. Empty if it has none to play for. */
export function wordGoal(world: World, player: number): string {
  const team = getTeam(world, player)
  const flags = Array.from(query(world, [matchOf(world).Flag]), (flag) => getFlagState(world, flag)!)
  const [own, prize] = [flags.find((flag) => flag.team === team), flags.find((flag) => flag.team !== team)]
  if (!own || !prize || getMatch(world).phase === 'over') return ''
  const nameOf = (carrier: number): string => shortName(getPlayerId(world, carrier))
  const carries = getCarriedFlag(world, player) !== 0
  if (own.status !== 'home') {
    const loss = own.carrier ? `${nameOf(own.carrier)} has your flag.` : 'Your flag is dropped. Touch it to return it.'
    return carries ? `${loss} You cannot score until it is home.` : loss
  }
  if (carries) return 'You have the enemy’s flag. Bring it to your own.'
  return prize.carrier ? `${nameOf(prize.carrier)} has the enemy’s flag.` : 'Take the enemy’s flag to your own.'
}
