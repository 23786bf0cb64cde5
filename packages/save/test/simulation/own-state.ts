import * as play from '@bitplay/gameplay'
import type { World } from 'bitecs'
import type { Meddle } from './game.ts'

/** A request of the game's own. */
export const Eat = play.defineRequest('game.eat', { bites: play.u8(1, { max: 5 }) })

/** What a user would add: a component, a pool and a resource, with a system, deadlines, a cost and a request. */
export function declareOwnState(world: World, meddle: Meddle) {
  const fields = {
    food: play.f32(50, { min: 0, max: 100 }),
    mood: play.oneOf(['calm', 'cross']),
    rival: play.entity(),
    starvesAt: play.deadline((_, eid) => {
      play.applyDamage(world, eid, { amount: meddle('deadline', play.randomInt(world, 60)) })
    }),
  }
  const Hunger = play.createComponent(world, 'game.hunger', fields, {
    validate: () => meddle('validate', undefined),
    reindex: () => meddle('reindex', undefined),
  })
  const Quest = play.createPool(world, 'game.quest', {
    kind: play.tag(),
    giver: play.entity(),
    notes: play.data(),
    endsAt: play.deadline((_, row) => play.removeRow(world, row, Quest)),
  })
  const Weather = play.createResource(world, 'game.weather', { wind: play.f64(), struck: play.entity() })

  function changeFood(who: number, change: number): boolean {
    if (!play.has(world, who, Hunger) || Hunger.food[who] + change < 0) return false
    play.write(world, who, Hunger, { food: Math.min(100, Hunger.food[who] + change) })
    return true
  }

  play.addSystem(world, () => play.writeResource(world, Weather, { wind: play.random(world) }))
  play.defineCost<{ amount: number }>(world, 'food', (who, { amount }) => changeFood(who, -meddle('cost', amount)))
  play.defineCondition(world, 'awake', () => meddle('condition', true))
  play.defineReward(world, 'cheer', () => meddle('reward', true))
  play.defineRespawnRule(world, 'newest', (points) => meddle('respawn rule', points).at(-1))
  play.registerRequest(world, Eat, (player, { bites }) =>
    changeFood(play.getCharacter(world, player), 10 * meddle('request', bites))
      ? play.OK
      : play.refuse('game.no-mouth', 'No mouth.'),
  )
  return { Hunger, Quest, Weather }
}
