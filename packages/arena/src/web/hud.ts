import {
  Died,
  findPlayer,
  getCharacter,
  getEquipment,
  getHealth,
  getLocalPlayer,
  getPlayerId,
  getShield,
  getStacks,
  getTeam,
  has,
  on,
} from '@bitplay/gameplay'
import { getScore } from '@bitplay/match'
import type { Arena } from '../game/arena.ts'
import { verbOf } from '../game/kill-feed.ts'
import { BLUE, RED } from '../game/modes.ts'
import { byId, element, setText, shortName } from './dom.ts'

const FEED_LINES = 5
const FEED_MILLISECONDS = 8000

/** Starts the kill feed, and returns the function that brings the rest up to date. */
export function createHud({ world, Hunger }: Arena): () => void {
  const sideOf = (eid: number): string => getTeam(world, eid).replace('team.', '')
  const nameOf = (id: string): HTMLElement => element('b', shortName(id), sideOf(findPlayer(world, id)))
  on(world, Died, ({ killerPlayerId: killer, victimPlayerId: victim, type }) => {
    const line = element('li', '')
    if (killer === '' || killer === victim) line.append(nameOf(victim), ' died')
    else line.append(nameOf(killer), ` ${verbOf(type)} `, nameOf(victim))
    byId('feed').append(line)
    if (byId('feed').children.length > FEED_LINES) byId('feed').firstElementChild?.remove()
    setTimeout(() => line.remove(), FEED_MILLISECONDS)
  })

  return () => {
    const player = getLocalPlayer(world)
    const character = getCharacter(world, player)
    const [redScore, blueScore] = [getScore(world, RED), getScore(world, BLUE)]
    setText(byId('red-score'), `${redScore}`)
    setText(byId('blue-score'), `${blueScore}`)
    setText(byId('name'), player === 0 ? '' : `${shortName(getPlayerId(world, player))}, team ${sideOf(player)}`)
    byId('name').className = sideOf(player)
    byId<HTMLProgressElement>('health').value = getHealth(world, player)
    byId<HTMLProgressElement>('shield').value = getShield(world, player)
    byId<HTMLProgressElement>('food').value = has(world, character, Hunger) ? Hunger.food[character] : 0
    const items = [
      ...getStacks(world, player).map(({ item, count }) => `${item} ×${count}`),
      ...getEquipment(world, player).map(({ item }) => `${item} (worn)`),
    ]
    if (byId('items').textContent !== items.join(''))
      byId('items').replaceChildren(...items.map((item) => element('li', item)))
  }
}
