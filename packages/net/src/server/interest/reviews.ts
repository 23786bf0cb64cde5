import { getPlayer } from '@bitplay/core'
import { exists } from '@bitplay/core/plugin'
import type { Peer } from '../peer.ts'
import type { Server } from '../server.ts'

/** Decides which entities the hooks and audiences are asked about in a round, for each client. */
export class Reviews {
  /** Those for every client. */
  private common = new Set<number>()
  private commonList: readonly number[] = []
  /** In a round after `refreshAudiences` for all: the players whose own entities were marked too. */
  private refreshed: Set<number> | undefined = undefined
  /** The entity that relevance hooks were last asked about in turn. */
  private relevanceCursor = 0
  /** The same for predicates, and how many ids they have yet to pass. */
  private audienceCursor = 0
  private audienceBacklog = 0
  /** Where their way round turns back. Later ids were asked about when they came. */
  private audienceLimit = 0

  constructor(private readonly server: Server) {}

  /** Starts a round, once its changes have been collected. */
  collect(): void {
    if (!this.isQuiet()) this.gather()
    this.server.net.distance?.beginRound(this.commonList, this.server.peers.size)
  }

  /** Each entity comes once, since asking twice would send its changes twice. */
  listFor(peer: Peer): readonly number[] {
    const { distance } = this.server.net
    if (!distance && !this.refreshed && peer.touched.size === 0) return this.commonList
    const own = new Set([...this.listRefreshed(peer), ...peer.touched, ...(distance?.listCrossing(peer) ?? [])])
    this.addChildren(own)
    const list = distance ? distance.narrow(peer) : [...this.commonList]
    for (const eid of own) if (!this.common.has(eid)) list.push(eid)
    return list
  }

  /** Whether the last round had nothing to ask about, and this one has nothing either. Shared changes need no asking. */
  private isQuiet(): boolean {
    const { dirtyAudiences, dirtyScope, records, net } = this.server
    const waiting = this.common.size + this.audienceBacklog + dirtyAudiences.size + records.changed.size
    return waiting === 0 && dirtyScope === 'none' && net.relevance.list.length === 0
  }

  private gather(): void {
    const { server } = this
    const { world, engine } = server.net
    const { dirtyScope, holdings } = server
    const common = (this.common = server.takeDirtyAudiences())
    server.dirtyScope = 'none'
    this.refreshed = undefined
    if (dirtyScope === 'predicates') {
      this.refreshed = new Set([...common].map((eid) => getPlayer(world, eid)))
      this.audienceBacklog = this.audienceLimit = engine.idLimit
      common.add(0)
    }
    for (const eid of server.records.changed.keys()) common.add(eid)
    if (dirtyScope === 'all')
      for (let eid = 0; eid < engine.idLimit; eid++) if (!holdings.of(eid).isEmpty) common.add(eid)
    this.addNextForRelevance()
    this.addNextForAudiences()
    this.addChildren(common)
    this.commonList = [...common]
  }

  /** Who sees a part may follow from its whole. Iterating a set also visits what is added meanwhile. */
  private addChildren(entities: Set<number>): void {
    const { engine } = this.server.net
    for (const eid of entities) for (const child of engine.childrenOf(eid)) entities.add(child)
  }

  /** What a client may no longer see must go at once. What it may see now can wait, unless it has changed itself. */
  private listRefreshed({ player, view, needsFullReview }: Peer): Iterable<number> {
    if (!this.refreshed) return []
    if (!needsFullReview && !this.refreshed.has(player)) return view.guarded
    const { holdings, net } = this.server
    const asksHooks = needsFullReview && net.relevance.list.length > 0
    const list: number[] = []
    for (let eid = 0; eid < net.engine.idLimit; eid++) {
      const tables = holdings.of(eid)
      if (asksHooks ? !tables.isEmpty : tables.isGuarded) list.push(eid)
    }
    return list
  }

  /** A viewer's own move changes what is near it, without any of that having changed. */
  private addNextForRelevance(): void {
    const { world, engine, relevance, settings } = this.server.net
    let checks = relevance.list.length > 0 ? settings.relevanceChecks : 0
    for (let left = engine.idLimit; left > 0 && checks > 0; left--) {
      this.relevanceCursor = (this.relevanceCursor + 1) % engine.idLimit
      if (!exists(world, this.relevanceCursor)) continue
      this.common.add(this.relevanceCursor)
      checks--
    }
  }

  /** A new refresh goes on from where the last one is, so that frequent ones starve no entity. */
  private addNextForAudiences(): void {
    if (this.audienceBacklog === 0) return
    const { holdings, peers, net } = this.server
    let checks = net.settings.audienceChecks / peers.size
    for (; this.audienceBacklog > 0 && checks > 0; this.audienceBacklog--) {
      this.audienceCursor = (this.audienceCursor + 1) % this.audienceLimit
      if (!holdings.of(this.audienceCursor).isGuarded) continue
      this.common.add(this.audienceCursor)
      checks--
    }
  }
}
