import type { World } from 'bitecs'
import { findNet } from '../state.ts'

/** How a client's link has fared so far. */
export interface ClientStats {
  /** Whether the link is open, and the server has not fallen silent. */
  readonly connected: boolean
  /** All that came from the server. */
  readonly bytesReceived: number
  /** All that went to it. */
  readonly bytesSent: number
  /** Seconds from sending until the server runs it, counted from the clock that the client shows. 0 without prediction. */
  readonly roundTrip: number
  /** The predicted requests and samples that wait for the server. */
  readonly predicted: number
  /** How often the server has put the local character elsewhere than its input did. */
  readonly corrections: number
}

/** The figures of a client's present link, or `undefined` for a world that has never connected. */
export function getClientStats(world: World): ClientStats | undefined {
  const client = findNet(world)?.client
  if (!client) return undefined
  const { endpoint, predictor } = client
  const { roundTrip = 0, corrections = 0, layers } = predictor ?? {}
  const { bytesReceived, bytesSent } = endpoint
  const connected = endpoint.isConnected()
  return { connected, bytesReceived, bytesSent, roundTrip, predicted: layers?.list.length ?? 0, corrections }
}
