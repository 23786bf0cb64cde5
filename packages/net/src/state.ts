import { coreOf } from '@bitplay/core'
import { engineOf, startHistory, type Engine, type History } from '@bitplay/core/engine'
import {
  checkOptions,
  definePlugin,
  Hooks,
  is,
  onRemoving,
  withDefaults,
  type Checks,
  type SpatialIndex,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { Client } from './client/client.ts'
import type { HostPositions } from './host-positions.ts'
import type { DistanceRelevance } from './server/interest/distance.ts'
import type { Relevance } from './server/interest/relevance.ts'
import type { Server } from './server/server.ts'
import { NetIds } from './wire/ids.ts'

/** The settings of `installNet`. Past any limit, the one link is closed. Times are on the world's clock. */
export interface NetSettings {
  /** The bytes in one message from a client. Default 4,000, which Colyseus lets through. */
  readonly maxRequestBytes: number
  /**
   * The messages that a client may send a second, by the world's clock or the real one, whichever allows more. Twice as
   * many may come at once, besides those that a stall of the server has held up. Default 120.
   */
  readonly maxMessageRate: number
  /** How far a client may fall behind in reading, in bytes, besides its largest update. Default 8 MiB. */
  readonly maxUnreadBytes: number
  /** The bytes in one message from the server. Default 256 MiB. */
  readonly maxUpdateBytes: number
  /** The entities that a client holds for the server, or says that its level has. Default 2,000,000. */
  readonly maxEntities: number
  /** The seconds that a link may take to open. One step counts for at most one. Default 60. */
  readonly maxHandshakeTime: number
  /** The seconds without a message after which a link is `silent`; at least 1. One step counts for at most one. Default 3. */
  readonly silentAfter: number
  /** The seconds without a message after which a link ends, counted alike. Default `Infinity`. */
  readonly maxSilence: number
  /** About how many unchanged entities `addRelevance` hooks are asked in a step, for each client. Default 1,000. */
  readonly relevanceChecks: number
  /**
   * After `refreshAudiences` for all: about how many hidden pairs of entity and client are asked about in a step.
   * What a client holds is always asked about at once. Default 10,000.
   */
  readonly audienceChecks: number
  /** How far in the past `getDrawPosition` shows others: at least two updates and the jitter. Set it alike at both ends. Default 0.1. */
  readonly viewDelay: number
  /** The most by which `rewind` goes back, whatever a client claims. Default 0.5. */
  readonly maxRewind: number
  /** A move between two updates that is longer than this is neither drawn smoothly nor rewound. Default 5 m. */
  readonly teleportDistance: number | undefined
  /** Whether characters' places in core's `positions` reach clients. Set it alike at both ends. Default: if there is an input. */
  readonly replicatePositions: boolean | undefined
  /** Takes what handlers and listeners throw inside `receive`, and writes that cannot be sent. Default `console.error`. */
  readonly onError: (error: unknown) => void
}

/** The settings of net in one world. */
export interface Net {
  /** With the defaults filled in. */
  readonly settings: NetSettings
}

/** All that net keeps for one world. */
export interface NetState {
  readonly world: World
  readonly engine: Engine
  settings: NetSettings
  readonly ids: NetIds
  readonly relevance: Hooks<Relevance>
  /** What `addDistanceRelevance` set up. Its test is also among the hooks. */
  distance: DistanceRelevance | undefined
  /** Of all that has a `Transform`, from the first `addDistanceRelevance` on. */
  transforms: SpatialIndex | undefined
  hostPositions: HostPositions | undefined
  /** Made when first needed, so that the game may go on declaring things until then. */
  server: Server | undefined
  client: Client | undefined
}

/** Installed at the first need, and `installNet` may follow that, so the settings are not the plugin's. */
const plugin = definePlugin<NetState>({ name: 'net' })

const DEFAULTS: NetSettings = Object.freeze({
  maxRequestBytes: 4000,
  maxMessageRate: 120,
  maxUnreadBytes: 0x80_0000,
  maxUpdateBytes: 0x1000_0000,
  maxEntities: 2_000_000,
  maxHandshakeTime: 60,
  silentAfter: 3,
  maxSilence: Infinity,
  relevanceChecks: 1000,
  audienceChecks: 10_000,
  viewDelay: 0.1,
  maxRewind: 0.5,
  teleportDistance: undefined,
  replicatePositions: undefined,
  onError: (error: unknown) => console.error(error),
})

const CHECKS: Checks<NetSettings> = {
  maxRequestBytes: is.integer(256, 0x1000_0000),
  maxMessageRate: is.orInfinity(is.between(1, 1e9)),
  maxUnreadBytes: is.integer(1024, Number.MAX_SAFE_INTEGER),
  maxUpdateBytes: is.integer(1024, 0x7fff_ffff),
  maxEntities: is.integer(1, 16_000_000),
  maxHandshakeTime: is.orInfinity(is.positive),
  silentAfter: is.orInfinity(is.between(1, 1e9)),
  maxSilence: is.orInfinity(is.between(1, 1e9)),
  relevanceChecks: is.orInfinity(is.integer(1, 0xffff_ffff)),
  audienceChecks: is.orInfinity(is.integer(1, 0xffff_ffff)),
  viewDelay: is.between(0, 10),
  maxRewind: is.between(0, 10),
  teleportDistance: is.orInfinity(is.positive),
  replicatePositions: is.boolean,
  onError: is.function,
}

/** Changes net's settings, before the first `acceptClient` or `connectToServer`. Without this call the defaults hold. */
export function installNet(world: World, options?: Partial<NetSettings>): Net {
  checkOptions('installNet', options, CHECKS)
  engineOf(world).checkNotReset()
  const net = netState(world)
  if (net.settings !== DEFAULTS) throw new Error('installNet: already installed in this world; use netOf(world)')
  if (net.server || net.client) throw new Error('installNet: call it before acceptClient or connectToServer')
  net.settings = withDefaults(DEFAULTS, options)
  net.engine.prediction.usesHistory ||= (options?.viewDelay ?? options?.maxRewind) !== undefined
  return netOf(world)
}

/** What `installNet` returned, or the defaults before that. */
export function netOf(world: World): Net {
  return { settings: netState(world).settings }
}

const TELEPORT_METRES = 5

export function teleportDistanceOf({ world, settings }: NetState): number {
  return settings.teleportDistance ?? TELEPORT_METRES * coreOf(world).settings.unitsPerMetre
}

/** The past positions that this end keeps, if the game has a use for them. */
export function historyOf(net: NetState): History | undefined {
  const { world, engine, settings, hostPositions } = net
  if (engine.history || !engine.prediction.usesHistory) return engine.history
  const isServer = coreOf(world).settings.authority
  if (isServer && settings.maxRewind === 0) return undefined
  // A client's clock may be up to a second behind its latest update.
  const span = isServer ? settings.maxRewind : settings.viewDelay + 1
  return startHistory(world, { span, teleportDistance: teleportDistanceOf(net) }, hostPositions?.Position)
}

/** Hands an error to `onError`, and never throws. */
export function report({ settings }: NetState, error: unknown): void {
  try {
    settings.onError(error)
  } catch (failure) {
    console.error(failure)
  }
}

export function findNet(world: World): NetState | undefined {
  return plugin.findState(world)
}

/** Made at the first need, with the default settings. */
export function netState(world: World): NetState {
  return findNet(world) ?? plugin.install(world, {}, () => createState(world))
}

function createState(world: World): NetState {
  const net: NetState = {
    world,
    engine: engineOf(world),
    settings: DEFAULTS,
    ids: new NetIds(world),
    relevance: new Hooks(),
    distance: undefined,
    transforms: undefined,
    hostPositions: undefined,
    server: undefined,
    client: undefined,
  }
  onRemoving(world, (eid) => {
    const id = net.ids.forget(eid)
    net.server?.noteRemoval(eid, id)
  })
  net.engine.onReset(() => {
    for (const end of [net.client, ...(net.server?.peers.values() ?? [])])
      end?.endpoint.close('net.reset', 'The world was reset.')
  })
  return net
}
