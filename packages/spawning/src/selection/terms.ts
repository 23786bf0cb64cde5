import { refuse, type Refusal, type Result, type Vec3 } from '@bitplay/core'
import { checkOptions, checkValue, is, show, type Hooks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { spawningState, type SpawningState } from '../state.ts'

/**
 * Gives a start finite points for or against. It is asked about each start that is open to the character, also by
 * the calls that only ask, so it must change nothing. For a controller without a character, it gets that.
 */
export type SpawnTerm = (start: number, character: number) => number

/** Answers true to close a start to a character, and false to leave it. Like a term, it must change nothing. */
export type SpawnVeto = (start: number, character: number) => boolean

/**
 * Answers whether a character with its feet at `position` would be about to be hurt. It is asked only about the places
 * that could win, at most once each in a choice. Like a term, it must change nothing.
 */
export type SpawnDanger = (position: Readonly<Vec3>, character: number) => boolean

/** The options of `addSpawnTerm`, `addSpawnVeto` and `addSpawnDanger`. */
export interface SpawnHookOptions {
  /** What `explainSpawn` calls it. Default: the function's name. */
  name?: string
}

/** A term, a veto or a danger, with the name that `explainSpawn` shows. */
export interface Named<Hook> {
  readonly name: string
  readonly ask: Hook
}

const NOT_VETOED = Object.freeze({ ok: true, vetoedBy: undefined } as const)

/**
 * Adds a term of your own to every start's score. No score makes a blocked start beat a free one, nor, with
 * `preferHidden`, one in view beat a hidden one. Returns the function that removes it.
 */
export function addSpawnTerm(world: World, term: SpawnTerm, options?: SpawnHookOptions): () => void {
  return addNamed('addSpawnTerm', spawningState(world).terms, term, options)
}

/** Adds a veto. A vetoed start is not used, even if no other is left. Returns the function that removes it. */
export function addSpawnVeto(world: World, veto: SpawnVeto, options?: SpawnHookOptions): () => void {
  return addNamed('addSpawnVeto', spawningState(world).vetoes, veto, options)
}

/**
 * Adds a danger, such as lit grenades. A start, or a point under the `safest` rule, that is in danger is used only if no
 * other has room, even if enemies see all others. Returns the function that removes it.
 */
export function addSpawnDanger(world: World, danger: SpawnDanger, options?: SpawnHookOptions): () => void {
  return addNamed('addSpawnDanger', spawningState(world).dangers, danger, options)
}

/** The name of the first danger that threatens a place, if one does. */
export function findDanger(
  { dangers }: SpawningState,
  position: Readonly<Vec3>,
  character: number,
): string | undefined {
  return dangers.list.find(({ ask }) => ask(position, character))?.name
}

function addNamed<Hook extends SpawnTerm | SpawnVeto | SpawnDanger>(
  call: string,
  hooks: Hooks<Named<Hook>>,
  ask: Hook,
  options: SpawnHookOptions | undefined,
): () => void {
  checkValue(call, 'the callback', ask, is.function)
  checkOptions(call, options, { name: is.string })
  return hooks.add({ name: options?.name ?? ask.name, ask })
}

/** A term's points; NaN if it answered with no number. */
export function askTerm(term: SpawnTerm, start: number, character: number): number {
  const points: unknown = term(start, character)
  return typeof points === 'number' ? points : NaN
}

/** What the game's terms give a start together. Not finite if one of them answered with anything but a finite number. */
export function sumTerms({ terms }: SpawningState, start: number, character: number): number {
  let sum = 0
  for (const { ask } of terms.list) sum += askTerm(ask, start, character)
  return sum
}

export function badTerm(start: number): Refusal<'core.bad-answer'> {
  return refuse('core.bad-answer', `A spawn term gave start ${start} no finite number of points.`)
}

/** Names the first veto that closes a start, if one does. */
export function askVetoes(
  { vetoes }: SpawningState,
  start: number,
  character: number,
): Result<{ vetoedBy: string | undefined }, 'core.bad-answer'> {
  for (const { name, ask } of vetoes.list) {
    const answer: unknown = ask(start, character)
    if (answer === true) return { ok: true, vetoedBy: name }
    if (answer !== false)
      return refuse(
        'core.bad-answer',
        `A spawn veto must answer true or false, got ${show(answer)} for start ${start}.`,
      )
  }
  return NOT_VETOED
}
