import { OK, refuse, type Result, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, checkValue, is, type Check } from '../checks/checks.ts'
import { isRecord, show } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import { checkCanAct } from '../players/acting.ts'
import { characterOf } from '../players/lookups.ts'
import { getLocalPlayer } from '../players/players.ts'
import { readPosition } from '../space/positions.ts'
import { checkDeclaration, type Fields, type Values } from '../storage/fields.ts'
import { completeValues, findValuesFault, withGetters, type PlainRow } from '../storage/values.ts'
import { attempt } from '../transactions/journal.ts'
import { coreState } from '../world.ts'

/** A stream of a player's controls, such as its movement and aim. It is a plain value, shared by all worlds. */
export interface GameInput<F extends Fields = Fields> {
  /** What tells it from a request. */
  readonly kind: 'input'
  /** A tag, such as `game.move`. */
  readonly name: string
  /** What each sample holds. */
  readonly fields: F
  /** Samples a second. */
  readonly rate: number
}

/** The options of `defineInput`. */
export interface InputDefinitionOptions {
  /** Samples a second, from 1 to 240, whatever the frame rate. Default 60. */
  rate?: number
}

/** The options of `registerInput`. */
export interface InputOptions {
  /** Skips the handler while `checkCanAct` refuses. Default false. */
  inPlay?: boolean
}

/** An input as one world knows it. */
export interface RegisteredInput extends InputOptions {
  readonly input: GameInput
  readonly handler: (player: number, values: PlainRow, dt: number) => void
  /** By player at this machine: what `setInput` last gave. */
  readonly held: Map<number, { readonly epoch: number; readonly values: PlainRow }>
  /** On a client: the seconds of steps so far, since its clock does not run evenly. */
  elapsed: number
  /** How far the latest sample moved the local character, and the share of its interval that has not passed yet. */
  readonly stride: Vec3
  ahead: number
}

/** Seconds. A client that has not stepped for longer does not make up for it, and a server allows no larger burst. */
export const INPUT_BUDGET = 0.25

/** A share of a sample: more than the clock's rounding. */
const TOLERANCE = 1e-3

const INPUT: Check = {
  expected: 'an input from defineInput',
  test: (value) => isRecord(value) && value.kind === 'input',
}

/**
 * Defines an input. `name` is a tag, such as `game.move`; the fields are those of components, and their ranges are what
 * the server allows.
 */
export function defineInput<F extends Fields>(
  name: string,
  fields: F,
  options: InputDefinitionOptions = {},
): GameInput<F> {
  checkDeclaration('defineInput', name, fields)
  checkOptions('defineInput', options, { rate: is.between(1, 240) })
  return Object.freeze({ kind: 'input', name, fields, rate: options.rate ?? 60 })
}

/**
 * Declares an input, on every machine before it connects. `handler` runs for each sample, with `dt` of one over the rate:
 * on the authority, and ahead of that on the player's own client. Returns the function that removes it.
 */
export function registerInput<F extends Fields>(
  world: World,
  input: GameInput<F>,
  handler: (player: number, values: Readonly<Values<F>>, dt: number) => void,
  options: InputOptions = {},
): () => void {
  const core = coreState(world)
  const { prediction } = core
  checkValue('registerInput', 'the input', input, INPUT)
  checkValue('registerInput', 'the handler', handler, is.function)
  checkOptions('registerInput', options, { inPlay: is.boolean })
  const { name } = input
  if (prediction.inputs.has(name)) throw new Error(`registerInput: this world has an input named ${show(name)} already`)
  core.replication.checkNotSealed('registerInput', name)
  const run = handler as RegisteredInput['handler']
  const registered: RegisteredInput = {
    ...options,
    input,
    handler: run,
    held: new Map(),
    elapsed: 0,
    stride: [0, 0, 0],
    ahead: 0,
  }
  prediction.inputs.set(name, registered)
  prediction.usesHistory = true
  prediction.sampleInputs ??= (before, dt) => prediction.inputs.forEach((each) => sample(core, each, before, dt))
  return () => {
    if (prediction.inputs.get(name) === registered) prediction.inputs.delete(name)
  }
}

