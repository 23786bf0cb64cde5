import { dryRun, OK, refuse, type Fields, type Reason, type Result, type Vec3 } from '@bitplay/core'
import {
  checkOptions,
  checkValue,
  handleOf,
  isDeclared,
  is,
  reportFinding,
  show,
  type Checks,
  type Declared,
  type Handle,
} from '@bitplay/core/plugin'
import { hasComponent, type World } from 'bitecs'
import { interactionState, type InteractionState } from '../state.ts'

/** What interacting does for one kind of thing. `who` arrives as it was given to `interact`. */
export interface InteractionEffect {
  /** Names it in prompts and events, such as `revive`. */
  action: string
  /** What the prompt says. Default: the interactable's `text`. */
  text?: string
  /** For an action or a text that depends on who asks, or when. It must change nothing. Default: `action` and `text`. */
  prompt?: (who: number, target: number) => { readonly action: string; readonly text: string }
  /** The seconds for which it must be held. Default: the interactable's `holdDuration`, or 0 for a gate. */
  holdDuration?: number
  /** Whether it goes before locks and other effects, and leaves out the costs, rewards and cooldown. Default false. */
  gate?: boolean
  /** Whether it is on offer now; if not, the next effect is, or the thing's own use. It must change nothing. Default: always. */
  applies?: (who: number, target: number) => boolean
  /** What `perform` would answer. It must change nothing. Default: `perform` is run and rolled back. */
  check?: (who: number, target: number) => Result
  /** Does it, in a transaction: after the conditions and costs, and before the rewards. A refusal takes all back. */
  perform: (who: number, target: number) => Result
  /** Runs after `interact` refused someone within reach, outside its transaction. Never for a check or a prompt. */
  refused?: (who: number, target: number, reason: Reason) => void
  /** For a thing that is an obstacle itself: moves `point`, its position, to a spot on it that faces `eye`. */
  sightPoint?: (target: number, eye: Readonly<Vec3>, point: Vec3) => void
}

/** An effect as a world keeps it: with its defaults filled in, and its answers checked. */
export interface AddedEffect extends Omit<InteractionEffect, 'action' | 'text'> {
  /** The effect is for the entities in this table. */
  readonly table: Pick<Handle, 'has'>
  readonly prompt: NonNullable<InteractionEffect['prompt']>
  readonly check: InteractionEffect['perform']
}

const CALL = 'addInteractionEffect'

const CHECKS: Checks<InteractionEffect> = {
  action: is.required(is.name),
  text: is.string,
  holdDuration: is.between(0, 1e9),
  gate: is.boolean,
  prompt: is.function,
  refused: is.function,
  sightPoint: is.function,
  applies: is.function,
  check: is.function,
  perform: is.required(is.function),
}

/**
 * Gives an effect of your own to the interactables that have `component`, which may be a plain bitECS one. Of those that
 * apply, a gate counts before any other, and then the one added last. Returns the function that removes it.
 */
export function addInteractionEffect(world: World, component: object, effect: InteractionEffect): () => void {
  const { effects, installed } = interactionState(world)
  checkValue(CALL, 'the component', component, is.object)
  checkOptions(CALL, effect, CHECKS)
  const { action, text, holdDuration, gate, prompt, applies, check, perform, refused, sightPoint } = effect
  const run = (who: number, target: number): Result => toResult('perform', perform(who, target))
  return effects.add({
    table: tableOf(world, component),
    gate,
    holdDuration,
    refused,
    sightPoint,
    prompt: prompt ?? ((_who, target) => ({ action, text: text ?? installed.Interactable.text[target] })),
    applies: applies && ((who, target) => toBoolean(applies(who, target))),
    check: (who, target) => (check ? toResult('check', check(who, target)) : dryRun(world, () => run(who, target))),
    perform: run,
  })
}

function tableOf(world: World, component: object): AddedEffect['table'] {
  if (!isDeclared(component)) return { has: (eid) => hasComponent(world, eid, component) }
  return handleOf(world, component as Declared<Fields, 'component'>, CALL)
}

function toBoolean(answer: boolean): boolean {
  checkValue(CALL, 'the answer of applies', answer, is.boolean)
  return answer
}

function toResult(hook: string, answer: unknown): Result {
  if (is.result.test(answer)) return answer.ok ? OK : refuse(answer.reason, answer.message)
  return refuse('core.bad-answer', `An effect's ${hook} answered ${show(answer)}, not a result.`)
}

/** Of the effects that apply, the latest gate; without one, the latest. */
export function effectOf(state: InteractionState, who: number, target: number): AddedEffect | undefined {
  const { list } = state.effects
  let found: AddedEffect | undefined
  for (let i = list.length - 1; i >= 0; i--) {
    const effect = list[i]
    if (!effect.table.has(target) || (found && !effect.gate) || effect.applies?.(who, target) === false) continue
    if (effect.gate) return effect
    found = effect
  }
  return found
}

/** Asks the target's first effect that has a `sightPoint`, whether or not that one applies now. */
export function moveToSightPoint({ effects }: InteractionState, target: number, eye: Vec3, point: Vec3): void {
  effects.list.find(({ table, sightPoint }) => sightPoint && table.has(target))?.sightPoint?.(target, eye, point)
}

/** The seconds for which `who` must hold an interactable. */
export function holdDurationOf(state: InteractionState, who: number, target: number): number {
  const effect = effectOf(state, who, target)
  const seconds = effect?.holdDuration ?? (effect?.gate ? 0 : state.installed.Interactable.holdDuration[target])
  return Number.isFinite(seconds) ? seconds : 0
}

/** The action and text that an interactable offers to `who`. */
export function promptOf(state: InteractionState, who: number, target: number): ReturnType<AddedEffect['prompt']> {
  const effect = effectOf(state, who, target)
  const prompt = effect?.prompt(who, target)
  if (effect && typeof prompt?.text !== 'string')
    reportFinding(state.world, `An effect's prompt answered ${show(prompt)}, not { action, text }.`)
  return prompt ?? { action: 'use', text: state.installed.Interactable.text[target] }
}
