// These work without a link too, and so live in core.
export {
  defineInput,
  getDrawPosition,
  isPredicting,
  predictRequests,
  registerInput,
  rewind,
  setInput,
} from '@bitplay/core'
export { connectToServer } from './client/connect.ts'
export { getClientStats, type ClientStats } from './client/stats.ts'
export { stayConnected, type ConnectionStatus, type StayConnectedOptions } from './client/stay-connected.ts'
export {
  LinkClosed,
  LinkOpened,
  LinkSilenceChanged,
  type CloseReason,
  type Link,
  type LinkOptions,
  type Send,
} from './link.ts'
export { findByNetId, getNetId } from './net-ids.ts'
export { acceptClient } from './server/accept.ts'
export { addGracePeriod } from './server/grace.ts'
export { addDistanceRelevance, type DistanceRelevanceOptions } from './server/interest/distance.ts'
export { addRelevance, type Relevance } from './server/interest/relevance.ts'
export { sendUpdates } from './server/updates.ts'
export { installNet, netOf, type Net, type NetSettings } from './state.ts'
export type { NetId } from './wire/values.ts'
