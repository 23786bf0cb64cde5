import { OK, refuse, type Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, checkValue, is, type Check } from '../checks/checks.ts'
import { NOT_AUTHORITY } from '../checks/refusals.ts'
import { isRecord, show } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import { defineEvent, emit } from '../events/events.ts'
import { checkCanAct } from '../players/acting.ts'
import { checkDeclaration, entity, reason, text, type Fields, type Values } from '../storage/fields.ts'
import { completeValues, findValuesFault, withGetters, type PlainRow } from '../storage/values.ts'
import { attempt } from '../transactions/journal.ts'
import { coreState } from '../world.ts'

/** Something that a player may ask the authority for. It is a plain value, shared by all worlds. */
export interface GameRequest<F extends Fields = Fields, Answer extends Fields = Fields> {
  /** What tells it from an event. */
  readonly kind: 'request'
  /** A tag, such as `game.buy`. */
  readonly name: string
  /** Its arguments. */
  readonly fields: F
  /** What a success holds beside `ok`, if that was declared. */
  readonly answer: Answer | undefined
}

/** The options of `registerRequest`. */
export interface RequestOptions {
  /** Refuses with `core.out-of-play` while `checkCanAct` does: the player's character is dead or downed, say. Default false. */
  inPlay?: boolean
  /** Whether a client runs the handler at once, ahead of the answer. `'optional'` leaves that to `predictRequests`. Default false. */
  predict?: boolean | 'optional'
}

/** A request as one world knows it. */
export interface RegisteredRequest extends RequestOptions {
  readonly request: GameRequest
  readonly handler: (player: number, args: PlainRow) => Result
}

/** A request was refused. Raised on the machine that made it. */
export const RequestFailed = defineEvent('core.request-failed', {
  /** Who asked. */
  player: entity(),
  /** The request's name. */
  request: text(),
  /** The refusal's tag. */
  reason: reason(),
  /** The refusal's sentence. */
  message: text(),
})

const REQUEST: Check = {
  expected: 'a request from defineRequest',
  test: (value) => isRecord(value) && value.kind === 'request',
}

/** The options of `defineRequest`. */
export interface RequestDefinitionOptions<Answer extends Fields = Fields> {
  /**
   * The fields of a success, such as `{ price: u32(), bought: entity() }`. Whatever else the handler returns stays
   * behind. Its numbers are finite. Default: a success is passed on whole, untyped, and as JSON to a client.
   */
  answer?: Answer
}

/** Defines a request. `name` is a tag, such as `game.buy`; the fields are those of components, with their ranges. */
export function defineRequest<F extends Fields, Answer extends Fields = Record<never, never>>(
  name: string,
  fields: F,
  options: RequestDefinitionOptions<Answer> = {},
): GameRequest<F, Answer> {
  checkDeclaration('defineRequest', name, fields)
  checkOptions('defineRequest', options, { answer: is.object })
  const { answer } = options
  if (answer) checkAnswerFields(name, answer)
  return Object.freeze({ kind: 'request', name, fields, answer })
}

function checkAnswerFields(name: string, answer: Fields): void {
  checkDeclaration('defineRequest', name, answer)
  if ('ok' in answer) throw new Error(`defineRequest: the answer of ${name} cannot have a field named "ok"`)
  for (const [key, { kind, check }] of Object.entries(answer)) {
    if (kind === 'data' || !(check.test(Infinity) || check.test(-Infinity))) continue
    throw new Error(`defineRequest: an answer travels as JSON, so ${name}.${key} cannot allow Infinity`)
  }
}

/**
 * Declares a request, on every machine. `handler` runs on the authority, with a sender that is a player and
 * arguments that fit their fields; range and rights are its to check. If it throws, what it did is taken back.
 * Returns the function that removes it.
 */
