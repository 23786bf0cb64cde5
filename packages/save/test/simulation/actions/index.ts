import * as play from '@bitplay/gameplay'
import { hashWorld } from '../../../src/index.ts'
import type { Action, Move } from '../move.ts'
import { ECONOMY_ACTIONS, ECONOMY_REQUESTS } from './economy.ts'
import { FIGHTING } from './fighting.ts'
import { ITEM_ACTIONS } from './items.ts'
import { MATCH_ACTIONS } from './match.ts'
import { POPULATION } from './population.ts'
import { REQUESTS } from './requests.ts'
import { travel } from './travel.ts'
import { USING } from './using.ts'
import { WEAPON_ACTIONS } from './weapons.ts'

/** The actions that a rollback takes back. */
export const REVERSIBLE = {
  ...FIGHTING,
  ...ITEM_ACTIONS,
  ...USING,
  ...WEAPON_ACTIONS,
  ...ECONOMY_ACTIONS,
  ...MATCH_ACTIONS,
}
const REVERSIBLE_LIST = Object.values(REVERSIBLE)

function actSeveralTimes(m: Move): void {
  for (let left = m.int(1, 5); left > 0; left--) void m.pick(REVERSIBLE_LIST)(m)
}

/** Every action, by name. */
export const ACTIONS: Record<string, Action> = {
  ...REVERSIBLE,
  ...REQUESTS,
  ...ECONOMY_REQUESTS,
  ...POPULATION,
  travel,
  transact: (m) =>
    play.transact(m.world, () => {
      actSeveralTimes(m)
      return play.OK
    }),
  takeBack(m) {
    const isCompared = m.chance(m.game.quick ? 0.01 : 1) && !m.game.poison
    const before = isCompared && hashWorld(m.world)
    play.transact(m.world, () => {
      actSeveralTimes(m)
      return play.refuse('game.no', 'No.')
    })
    if (isCompared && hashWorld(m.world) !== before)
      m.game.books.faults.push('a transaction refused, but changed the world')
    return play.OK
  },
}
