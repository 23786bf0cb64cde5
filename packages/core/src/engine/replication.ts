import type { Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import { Hooks } from '../collections/hooks.ts'
import type { GameEvent } from '../events/events.ts'
import type { GameInput } from '../prediction/inputs.ts'
import type { GameRequest } from '../requests/requests.ts'
import type { PlainRow } from '../storage/values.ts'
import { coreState } from '../world.ts'

/** An event that clients hear. */
export interface ReplicatedEvent {
  readonly event: GameEvent
  /** Whether a player is sent this one. Default: all are. */
  readonly to?: (payload: PlainRow, viewer: number) => boolean
}

/** What core asks of a client's link to the server. */
export interface Uplink {
  /** Sends a request whose arguments fit its fields. */
  request(player: number, request: GameRequest, args: PlainRow): Result | Promise<Result>
  /** Predicts and sends one sample. */
  input(player: number, input: GameInput, values: PlainRow): void
  /** For `getPredictedTime`. */
  predictedTime(): number
  /** The time on the server's clock at which the client sees the others. */
  viewTime(): number
  /** The client's time after a step of `dt`. */
  followClock(time: number, dt: number): number
  /** Whether an entity is one of the server's. 0, which holds the resources, is. */
  isFromServer(eid: number): boolean
}

/** What a world has declared for replication, and the places where `net` joins in without being known. */
export class Replication {
  /** By name. */
  readonly events = new Map<string, ReplicatedEvent>()
  /** Whether a link has been opened, after which the declarations are what the other end was told. */
  sealed = false
  /** Takes an entity whose audiences may have changed, or `undefined` for any. */
  readonly onAudienceDirty = new Hooks<(eid: number | undefined) => void>()
  /** Runs at the very end of `step`, and on a client of `advanceClock` too. */
  readonly afterStep = new Hooks<() => void>()
  /** Each runs once, when core has noticed bitECS's `resetWorld`. */
  readonly onReset: (() => void)[] = []
  /** On a connected client. */
  uplink: Uplink | undefined = undefined

  checkNotSealed(call: string, name: string): void {
    if (this.sealed)
      throw new Error(`${call}: declare ${name} before acceptClient or connectToServer, since it is replicated`)
  }
}

/**
 * Has the `replicate` predicates asked again at the next update: for one entity, or for all that have one. Call it when
 * something that a predicate reads has changed. A write to the entity's own rows, or a new owner, needs no call.
 */
export function refreshAudiences(world: World, eid?: number): void {
  for (const hook of coreState(world).replication.onAudienceDirty.list) hook(eid)
}
