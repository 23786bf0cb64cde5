import type { World } from 'bitecs'
import { coreState } from '../world.ts'

/** Whether a client is running a handler ahead of the server's answer. All that it does through bitplay is taken back. */
export function isPredicting(world: World): boolean {
  return coreState(world).prediction.layer !== undefined
}

/**
 * Makes a client predict the built-in requests that can be, and those registered with `predict: 'optional'`.
 * Call it on every machine, before it connects.
 */
export function predictRequests(world: World): void {
  const { prediction } = coreState(world)
  prediction.predictsOptional = prediction.usesHistory = true
}

/**
 * For a handler that needs what a client lacks: the running prediction shows nothing, and the request is sent all the
 * same. `random` calls it. Outside a prediction it does nothing.
 */
export function abandonPrediction(world: World): void {
  const { layer } = coreState(world).prediction
  if (layer) layer.isAbandoned = true
}

/**
 * When a request that is made now will reach the server, on the world's clock. The stamps of what a client predicts count
 * from it. Inside a handler, on the authority and without prediction, it is `getTime`.
 */
export function getPredictedTime(world: World): number {
  const { prediction, replication, clock } = coreState(world)
  return prediction.layer ? clock.time : (replication.uplink?.predictedTime() ?? clock.time)
}

/**
 * Pass each id that you give out from a counter through this. In a prediction it answers a stand-in, which later requests
 * may name in an `f64` field: the server reads that as the real one. Elsewhere it answers `id`.
 */
export function provisionalId(world: World, id: number): number {
  const { layer, made } = coreState(world).prediction
  if (layer) return layer.provisionalId(id)
  if (made && !made.ids.includes(id)) made.ids.push(id)
  return id
}

/** Says that a plugin calls `rewind`, so that a server keeps past positions from its first update on. */
export function keepPositionHistory(world: World): void {
  coreState(world).prediction.usesHistory = true
}
