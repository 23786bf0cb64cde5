import type { Position, Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, is, type Checks } from '../checks/checks.ts'
import { EntitySet, type Members } from '../collections/entity-set.ts'
import type { CoreState } from '../core-state.ts'
import { controlledBy } from '../players/lookups.ts'
import { scanEntities } from '../storage/components.ts'
import type { Component } from '../storage/declaration.ts'
import { storeIn, type Store } from '../storage/store.ts'
import { onRollbackFor } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import { Cells } from './cells.ts'
import type { Nearby } from './nearby.ts'
import { readPosition } from './positions.ts'

/** The options of `createSpatialIndex`. */
export interface SpatialIndexOptions {
  /** Which of the component's entities to keep. It is asked when `follow` would run. Default: all. */
  filter?: (eid: number) => boolean
  /** The name of the component's field that holds how far each reaches, for `findReaching`. Default: none, so 0. */
  radius?: string
  /** Whether a player or an AI stands where its character does, as for `getPosition`. Default false. */
  controllers?: boolean
}

/** Finds a component's entities by place. It follows `setPosition`, `write`, `edit`, rollbacks, loads and removals. */
export interface SpatialIndex {
  /** The entities that it keeps, placed or not. */
  readonly members: Members
  /**
   * Call it once before the searches of an action. With `moves: 'anytime'` it reads every member's position; if
   * `searches` is 1, it leaves that to the search, which does it faster.
   */
  catchUp(searches?: number): void
  /** Fills `out` with the members whose position is within `radius`, and returns it. */
  findNear(position: Position, radius: number, out: Nearby): Nearby
  /** The same for the members that are within `margin` plus their own radius. */
  findReaching(position: Position, margin: number, out: Nearby): Nearby
}

/** Keeps a set of entities in `Cells`. It stores no positions: they are read from where the game keeps them. */
export class CellIndex implements SpatialIndex {
  private readonly entities = new EntitySet()
  /** The members that stand at no `Transform` of their own. While there are none, loops need not ask about each. */
  private readonly elsewhere = new EntitySet()
  private readonly cells: Cells
  private readonly stores: Store[] = []
  private radii: { readonly values: unknown } | undefined = undefined
  /** The index of the ground's second axis in a position. */
  private readonly depth: 1 | 2
  private readonly at: Vec3 = [NaN, NaN, NaN]
  // An index that a game never uses costs it no upkeep: members are kept from the first look at them, and cells from
  // the first search.
  private isFollowing = false
  private isLive = false
  /** Whether the cells are out of date, so that the next search must look at every member. */
  private scansNext = false
  /** By member that a rollback is about to bring back: where it stood in `entities`. */
  private readonly returning = new Map<number, number>()

  constructor(
    private readonly core: CoreState,
    readonly options: SpatialIndexOptions,
  ) {
    this.depth = core.settings.up === 'y' ? 2 : 1
    this.cells = new Cells(core.space.cellSide)
  }

  get members(): Members {
    if (!this.isFollowing) this.followAll()
    return this.entities
  }

  /** Makes a component's entities members, from now on. */
  cover(store: Store): this {
    if (this.options.radius !== undefined) this.radii = store.column(this.options.radius)
    this.stores.push(store)
    if (this.isFollowing) this.follow(store)
    return this
  }

  catchUp(searches = Infinity): void {
    if (this.core.space.isAskingHost) return
    const isAnytime = this.core.settings.moves === 'anytime'
    this.scansNext = isAnytime && searches <= 1
    if (!this.isLive || this.scansNext) return
    if (isAnytime) this.refresh(this.entities)
    else if (this.core.debug) this.core.space.auditMoves(this)
  }

  findNear(position: Position, radius: number, out: Nearby): Nearby {
    out.reach = radius
    this.findCandidates(position, false, out)
    return this.keepWithin(position, radius, undefined, out)
  }

