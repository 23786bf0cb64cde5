import { ByteWriter } from '@bitplay/codec'
import { coreOf, getController, getTime, on } from '@bitplay/core'
import { exists, follow, handleOf, joinSaves } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { NetState } from '../state.ts'
import type { Rename } from '../wire/ids.ts'
import { EVENT, OPS } from '../wire/messages.ts'
import { sealProtocol, type Protocol } from '../wire/protocol.ts'
import { toRow, writeRow, type NetId } from '../wire/values.ts'
import { Allowance, Stalls } from './allowance.ts'
import type { InputBudget } from './input-budget.ts'
import { Mirror } from './mirror.ts'
import type { Peer } from './peer.ts'
import { Records } from './records.ts'
import { callPredicate } from './interest/relevance.ts'
import { Reviews } from './interest/reviews.ts'
import { Holdings, TableSets } from './table-sets.ts'

/** Seconds. So many of the costliest links may follow each other at once. */
const CONNECTION_BURST = 5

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
  readonly dirtyAudiences = new Set<number>()
  /** Whether that goes for every entity that has a predicate, or for every entity at all. */
  dirtyScope: 'none' | 'predicates' | 'all' = 'none'
  clockJumped = false
  /** By player. It outlives a link. */
  readonly budgets = new Map<number, InputBudget>()
  /** The time of the round of updates before the last. */
  sentBefore = 0
  readonly reviews = new Reviews(this)
  readonly stalls = new Stalls()
  /** The client whose request, with its listeners, is running. */
  asker: Peer | undefined = undefined
  sending = false
  /** The bytes in the latest first update. */
  welcomeSize = 0
  /** The time of the last round of updates. */
  sentAt: number
  /** The writes that could not be sent, for `onError` once the updates have left. */
  readonly faults: Error[] = []
  /** The entities whose stable id may have changed. */
  private readonly renamed = new Set<number>()
  /** By player. It outlives a link. */
  private readonly connections = new Map<number, Allowance>()
  /** By controller: its character. */
  private readonly characters = new Map<number, number>()

  constructor(readonly net: NetState) {
    const { world, engine } = net
    this.protocol = sealProtocol(engine)
    this.holdings = new Holdings(new TableSets(this.protocol.tables))
    const report = (fault: Error): void => void this.faults.push(fault)
    this.mirrors = this.protocol.tables.map((table) => new Mirror(table, net, this.holdings, report))
    this.sentAt = getTime(world)
    follow(world, coreOf(world).StableId, (eid) => this.renamed.add(eid))
    engine.onAudienceDirty((eid) => (eid === undefined ? this.markPredicatesDirty() : this.dirtyAudiences.add(eid)))
    this.followOwners(world)
    this.followRequests(world)
    this.protocol.events.forEach((_, index) => this.forwardEvent(index))
    joinSaves(world, {
      afterLoad: ({ saved }) => {
        // The mirrors hear of a player's arrival as of any new rows.
        if (saved.isExport) return
        this.clockJumped = true
        engine.history?.forget()
        this.markAllDirty()
        for (const mirror of this.mirrors) mirror.resetRate()
      },
    })
  }

  markAllDirty(): void {
    this.dirtyScope = 'all'
  }

  forgetUnusedSets(): void {
    const { holdings, peers } = this
    if (holdings.sets.isCrowded)
      holdings.sets.keepOnly([holdings, ...Array.from(peers.values(), ({ view }) => view.held)])
  }

  noteRemoval(eid: number, id: NetId | undefined): void {
    for (const mirror of this.mirrors) mirror.forget(eid)
    if (id !== undefined) this.removals.push({ eid, id })
    const peer = this.peers.get(eid)
    if (peer) peer.isPlayerGone = true
    this.connections.delete(eid)
    this.budgets.delete(eid)
  }

  /** What a player's links may yet cost, in seconds. Its next link is not greeted while there is none left. */
  connectionsOf(player: number): Allowance {
    let allowance = this.connections.get(player)
    if (!allowance) this.connections.set(player, (allowance = new Allowance(this.net.world, 1, CONNECTION_BURST)))
    return allowance
  }

  /** Takes the marked entities, with all that they control or own, whose player may have changed with theirs. */
  takeDirtyAudiences(): Set<number> {
    if (this.dirtyAudiences.size === 0) return new Set()
    const { world } = this.net
    const owners = handleOf(world, coreOf(world).Owned).column('owner')
    const entities = new Set([...this.dirtyAudiences].filter((eid) => eid === 0 || exists(world, eid)))
    this.dirtyAudiences.clear()
    // Iterating a set also visits what is added meanwhile.
    for (const eid of entities) {
      for (const below of [...owners.referrers(eid), this.characters.get(eid) ?? 0])
        if (below !== 0) entities.add(below)
    }
    // A controller's parts may go by the rights of its character, as a pack that it wears does.
    for (const eid of entities) {
      const controller = getController(world, eid)
      if (controller !== 0) for (const part of this.net.engine.childrenOf(controller)) entities.add(part)
    }
    return entities
  }

  /** Names entities by their new stable ids, and has the fields that point at them sent again. */
  takeRenames(): Rename[] {
    if (this.renamed.size === 0) return []
    const { ids } = this.net
    const renames = [...this.renamed].flatMap((eid) => ids.adopt(eid))
    this.renamed.clear()
    for (const { eid } of renames) for (const mirror of this.mirrors) mirror.markReferrers(eid)
    return renames
  }

  private markPredicatesDirty(): void {
    if (this.dirtyScope === 'none') this.dirtyScope = 'predicates'
    if (this.asker) this.asker.needsFullReview = true
  }

  /** Notes what a request changes in the tables that `maxRate` may hold back. */
  private followRequests(world: World): void {
    for (const { store } of this.protocol.tables.filter(({ store }) => store.options.maxRate !== undefined))
      follow(world, store.table, (row) => this.asker?.touched.add(store.ownerOf(row)), { edits: true })
  }

  private followOwners(world: World): void {
    const { Owned, Controller, Player } = coreOf(world)
    const { characters, dirtyAudiences } = this
    const controllers = handleOf(world, Controller)
    const noteCharacter = (controller: number): void => {
      // The character that it had is no longer found through it, so that one is marked itself.
      dirtyAudiences.add(characters.get(controller) ?? controller)
      if (controllers.has(controller)) characters.set(controller, Controller.character[controller])
      else characters.delete(controller)
    }
    follow(world, [Owned, Controller, Player], (eid) => dirtyAudiences.add(eid))
    controllers.list().forEach(noteCharacter)
    follow(world, Controller, noteCharacter)
  }

  private forwardEvent(index: number): void {
    const { net } = this
    const { event, layout, to } = this.protocol.events[index]
    on(net.world, event, (payload) => {
      const out = new ByteWriter()
      out.count(EVENT + OPS * index)
      writeRow(
        out,
        layout,
        toRow(layout, payload, (eid) => net.ids.of(eid)),
      )
      for (const peer of this.peers.values()) {
        if (peer.phase === 'open' && (!to || callPredicate(net, () => to(payload, peer.player))))
          peer.outbox.array(out.view())
      }
    })
  }
}