export function registerRequest<F extends Fields, Answer extends Fields>(
  world: World,
  definition: GameRequest<F, Answer>,
  handler: (player: number, args: Readonly<Values<F>>) => Result<Values<NoInfer<Answer>>>,
  options: RequestOptions = {},
): () => void {
  const { requests, prediction } = coreState(world)
  checkValue('registerRequest', 'the request', definition, REQUEST)
  checkValue('registerRequest', 'the handler', handler, is.function)
  checkOptions('registerRequest', options, { inPlay: is.boolean, predict: is.oneOf(true, false, 'optional') })
  const { name } = definition
  if (requests.has(name)) throw new Error(`registerRequest: this world has a request named ${show(name)} already`)
  const registered: RegisteredRequest = {
    ...options,
    request: definition,
    handler: (player, args) => handler(player, args as Values<F>),
  }
  requests.set(name, registered)
  prediction.usesHistory ||= options.predict === true
  return () => {
    if (requests.get(name) === registered) requests.delete(name)
  }
}

/**
 * Asks the authority for something in a player's name, and resolves with its result. On the authority the handler
 * runs before this returns. Arguments left out take their defaults, an entity 0. A refusal also emits `RequestFailed`.
 */
export async function request<F extends Fields, Answer extends Fields>(
  world: World,
  player: number,
  definition: GameRequest<F, Answer>,
  args: Partial<Values<NoInfer<F>>> = {},
): Promise<Result<Values<Answer>>> {
  const core = coreState(world)
  checkValue('request', 'the request', definition, REQUEST)
  const given = withGetters(definition.fields, args)
  const conclude = (result: Result): Result<Values<Answer>> => {
    if (result.ok) return result as Result<Values<Answer>>
    // The listeners would be those of the new world, in which `player` is another entity.
    if (core.wasReset()) return result
    const { reason, message } = result
    emit(world, RequestFailed, { player: exists(core, player) ? player : 0, request: definition.name, reason, message })
    return result
  }
  if (core.authority)
    return core.queue.batch(() => conclude(answerRequest(core, player, definition.name, given, 'request')))
  return conclude(await forward(core, player, definition, given))
}

function forward(core: CoreState, player: number, definition: GameRequest, args: PlainRow): Result | Promise<Result> {
  const fault = findValuesFault(definition.name, definition.fields, args)
  if (fault !== undefined) return refuse('core.bad-argument', fault)
  return core.replication.uplink?.request(player, definition, args) ?? NOT_AUTHORITY
}

/** The one way in for a request, wherever its sender sits. */
export function answerRequest(
  core: CoreState,
  player: number,
  name: string,
  args: unknown,
  kind: 'request' | 'remoteRequest' = 'remoteRequest',
): Result {
  const registered = core.requests.get(name)
  if (!registered) return refuse('core.unknown-request', `No request named ${show(name)} is registered in this world.`)
  if (!exists(core, player) || core.players.playerStore.has[player] !== 1) {
    return refuse('core.no-player', `Entity ${show(player)} is no player, so it cannot make requests.`)
  }
  const { fields } = registered.request
  const fault = findValuesFault(name, fields, args)
  if (fault !== undefined) return refuse('core.bad-argument', fault)
  if (core.calls.isObserved) core.queue.noteCall({ kind, player, name, values: args as PlainRow })
  const able = registered.inPlay ? checkCanAct(core.world, player) : OK
  if (!able.ok) return able
  const handle = (): Result =>
    toAnswer(core, registered.request, registered.handler(player, completeValues(core, fields, args as PlainRow)))
  // A refusal is kept as it is, because a handler may have told others of the attempt.
  return attempt(core, handle, () => true)
}

/** What the sender is told of a handler's result. Of a success with declared fields it hears only those. */
function toAnswer(core: CoreState, { name, answer }: GameRequest, result: Result): Result {
  if (!is.result.test(result))
    throw new Error(`The handler of ${name} must return a result such as OK or refuse(...), got ${show(result)}`)
  if (!result.ok || !answer) return result
  const declared: PlainRow = {}
  for (const key in answer) declared[key] = Reflect.get(result, key)
  const fault = findValuesFault(name, answer, declared)
  if (fault !== undefined) throw new Error(`The handler of ${name} gave a bad answer: ${fault}`)
  return { ok: true, ...completeValues(core, answer, declared) }
}
