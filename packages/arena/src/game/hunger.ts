// How a game extends bitplay: a component, a system and a damage rule of its own.

import {
  addDamageRule,
  addSystem,
  createComponent,
  edit,
  f32,
  getDelta,
  has,
  isAlive,
  on,
  removeItem,
  Respawned,
  write,
  type Component,
} from '@bitplay/gameplay'
import { query, type World } from 'bitecs'
import { RATION } from './items.ts'

const FULL = 100
const HUNGRY = 40
const FOOD_PER_SECOND = 4
/** The share of its damage that a starving fighter deals. */
export const STARVED_STRENGTH = 0.5

const HUNGER = { food: f32(FULL, { min: 0, max: FULL }) }

export type HungerComponent = Component<typeof HUNGER>

/** Every machine declares it, and each player is sent its own. */
export function createHunger(world: World): HungerComponent {
  return createComponent(world, 'arena.hunger', HUNGER, { replicate: 'owner', maxRate: 2 })
}

/** The rules, for the authority. */
export function runHunger(world: World, Hunger: HungerComponent): void {
  addSystem(world, function hungerSystem() {
    const burnt = FOOD_PER_SECOND * getDelta(world)
    for (const eid of query(world, [Hunger])) {
      if (!isAlive(world, eid)) continue
      const eats = isHungry(Hunger, eid) && removeItem(world, eid, RATION).ok
      edit(world, eid, Hunger)
      Hunger.food[eid] = eats ? FULL : Math.max(0, Hunger.food[eid] - burnt)
    }
  })

  addDamageRule(world, ({ attacker, amount }) =>
    has(world, attacker, Hunger) && isStarving(Hunger, attacker) ? amount * STARVED_STRENGTH : amount,
  )

  on(world, Respawned, ({ character }) => {
    if (has(world, character, Hunger)) feed(world, Hunger, character)
  })
}

export function feed(world: World, Hunger: HungerComponent, eid: number): void {
  write(world, eid, Hunger, { food: FULL })
}

export function isHungry(Hunger: HungerComponent, eid: number): boolean {
  return Hunger.food[eid] < HUNGRY
}

export function isStarving(Hunger: HungerComponent, eid: number): boolean {
  return Hunger.food[eid] === 0
}
