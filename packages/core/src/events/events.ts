import type { World } from 'bitecs'
import { checkOptions, checkValue, is, type Check } from '../checks/checks.ts'
import { isRecord } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { checkDeclaration, type Fields, type Values } from '../storage/fields.ts'
import { completeValues, findValuesFault, withGetters } from '../storage/values.ts'
import { coreState } from '../world.ts'
import { channelOf, type Subscription } from './channel.ts'

/** A kind of event. It is a plain value, shared by all worlds. */
export interface GameEvent<F extends Fields = Fields> {
  /** What tells it from a request. */
  readonly kind: 'event'
  /** A tag, such as `game.fed`. */
  readonly name: string
  /** What its payload holds. */
  readonly fields: F
}

/** What the listeners of an event receive: `Payload<typeof Died>`. */
export type Payload<Event extends GameEvent> = Readonly<Values<Event['fields']>>

const EVENT: Check = {
  expected: 'an event from defineEvent',
  test: (value) => isRecord(value) && value.kind === 'event',
}

/** Defines an event. `name` is a tag, such as `game.fed`; the fields are those of components. */
export function defineEvent<F extends Fields>(name: string, fields: F): GameEvent<F> {
  checkDeclaration('defineEvent', name, fields)
  return Object.freeze({ kind: 'event', name, fields })
}

/** The options of `on`. */
export interface ListenOptions {
  /**
   * On a client: also hears what a prediction emits, at once, and then not the server's copy. Use it for sounds and flashes,
   * since nothing takes back what the listener does. Default false.
   */
  predicted?: boolean
}

/**
 * Listens to an event. Listeners run in the order they were added, once the outermost action, system or batch has
 * ended, and may call any action. Returns the function that stops listening.
 */
export function on<F extends Fields>(
  world: World,
  event: GameEvent<F>,
  listener: (payload: Readonly<Values<F>>, name: string) => void,
  options?: ListenOptions,
): () => void
/** Listens to all events at or below a tag such as `'respawn'`. Nothing checks that there is one. */
export function on(
  world: World,
  tag: string,
  listener: (payload: Readonly<Record<string, unknown>>, name: string) => void,
  options?: ListenOptions,
): () => void
export function on(
  world: World,
  event: GameEvent | string,
  listener: Subscription['listener'],
  options?: ListenOptions,
): () => void {
  const core = coreState(world)
  const below = typeof event === 'string'
  checkValue('on', 'the event', event, below ? is.tag : EVENT)
  checkValue('on', 'the listener', listener, is.function)
  checkOptions('on', options, { predicted: is.boolean })
  const predicted = options?.predicted ?? false
  return subscribe(core, { name: below ? event : event.name, below, listener, predicted, active: true })
}

export function subscribe(core: CoreState, subscription: Subscription): () => void {
  setSubscriptions(core, [...core.subscriptions, subscription])
  return () => {
    subscription.active = false
    setSubscriptions(
      core,
      core.subscriptions.filter(({ active }) => active),
    )
  }
}

function setSubscriptions(core: CoreState, subscriptions: Subscription[]): void {
  core.subscriptions = subscriptions
  for (const channel of core.channels.values()) channel.refresh()
}

/**
 * Queues an event with a copy of `payload`; fields left out take their defaults. Throws for a bad value.
 * If nobody listens it returns at once, and neither checks nor allocates.
 */
export function emit<F extends Fields>(world: World, event: GameEvent<F>, payload?: Partial<Values<NoInfer<F>>>): void {
  const core = coreState(world)
  checkValue('emit', 'the event', event, EVENT)
  const channel = channelOf<Fields>(core, event)
  if (!channel.heard) return
  const given = withGetters(event.fields, payload ?? {})
  const fault = findValuesFault(event.name, event.fields, given)
  if (fault !== undefined) throw new Error(`emit: ${fault}`)
  channel.publish(completeValues(core, event.fields, given))
}

/** The options of `replicateEvent`. */
export interface ReplicateEventOptions<F extends Fields = Fields> {
  /** Whether the player `viewer` is sent this one. Default: every client is. */
  to?: (payload: Readonly<Values<F>>, viewer: number) => boolean
}

/** Declares that the authority sends an event to its clients. Call it on every machine, before it connects. */
export function replicateEvent<F extends Fields>(
  world: World,
  event: GameEvent<F>,
  options: ReplicateEventOptions<F> = {},
): void {
  const { replication } = coreState(world)
  checkValue('replicateEvent', 'the event', event, EVENT)
  checkOptions('replicateEvent', options, { to: is.function })
  replication.checkNotSealed('replicateEvent', event.name)
  replication.events.set(event.name, { event, to: options.to as ReplicateEventOptions['to'] })
}

/** Runs several actions as one, as far as listeners go: they run when `actions` has ended. Returns what it returns. */
export function batch<T>(world: World, actions: () => T): T {
  return coreState(world).queue.batch(actions)
}
