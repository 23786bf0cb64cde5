import { getController, getRows, getPredictedTime, read } from '@bitplay/core'
import { exists } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { economyState, type EconomyState } from '../state.ts'
import type { CraftRow } from './components.ts'

/** One craft of a queue. */
export interface Craft {
  /** Unique among its crafter's, and the same on every machine. */
  readonly id: number
  /** The recipe's id, which an update may have removed. */
  readonly recipe: string
  /** One that is `'finished'` or `'cancelled'` holds what it could not hand over yet. */
  readonly state: 'queued' | 'running' | 'finished' | 'cancelled'
  /** How long it runs in all. */
  readonly seconds: number
  /** How much of that is to come. */
  readonly secondsLeft: number
  /** An entity that holds the items that it cost, for `getStacks`. 0 if it cost none. */
  readonly materials: number
}

/** The crafts of `who`, oldest first. */
export function getCrafts(world: World, who: number): Craft[] {
  const economy = economyState(world)
  if (!exists(world, who)) return []
  return craftsOf(economy, crafterOf(economy, who)).map(({ id, recipe, state, seconds, endsAt, materials }) => {
    const running = roundTime(Math.max(0, endsAt - getPredictedTime(world)))
    const secondsLeft = state === 'running' ? running : state === 'queued' ? seconds : 0
    return { id, recipe, state, seconds, secondsLeft, materials }
  })
}

/** Who has the queue of `who`, or would get it: the controller, since that outlives its characters. */
export function crafterOf({ world, crafters }: EconomyState, who: number): number {
  const controller = getController(world, who) || who
  return crafters.holderOf(controller) || controller
}

export function craftsOf({ world, Crafts }: EconomyState, crafter: number): CraftRow[] {
  return getRows(world, crafter, Crafts).map((row) => read(world, row, Crafts))
}

/** A craft's row, or 0. Look it up again after any of the game's code has run: a reward may craft or cancel. */
export function rowOf({ world, Crafts }: EconomyState, crafter: number, id: number): number {
  return getRows(world, crafter, Crafts).find((row) => Crafts.id[row] === id) ?? 0
}
