import { on } from '@bitplay/core'
import { controlledBy, exists, storeOf, type CoreState } from '@bitplay/core/internal'
import { joinSaves } from '@bitplay/core/plugin'
import { ByteWriter } from '@bitplay/save/internal'
import type { NetState } from '../state.ts'
import type { Rename } from '../wire/ids.ts'
import { EVENT, OPS } from '../wire/messages.ts'
import { sealProtocol, type Protocol } from '../wire/protocol.ts'
import { toRow, writeRow, type NetId } from '../wire/values.ts'
import { Mirror } from './mirror.ts'
import type { Peer } from './peer.ts'
import { Records } from './records.ts'
import { ask } from './relevance.ts'
import { Holdings, TableSets } from './table-sets.ts'

/** The authority's side of net: its mirrors and links, and what has happened since the last update. */
export class Server {
  readonly protocol: Protocol
  readonly mirrors: readonly Mirror[]
  /** The tables in which the mirrors hold each entity. */
  readonly holdings: Holdings
  readonly records = new Records(this)
  /** By player. */
  readonly peers = new Map<number, Peer>()
  /** The removed entities that had a name. */
  removals: { eid: number; id: NetId }[] = []
  /** The entities whose audiences must be asked again. */
  readonly doubtful = new Set<number>()
  /** Whether that goes for every entity that has a predicate, or for every entity at all. */
  doubt: 'none' | 'predicates' | 'all' = 'none'
  clockJumped = false
  /** The entity that relevance hooks were last asked about in turn. */
  cursor = 0
  sending = false
  /** The bytes in the latest first update. */
  welcomeSize = 0
  /** The time of the last round of updates. */
  sentAt: number
  /** The writes that could not be sent, for `onError` once the updates have left. */
  readonly faults: Error[] = []
  /** The entities whose stable id may have changed. */
  private readonly relabelled = new Set<number>()

  constructor(readonly net: NetState) {
    const { core, ids } = net
    this.protocol = sealProtocol(core)
    this.holdings = new Holdings(new TableSets(this.protocol.tables))
    const report = (fault: Error): void => void this.faults.push(fault)
    this.mirrors = this.protocol.tables.map((table) => new Mirror(table, ids, this.holdings, report))
    this.sentAt = core.clock.time
    storeOf(core.players.StableId).followers.add((eid) => this.relabelled.add(eid))
    core.replication.onAudienceDirty.add((eid) =>
      eid === undefined ? this.reconsiderPredicates() : this.doubtful.add(eid),
    )
    this.followOwners(core)
    this.protocol.events.forEach((_, index) => this.forwardEvent(index))
    joinSaves(core.world, {
      afterLoad: () => {
        this.clockJumped = true
        this.reconsiderAll()
        for (const mirror of this.mirrors) mirror.resetRate()
      },
    })
  }

  reconsiderAll(): void {
    this.doubt = 'all'
  }

  noteRemoval(eid: number, id: NetId | undefined): void {
    for (const mirror of this.mirrors) mirror.forget(eid)
    if (id !== undefined) this.removals.push({ eid, id })
    const peer = this.peers.get(eid)
    if (peer) peer.orphaned = true
  }

  /** The doubtful entities with all that they control or own, whose player may have changed with theirs. */
  takeDoubtful(): Set<number> {
    const { core } = this.net
    const owned = core.players.ownedStore.column('owner').links!
    const entities = new Set([...this.doubtful].filter((eid) => eid === 0 || exists(core, eid)))
    this.doubtful.clear()
    // Iterating a set also visits what is added meanwhile.
    for (const eid of entities) {
      for (const below of [...owned.all(eid), controlledBy(core, eid)]) if (below !== 0) entities.add(below)
    }
    return entities
  }

  /** Names entities by their new stable ids, and has the fields that point at them sent again. */
  takeRenames(): Rename[] {
    if (this.relabelled.size === 0) return []
    const { core, ids } = this.net
    const renames = [...this.relabelled].flatMap((eid) => ids.adopt(eid))
    this.relabelled.clear()
    for (const { eid } of renames)
      for (const { links, store } of core.references)
        for (const row of links!.all(eid)) store.editFollowers.list.forEach((follower) => follower(row))
    return renames
  }

  private reconsiderPredicates(): void {
    if (this.doubt === 'none') this.doubt = 'predicates'
  }

  private followOwners({ players }: CoreState): void {
    const doubt = (eid: number): void => void this.doubtful.add(eid)
    for (const store of [players.ownedStore, players.controllerStore, players.playerStore]) store.followers.add(doubt)
    // A character that loses its controller is no longer found through it.
    const characters = new Map<number, number>()
    const follow = (controller: number): void => {
      doubt(characters.get(controller) ?? controller)
      if (players.controllerStore.has[controller] === 1)
        characters.set(controller, players.Controller.character[controller])
      else characters.delete(controller)
    }
    players.controllerStore.has.forEach((has, controller) => has === 1 && follow(controller))
    players.controllerStore.followers.add(follow)
  }

  private forwardEvent(index: number): void {
    const { net } = this
    const { event, layout } = this.protocol.events[index]
    const { to } = net.core.replication.events.get(event.name)!
    on(net.core.world, event, (payload) => {
      const out = new ByteWriter()
      out.count(EVENT + OPS * index)
      writeRow(
        out,
        layout,
        toRow(layout, payload, (eid) => net.ids.of(eid)),
      )
      for (const peer of this.peers.values()) {
        if (peer.phase === 'open' && (!to || ask(net, () => to(payload, peer.player)))) peer.news.array(out.view())
      }
    })
  }
}