  findReaching(position: Position, margin: number, out: Nearby): Nearby {
    out.reach = margin
    this.findCandidates(position, true, out)
    return this.keepWithin(position, margin, this.radii?.values as Float64Array | undefined, out)
  }

  /** Fills `out.ids` with at least those that are within `out.reach` as seen from above, with `padded` plus their own. */
  findCandidates(position: Position, padded: boolean, out: Nearby): void {
    // A search inside the host's `get` leaves all else to the one that it has interrupted.
    if (this.core.space.isAskingHost) return this.scan(position, padded, out)
    if (this.scansNext) {
      this.scansNext = false
      return this.scan(position, padded, out)
    }
    if (!this.isLive) this.start()
    this.core.space.applyMoves()
    out.size = 0
    if (!this.cells.collect(position, this.depth, padded, out)) this.scan(position, padded, out)
  }

  /** Finds candidates without the cells. One coordinate of a `Transform` rules out most. */
  private scan(position: Position, padded: boolean, out: Nearby): void {
    const { items, size } = this.members
    const radii = padded ? (this.radii?.values as Float64Array | undefined) : undefined
    out.size = 0
    for (let i = 0; (i = this.skipFar(i, position[0], out.reach, radii)) < size; i++) out.add(items[i])
  }

  /** The first member from `start` on that may be in reach. Like `skipUnmoved`, it is a loop without calls. */
  private skipFar(start: number, fromX: number, radius: number, radii: Float64Array | undefined): number {
    const { items, size } = this.entities
    const { elsewhere } = this
    const { x } = this.core.space.Transform
    // Prompts lose a third of their speed to any further test in this loop.
    if (radii !== undefined && elsewhere.size === 0) {
      for (let i = start; i < size; i++) {
        const eid = items[i]
        if (Math.abs(x[eid] - fromX) <= radius + radii[eid]) return i
      }
      return size
    }
    for (let i = start; i < size; i++) {
      const eid = items[i]
      if (elsewhere.has(eid) || Math.abs(x[eid] - fromX) <= radius + (radii === undefined ? 0 : radii[eid])) return i
    }
    return size
  }

  /** Puts those of these entities that are members in the cells where they are now. */
  refresh({ items, size }: Pick<Members, 'items' | 'size'>): void {
    for (let i = this.skipUnmoved(items, 0, size); i < size; i = this.skipUnmoved(items, i + 1, size))
      this.place(items[i])
  }

  /** The first of `items` from `start` on that may have left its cell. A loop without calls sweeps twice as fast. */
  private skipUnmoved(items: Uint32Array, start: number, end: number): number {
    const { cells, elsewhere } = this
    const { Transform } = this.core.space
    const { x } = Transform
    const isMixed = elsewhere.size > 0
    const depth = this.depth === 1 ? Transform.y : Transform.z
    for (let i = start; i < end; i++) {
      const eid = items[i]
      if (eid >= x.length || (isMixed && elsewhere.has(eid)) || !cells.isAt(eid, x[eid], depth[eid])) return i
    }
    return end
  }

  /** The entity whose position a member has. */
  private bodyOf(eid: number): number {
    return (this.options.controllers && controlledBy(this.core, eid)) || eid
  }

  private locate(eid: number): boolean {
    return readPosition(this.core, this.bodyOf(eid), this.at)
  }

  private place(eid: number): void {
    const { at, cells, depth } = this
    if (!this.entities.has(eid) || !this.locate(eid)) return cells.remove(eid)
    if (!cells.isAt(eid, at[0], at[depth])) cells.put(eid, at, depth, this.radii?.values as Float64Array | undefined)
  }

  private followAll(): void {
    this.isFollowing = true
    this.core.players.partners.onChanged.add((eid) => this.reconsider(eid))
    this.core.space.store.followers.add((eid) => this.classify(eid))
    for (const store of this.stores) this.follow(store)
  }

  private follow(store: Store): void {
    if (this.radii) store.editFollowers.add((eid) => this.displace(eid))
    store.followers.add((eid) => this.reconsider(eid))
    for (const eid of scanEntities(store)) this.reconsider(eid)
  }

