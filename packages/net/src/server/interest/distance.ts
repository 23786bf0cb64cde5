import { coreOf, distanceBetween, getPlayer, getPosition, type Position, type Vec3 } from '@bitplay/core'
import {
  checkOptions,
  checkValue,
  createSpatialIndex,
  getCharacterIndex,
  guard,
  is,
  mustBe,
  Nearby,
  readPosition,
  reportFinding,
  withRoom,
  type Checks,
  type SpatialIndex,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { netState, type NetState } from '../../state.ts'
import type { Peer } from '../peer.ts'
import { addRelevance, callPredicate, type Relevance } from './relevance.ts'

/** The options of `addDistanceRelevance`. Distances are in the host's unit. */
export interface DistanceRelevanceOptions {
  /** What comes this near is sent. */
  radius: number
  /** How much farther it must go to be taken away again. Default: a tenth of `radius`. */
  margin?: number
  /** Where a player looks from, such as a spectator's camera. Default, and for `undefined`: where its character is. */
  viewpoint?: (viewer: number) => Position | undefined
  /** What is sent at any distance, such as team-mates. It is asked as `addRelevance` hooks are. Default: nothing. */
  always?: Relevance
}

const CHECKS: Checks<DistanceRelevanceOptions> = {
  radius: is.required(is.nonNegative),
  margin: is.nonNegative,
  viewpoint: is.function,
  always: is.function,
}

/**
 * Limits each client to what is near its player, and sends what comes near in that very step. What has no position of
 * its own, as players and resources, is always sent. A player that loses its position goes on seeing from where it last
 * was; one that never had any sees nothing that has one. Throws if the world has one already. Returns the function that
 * removes it.
 */
export function addDistanceRelevance(world: World, options: DistanceRelevanceOptions): () => void {
  const net = netState(world)
  checkValue('addDistanceRelevance', 'the options', options, is.object)
  checkOptions('addDistanceRelevance', options, CHECKS)
  if (net.distance) throw new Error('addDistanceRelevance: this world has one already; remove that first')
  net.transforms ??= createSpatialIndex(world, coreOf(world).Transform)
  const distance = new DistanceRelevance(net, { ...options }, [net.transforms, getCharacterIndex(world)])
  const remove = addRelevance(world, (eid, viewer) => distance.accepts(eid, viewer))
  net.distance = distance
  return () => {
    if (net.distance === distance) net.distance = undefined
    remove()
  }
}

/** Where one client looks from, and what it found there. */
interface Sight {
  /** NaN until it has been anywhere. */
  readonly from: Vec3
  /** The entities within the outer radius, in the last round. */
  inRange: number[]
  /** The entities that may have to come or go in this round. */
  crossing: number[]
}

/** The test of `addDistanceRelevance`, and the searches that tell whom it is worth asking about. */
export class DistanceRelevance {
  private readonly outerRadius: number
  private readonly sights = new WeakMap<Peer, Sight>()
  private readonly nearby = new Nearby()
  private readonly at: Vec3 = [0, 0, 0]
  /** By entity: the last search that found it. */
  private foundIn = new Float64Array(0)
  private search = 0
  /** Of the entities that this round asks about: those that only a search can bring into sight, and the others. */
  private placed: number[] = []
  private others: number[] = []

  constructor(
    private readonly net: NetState,
    private readonly options: DistanceRelevanceOptions,
    private readonly indexes: readonly SpatialIndex[],
  ) {
    this.outerRadius = options.radius + (options.margin ?? options.radius / 10)
  }

  accepts(eid: number, viewer: number): boolean {
    const { net, at } = this
    const peer = net.server!.peers.get(viewer)!
    if (!readPosition(net.world, eid, at)) return true
    const { from } = this.sightOf(peer)
    const distance = distanceBetween(at, from)
    return distance <= (peer.view.sees(eid) ? this.outerRadius : this.options.radius) || this.isAlwaysSent(eid, viewer)
  }

  beginRound(reviewed: readonly number[], clients: number): void {
    this.placed = []
    this.others = []
    if (clients === 0) return
    for (const index of this.indexes) index.catchUp()
    this.foundIn = withRoom(this.foundIn, this.net.engine.idLimit)
    for (const eid of reviewed) (this.isPlaced(eid) ? this.placed : this.others).push(eid)
  }

  /** Searches around a client's player. Call it before anything is asked for that client. */
  lookAround(peer: Peer): void {
    const { nearby, foundIn } = this
    const sight = this.sightOf(peer)
    const before = sight.inRange
    const search = ++this.search
    this.locate(peer.player, sight.from)
    sight.inRange = []
    sight.crossing = []
    for (const index of Number.isNaN(sight.from[0]) ? [] : this.indexes) {
      const { ids, distances, size } = index.findNear(sight.from, this.outerRadius, nearby)
      for (let i = 0; i < size; i++) {
        const eid = ids[i]
        if (foundIn[eid] === search) continue
        foundIn[eid] = search
        sight.inRange.push(eid)
        if (distances[i] <= this.options.radius && !peer.view.sees(eid)) sight.crossing.push(eid)
      }
    }
    for (const eid of before) if (foundIn[eid] !== search && peer.view.sees(eid)) sight.crossing.push(eid)
  }

  /** The entities that have come near a client or left it, changed or not. */
  listCrossing(peer: Peer): readonly number[] {
    return this.sightOf(peer).crossing
  }

  /** Right after `lookAround`: the round's entities, less those that are far and unseen. */
  narrow(peer: Peer): number[] {
    const { foundIn, search } = this
    const { view, player } = peer
    const list = [...this.others]
    for (const eid of this.placed)
      if (foundIn[eid] === search || view.sees(eid) || this.isAlwaysSent(eid, player)) list.push(eid)
    return list
  }

  private isAlwaysSent(eid: number, viewer: number): boolean {
    const { always } = this.options
    return always !== undefined && callPredicate(this.net, () => always(eid, viewer))
  }

  private isPlaced(eid: number): boolean {
    const { world } = this.net
    return (
      this.indexes.some(({ members }) => members.has(eid)) &&
      getPlayer(world, eid) === 0 &&
      readPosition(world, eid, this.at)
    )
  }

  /** Leaves `from` as it is if the player is nowhere. */
  private locate(viewer: number, from: Vec3): void {
    const { world } = this.net
    const { viewpoint } = this.options
    guard(world, () => {
      const position = viewpoint?.(viewer) ?? getPosition(world, viewer)
      if (is.position.test(position)) for (let axis = 0; axis < 3; axis++) from[axis] = position![axis] ?? 0
      else if (position) reportFinding(world, mustBe('the answer of viewpoint', is.position.expected, position))
    })
  }

  private sightOf(peer: Peer): Sight {
    let sight = this.sights.get(peer)
    if (!sight) this.sights.set(peer, (sight = { from: [NaN, NaN, NaN], inRange: [], crossing: [] }))
    return sight
  }
}
