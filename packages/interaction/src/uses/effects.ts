import { dryRun, OK, refuse, type Reason, type Result, type Vec3 } from '@bitplay/core'
import { checkOptions, checkValue, is, isResult, show, type Checks, type Declared } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { addBehaviour } from '../behaviours.ts'
import { interactionState } from '../state.ts'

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
 * Gives an effect of your own to the interactables that have `component`. Of those that apply, a gate counts before
 * any other, and then the one added last. Returns the function that removes it.
 */
export function addInteractionEffect(world: World, component: Declared, effect: InteractionEffect): () => void {
  const { Interactable } = interactionState(world).installed
  checkValue(CALL, 'the component', component, is.object)
  checkOptions(CALL, effect, CHECKS)
  const { action, text, holdDuration, gate, applies, check, perform } = effect
  const run = (who: number, target: number): Result => toResult('perform', perform(who, target))
  return addBehaviour(world, component, {
    gate,
    applies: applies && ((who, target) => toBoolean(applies(who, target))),
    holdDuration: holdDuration === undefined ? undefined : (): number => holdDuration,
    prompt: effect.prompt ?? ((_who, target) => ({ action, text: text ?? Interactable.text[target] })),
    refused: effect.refused,
    ...(effect.sightPoint && { aim: effect.sightPoint }),
    check: (who, target) => (check ? toResult('check', check(who, target)) : dryRun(world, () => run(who, target))),
    perform: run,
  })
}

function toBoolean(answer: boolean): boolean {
  checkValue(CALL, 'the answer of applies', answer, is.boolean)
  return answer
}

function toResult(hook: string, answer: unknown): Result {
  if (isResult(answer)) return answer.ok ? OK : refuse(answer.reason, answer.message)
  return refuse('core.bad-answer', `An effect's ${hook} answered ${show(answer)}, not a result.`)
}