/**
 * Sets a player's controls at this machine, until the next call. Each `step` takes the samples that fall in it. Fields
 * left out take their defaults, and `undefined` stops the stream.
 */
export function setInput<F extends Fields>(
  world: World,
  player: number,
  input: GameInput<F>,
  values: Partial<Values<NoInfer<F>>> | undefined,
): Result<object, 'core.bad-argument' | 'core.no-player' | 'core.unknown-request'> {
  const core = coreState(world)
  checkValue('setInput', 'the input', input, INPUT)
  const registered = core.prediction.inputs.get(input.name)
  if (!registered)
    return refuse('core.unknown-request', `No input named ${show(input.name)} is registered in this world.`)
  if (!isPlayer(core, player))
    return refuse('core.no-player', `Entity ${show(player)} is no player, so it has no input.`)
  const note = (kind: 'setInput' | 'stopInput', held: PlainRow): void =>
    core.queue.batch(() => core.queue.noteCall({ kind, player, name: input.name, values: held }))
  if (values === undefined) {
    if (core.calls.isObserved) note('stopInput', {})
    return (registered.held.delete(player), OK)
  }
  const given = withGetters(input.fields, values)
  const fault = findValuesFault(input.name, input.fields, given)
  if (fault !== undefined) return refuse('core.bad-argument', fault)
  if (core.calls.isObserved) note('setInput', given)
  registered.held.set(player, { epoch: core.epochs[player], values: completeValues(core, input.fields, given) })
  return OK
}

/** The one way in for a sample, wherever its player sits. One that does not fit its fields is passed over. */
export function runInput(core: CoreState, player: number, name: string, values: PlainRow): void {
  const registered = core.prediction.inputs.get(name)
  if (!registered || !isPlayer(core, player)) return
  const { input, handler, inPlay } = registered
  if (findValuesFault(name, input.fields, values) !== undefined) return
  if (core.calls.isObserved) core.queue.noteCall({ kind: 'sample', player, name, values })
  if (inPlay && !checkCanAct(core.world, player).ok) return
  attempt(
    core,
    () => handler(player, completeValues(core, input.fields, values), 1 / input.rate),
    () => true,
  )
}

function isPlayer(core: CoreState, eid: number): boolean {
  return exists(core, eid) && core.players.playerStore.has[eid] === 1
}

/** A sample is taken as its interval begins, so that a key shows in the frame in which it goes down. */
function sample(core: CoreState, registered: RegisteredInput, clockBefore: number, dt: number): void {
  const { rate } = registered.input
  const before = core.authority ? clockBefore : registered.elapsed
  const now = core.authority ? core.clock.time : (registered.elapsed += Math.min(dt, INPUT_BUDGET))
  const due = Math.ceil(now * rate - TOLERANCE)
  const ahead = due - now * rate
  registered.ahead = ahead > TOLERANCE ? ahead : 0
  for (let taken = Math.ceil(before * rate - TOLERANCE); taken < due; taken++) {
    registered.stride.fill(0)
    if (registered.held.size === 0) return
    for (const [player, { epoch, values }] of registered.held) {
      if (core.epochs[player] === epoch) core.queue.guard(() => takeSample(core, registered, player, values))
      else registered.held.delete(player)
    }
  }
}

function takeSample(core: CoreState, { input, stride }: RegisteredInput, player: number, values: PlainRow): void {
  const character = player === getLocalPlayer(core.world) ? characterOf(core, player) : 0
  const [from, to]: Vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
  ]
  const wasPlaced = readPosition(core, character, from)
  if (core.authority) runInput(core, player, input.name, values)
  else core.replication.uplink?.input(player, input, values)
  if (wasPlaced && readPosition(core, character, to)) for (const axis of [0, 1, 2]) stride[axis] = to[axis] - from[axis]
}
