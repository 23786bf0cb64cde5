import { checkCanAct, addRow, attach, checkExchange, emit, getRows, refuse, write, type Result } from '@bitplay/core'
import { exists, is, isDestroyed, noEntity, refuseValue } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { act, checkOf, nextNumber } from '../actions.ts'
import type { EconomyState } from '../state.ts'
import type { CraftRow } from './components.ts'
import { CraftQueued } from './events.ts'
import { isBrokenReward } from './hand-over.ts'
import { takeCosts } from './materials.ts'
import { crafterOf, rowOf } from './queries.ts'
import { advanceQueue } from './queue.ts'
import type { Recipe } from './recipes.ts'
import { findStation } from './stations.ts'

/** Takes a recipe's costs, and puts it at the end of the queue of `who`. A success has the craft's `id`. */
export function craft(world: World, who: number, recipe: string): Result<{ id: number }> {
  return act(world, (state) => {
    const plan = planCraft(state, who, recipe)
    if (!plan.ok) return plan
    const { crafter, station, costs, seconds, rewards, refunds } = plan
    const paid = takeCosts(state, who, crafter, costs, station)
    if (!paid.ok) return paid
    const { materials } = paid
    const values = { recipe, seconds, rewards, refunds, station, materials, byCharacter: who !== crafter }
    return { ok: true, id: enqueue(state, crafter, values) }
  })
}

/** What `craft` would answer on the authority. It changes nothing. */
export const checkCraft: typeof craft = checkOf(craft)

type CraftPlan = Omit<Recipe, 'station'> & { crafter: number; station: number }

function planCraft(state: EconomyState, who: number, id: string): Result<CraftPlan> {
  const { world, installed, recipes, Crafts } = state
  if (!exists(world, who) || isDestroyed(world, who)) return noEntity(who)
  const recipe = recipes.get(id)
  if (!recipe)
    return refuseValue('recipe', id, is.tag) ?? refuse('economy.unknown-recipe', `No recipe "${id}" is defined.`)
  const able = checkCanAct(world, who)
  if (!able.ok) return able
  const crafter = crafterOf(state, who)
  if (getRows(world, crafter, Crafts).length >= installed.settings.maxCrafts)
    return refuse('economy.queue-full', 'The crafting queue is full.')
  const found = findStation(state, who, recipe.station)
  if (!found.ok) return found
  const { station } = found
  const met = checkExchange(world, who, { conditions: recipe.conditions }, station)
  if (!met.ok) return met
  // Nobody should pay for what can never be handed over.
  const answers = [...recipe.rewards, ...recipe.refunds].map((part) =>
    checkExchange(world, who, { rewards: [part] }, station),
  )
  return answers.filter((answer) => !answer.ok).find(isBrokenReward) ?? { ...recipe, ok: true, crafter, station }
}

function enqueue(state: EconomyState, crafter: number, values: Partial<CraftRow>): number {
  const { world, Crafter, crafters, Crafts } = state
  if (!crafters.has(crafter)) attach(world, crafter, Crafter)
  let id = nextNumber(Crafter.lastId[crafter])
  while (rowOf(state, crafter, id) !== 0) id = nextNumber(id)
  write(world, crafter, Crafter, { lastId: id })
  addRow(world, crafter, Crafts, { ...values, id })
  emit(world, CraftQueued, { crafter, id, recipe: values.recipe })
  advanceQueue(state, crafter)
  return id
}
