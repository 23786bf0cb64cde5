import type { Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkValue, is, type Check } from '../checks/checks.ts'
import { isJson, type Json } from '../checks/json.ts'
import { isRecord, show } from '../checks/values.ts'
import { coreState } from '../world.ts'

/** A condition, cost or reward. It is plain data, so that levels and saves can hold it. */
export interface Part {
  /** The name that its handler was defined under. */
  readonly type: string
  /** What its handler reads, such as `count`. */
  readonly [setting: string]: Json | undefined
}

/** Makes the parts of one type from their settings, which may be left out if all are optional. See `definePart`. */
export interface PartMaker<Settings extends object = object> {
  /** The part, as plain data. Throws for settings that are no JSON. */
  (
    ...settings: Partial<Settings> extends Settings ? [settings?: Settings] : [settings: Settings]
  ): Readonly<{ type: string } & Settings>
  /** The `type` of its parts. */
  readonly type: string
}

/** Judges a condition, and changes nothing. `target` is the door, shop or lever in question, or 0. */
export type ConditionHandler<P = Part> = (who: number, condition: P, target: number) => boolean | Result

/**
 * Takes a cost or gives a reward; `false` or a refusal calls the whole exchange off. Checks and prompts run it too
 * and roll it back, so it must change things only through bitplay, or undo them with `onRollback`.
 */
export type ChangeHandler<P = Part> = (who: number, part: P, target: number) => boolean | Result | void

export type PartKind = 'condition' | 'cost' | 'reward'

/** The handlers of a world, by kind and type. */
export type PartHandlers = Record<PartKind, Map<string, ChangeHandler>>

const SETTINGS: Check = {
  expected: 'a plain JSON object without the key "type"',
  test: (value) => isRecord(value) && !('type' in value) && isJson(value),
}

/**
 * Defines a type of condition, cost or reward, and returns the typed maker of its parts. It is a plain value, shared by
 * all worlds; `defineCondition`, `defineCost` and `defineReward` give it its meaning in one. `type` is a tag.
 */
export function definePart<Settings extends object = object>(type: string): PartMaker<Settings> {
  checkValue('definePart', 'the type', type, is.tag)
  const make = (settings: object = {}): object => {
    checkValue(type, 'the settings', settings, SETTINGS)
    return { type, ...settings }
  }
  return Object.freeze(Object.assign(make, { type })) as PartMaker<Settings>
}

function define<P extends object>(
  world: World,
  call: string,
  kind: PartKind,
  part: PartMaker<P> | string,
  handler: ChangeHandler<P>,
): () => void {
  const handlers = coreState(world).parts[kind]
  const type = typeof part === 'function' ? part.type : part
  checkValue(call, 'the type', type, is.tag)
  checkValue(call, 'the handler', handler, is.function)
  if (handlers.has(type)) throw new Error(`${call}: this world has a ${kind} of type ${show(type)} already`)
  const own: ChangeHandler = (who, given, target) => handler(who, given as P, target)
  handlers.set(type, own)
  return () => {
    if (handlers.get(type) === own) handlers.delete(type)
  }
}

/**
 * Adds a type of condition, by its maker from `definePart` or its name. It is looked up when used, so a level may name it
 * first. Returns the function that removes it.
 */
export function defineCondition<P extends object = Part>(
  world: World,
  type: PartMaker<P> | string,
  test: ConditionHandler<P>,
): () => void {
  return define(world, 'defineCondition', 'condition', type, test)
}

/**
 * Adds a type of cost, by its maker from `definePart` or its name. It is looked up when used, so a level may name it
 * first. Returns the function that removes it.
 */
export function defineCost<P extends object = Part>(
  world: World,
  type: PartMaker<P> | string,
  pay: ChangeHandler<P>,
): () => void {
  return define(world, 'defineCost', 'cost', type, pay)
}

/**
 * Adds a type of reward, by its maker from `definePart` or its name. It is looked up when used, so a level may name it
 * first. Returns the function that removes it.
 */
export function defineReward<P extends object = Part>(
  world: World,
  type: PartMaker<P> | string,
  give: ChangeHandler<P>,
): () => void {
  return define(world, 'defineReward', 'reward', type, give)
}

/** A condition that holds when all of these do. */
export function allOf(...conditions: Part[]): Part {
  checkValue('allOf', 'the conditions', conditions, is.parts)
  return { type: 'all', conditions }
}

/** A condition that holds when at least one of these does. */
export function anyOf(...conditions: Part[]): Part {
  checkValue('anyOf', 'the conditions', conditions, is.parts)
  return { type: 'any', conditions }
}

/** A condition that holds when this one does not. */
export function not(condition: Part): Part {
  checkValue('not', 'the condition', condition, is.part)
  return { type: 'not', condition }
}
