import { countItems, getCharacter, getLocalPlayer, getPlayerId, getTeam, has, isAlive } from '@bitplay/gameplay'
import type { Arena } from '../../game/arena.ts'
import { isHungry, isStarving, STARVED_STRENGTH } from '../../game/hunger.ts'
import { GRENADE } from '../../game/items.ts'
import { byId, setText, shortName } from '../dom.ts'
import { wordGoal } from './goal.ts'

const HUNGRY = 'You are hungry. Find a ration.'
const STARVING = `You are starving, and deal ${100 * STARVED_STRENGTH}% damage. Find a ration.`

/** Shows what the status bar does not know of: who the player is, its goal, its food and its grenades. */
export function drawVitals({ world, Hunger }: Arena): void {
  const player = getLocalPlayer(world)
  const character = getCharacter(world, player)
  const side = getTeam(world, player).replace('team.', '')
  const eats = has(world, character, Hunger) && isAlive(world, character)
  const warning = !eats || !isHungry(Hunger, character) ? '' : isStarving(Hunger, character) ? STARVING : HUNGRY
  setText(byId('name'), player === 0 ? '' : `${shortName(getPlayerId(world, player))}, team ${side}`)
  setText(byId('grenades'), `${countItems(world, player, GRENADE)}`)
  setText(byId('goal'), wordGoal(world, player))
  setText(byId('hunger'), warning)
  byId('name').className = side
  byId<HTMLProgressElement>('food').value = eats ? Hunger.food[character] : 0
}