  private reconsider(eid: number): void {
    const { filter } = this.options
    let isMember = false
    for (const store of this.stores) isMember ||= store.hasRows(eid)
    if (isMember && (filter === undefined || filter(eid))) this.admit(eid)
    else this.dismiss(eid)
    this.classify(eid)
    this.displace(eid)
  }

  /** A rollback restores the members' order too, since a check may run in the middle of a loop over them. */
  private dismiss(eid: number): void {
    const { core, entities } = this
    if (core.journal && entities.has(eid)) this.keepPlace(eid, entities.indexOf(eid))
    entities.delete(eid)
  }

  /** Apart from `dismiss`, which would otherwise allocate for the closure on every call. */
  private keepPlace(eid: number, index: number): void {
    onRollbackFor(this.core, eid, () => void this.returning.set(eid, index))
  }

  private admit(eid: number): void {
    const { entities, returning } = this
    entities.add(eid)
    const index = returning.size > 0 ? returning.get(eid) : undefined
    if (index !== undefined && returning.delete(eid)) entities.moveTo(eid, index)
  }

  private classify(eid: number): void {
    const isElsewhere = this.entities.has(eid) && (!this.core.space.store.hasRows(eid) || this.bodyOf(eid) !== eid)
    this.elsewhere.toggle(eid, isElsewhere)
  }

  /** Takes an entity out of its cell until the next search, since the host must not be asked inside an observer. */
  private displace(eid: number): void {
    const { core } = this
    // What a check changes inside the host's `get` is taken back before the interrupted search reads the cells.
    if (!this.isLive || (core.space.isAskingHost && (core.journal || core.rollingBack))) return
    this.cells.remove(eid)
    if (this.entities.has(eid)) core.space.markMoved(eid)
  }

  private start(): void {
    this.isLive = true
    this.core.space.addIndex(this)
    this.refresh(this.members)
  }

  /** Apart from `findCandidates`, so that the processor can wait for many positions at once. */
  private keepWithin(position: Position, radius: number, radii: Float64Array | undefined, out: Nearby): Nearby {
    const { at, elsewhere } = this
    const { x, y, z } = this.core.space.Transform
    const isMixed = elsewhere.size > 0
    const { ids, distances, size } = out
    const fromX = position[0]
    const fromY = position[1]
    const fromZ = position[2] ?? 0
    let kept = 0
    for (let i = 0; i < size; i++) {
      const eid = ids[i]
      const inColumns = !isMixed || !elsewhere.has(eid)
      if (!inColumns && !this.locate(eid)) continue
      const dx = (inColumns ? x[eid] : at[0]) - fromX
      const dy = (inColumns ? y[eid] : at[1]) - fromY
      const dz = (inColumns ? z[eid] : at[2]) - fromZ
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz)
      ids[kept] = eid
      distances[kept] = distance
      // Branchless, to avoid mispredictions. A position that is not finite is near nothing.
      kept += +(distance <= radius + (radii === undefined ? 0 : radii[eid])) & +(distance < Infinity)
    }
    out.size = kept
    return out
  }
}

const CHECKS: Checks<SpatialIndexOptions> = {
  filter: is.function,
  radius: is.name,
  controllers: is.boolean,
}

/** A lasting index of a component's entities. Keep it in your plugin's state. */
export function createSpatialIndex(
  world: World,
  component: Component,
  options: SpatialIndexOptions = {},
): SpatialIndex {
  checkOptions('createSpatialIndex', options, CHECKS)
  const store = storeIn(world, 'createSpatialIndex', component, 'component')
  const { radius } = options
  if (radius !== undefined && !(radius in component && /^f(32|64)$/.test(store.fields[radius].kind)))
    throw new Error(`createSpatialIndex: ${store.name} has no f32 or f64 column named "${radius}"`)
  return new CellIndex(coreState(world), { ...options }).cover(store)
}
