import type { Vec3 } from '@bitplay/rules'
import type { Store } from '../storage/store.ts'
import type { History } from './history.ts'
import type { RegisteredInput } from './inputs.ts'

/** What core tells a prediction while its handler runs. */
export interface RunningLayer {
  /** Whether it has met something that only the server can know. */
  isAbandoned: boolean
  /** Runs before an entity's rows in a table change. */
  note(store: Store, eid: number): void
  /** For `createEntity`: the same entity at each replay. */
  takeEntity(): number
  /** Runs for each entity that bitECS adds. */
  noteEntity(eid: number): void
  provisionalId(id: number): number
}

/** What a client's request or input has made on the server, in order, so that the client can match its predictions. */
export interface Made {
  readonly entities: number[]
  readonly ids: number[]
}

/** The places where prediction joins core. A game without it only tests them. */
export class PredictionState {
  /** On a client, while a predicted handler runs. */
  layer: RunningLayer | undefined = undefined
  /** Whether this is a client that has begun to predict. */
  hasLayers = false
  /** Whether layers are being taken back, long after they ran. */
  isUndoing = false
  /** On the server, while it serves a client. */
  made: Made | undefined = undefined
  /** Whether `predictRequests` was called. */
  predictsOptional = false
  /** Whether the game has anything that needs past positions. */
  usesHistory = false
  history: History | undefined = undefined
  /** By name. */
  readonly inputs = new Map<string, RegisteredInput>()
  /** Set by the first `registerInput`, so that other games do not bundle it. */
  sampleInputs: ((before: number, dt: number) => void) | undefined = undefined
  /** On a client: how far from its predicted place the local character is drawn, after corrections. */
  readonly drawOffset: Vec3 = [0, 0, 0]
  /** Whether `getDrawPosition` has been asked about another's entity, so that the player sees the past. */
  drawsPast = false

  /** Whether a request or a deadline with this `predict` option is predicted. */
  predicts(option: boolean | 'optional' | undefined): boolean {
    return option === 'optional' ? this.predictsOptional : option === true
  }
}
