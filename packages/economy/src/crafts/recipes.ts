import type { Part } from '@bitplay/core'
import { checkOptions, checkValue, freezeJson, is, withDefaults, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { economyState } from '../state.ts'

/** The options of `defineRecipe`. */
export interface RecipeOptions {
  /** Taken when the craft is queued. A cancel gives back the items that each `itemCost` took. */
  costs: readonly Part[]
  /** Given together when its time is up, or as soon after as they can be. */
  rewards: readonly Part[]
  /** How long it runs. With 0 it ends as soon as its turn comes. */
  seconds: number
  /** Tested when the craft is queued. Default none. */
  conditions?: readonly Part[]
  /** A tag: the kind of station that must be in reach when the craft is queued. Default `''`: none. */
  station?: string
  /** Rewards that a cancel gives, to make up for costs other than `itemCost`. Default none. */
  refunds?: readonly Part[]
}

/** A recipe as it was defined, with its defaults. */
export type Recipe = Readonly<Required<RecipeOptions>>

const CHECKS: Checks<RecipeOptions> = {
  costs: is.required(is.parts),
  rewards: is.required(is.parts),
  seconds: is.required(is.between(0, 1e9)),
  conditions: is.parts,
  station: is.tagOrEmpty,
  refunds: is.parts,
}

const DEFAULTS: Recipe = { costs: [], rewards: [], seconds: 0, conditions: [], station: '', refunds: [] }

/** Defines a recipe, once for a world and alike on every machine. Its id is a tag. */
export function defineRecipe(world: World, id: string, options: RecipeOptions): void {
  const { recipes } = economyState(world)
  checkValue('defineRecipe', 'the id', id, is.tag)
  checkOptions(`defineRecipe: ${id}`, options, CHECKS)
  if (recipes.has(id)) throw new Error(`defineRecipe: this world has the recipe "${id}" already`)
  recipes.set(id, freezeJson(withDefaults(DEFAULTS, options), `defineRecipe: ${id}`))
}

/** What `defineRecipe` was given, frozen, or `undefined` if the recipe is not defined. */
export function getRecipe(world: World, id: string): Recipe | undefined {
  return economyState(world).recipes.get(id)
}

/** The ids of the recipes, in the order they were defined, as a new array. */
export function getRecipeIds(world: World): string[] {
  return [...economyState(world).recipes.keys()]
}
