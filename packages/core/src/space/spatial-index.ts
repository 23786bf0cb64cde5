import type { Position, Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, is, type Checks } from '../checks/checks.ts'
import { NO_BYTES } from '../collections/arrays.ts'
import { EntitySet, type Members } from '../collections/entity-set.ts'
import type { CoreState } from '../core-state.ts'
import { controlledBy, controllerOf } from '../players/lookups.ts'
import { scanEntities } from '../storage/components.ts'
import type { Component } from '../storage/declaration.ts'
import { storeIn, type Store } from '../storage/store.ts'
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
  /** Call it once before the searches of an action. With `moves: 'anytime'` it reads every member's position. */
  catchUp(): void
  /** Fills `out` with the members whose position is within `radius`, and returns it. */
  findNear(position: Position, radius: number, out: Nearby): Nearby
  /** The same for the members that are within `margin` plus their own radius. */
  findReaching(position: Position, margin: number, out: Nearby): Nearby
}

/** The side of the smallest cells. Each level's are four times as wide as the last's. */
const CELL_METRES = 8
/** This level has one cell, for radii of any size. */
const TOP_LEVEL = 15
/** Widens a search by more than its arithmetic can round. */
const SLACK = 1 + 1e-9

/** Each member is in one cell, at the level whose cells suit its radius, so a giant does not widen the search for the rest. */
export class CellIndex implements SpatialIndex {
  private readonly entities = new EntitySet()
  private readonly cells = new Cells()
  /** By level. */
  private readonly cellsPerUnit = new Float64Array(TOP_LEVEL + 1)
  /** By level: the greatest radius that it has had. */
  private readonly widest = new Float64Array(TOP_LEVEL + 1)
  private readonly stores: Store[] = []
  private radii: { readonly values: Record<number, unknown> } | undefined = undefined
  /** The index of the ground's second axis in a position. */
  private readonly depth: 1 | 2
  private readonly at: Vec3 = [NaN, NaN, NaN]
  // An index that a game never uses costs it no upkeep: members are kept from the first look at them, and positions
  // from the first search.
  private isFollowing = false
  private isLive = false

  constructor(
    private readonly core: CoreState,
    private readonly options: SpatialIndexOptions = {},
  ) {
    this.depth = core.settings.up === 'y' ? 2 : 1
    let side = CELL_METRES * core.settings.unitsPerMetre
    for (let level = 0; level < TOP_LEVEL; level++, side *= 4) this.cellsPerUnit[level] = 1 / side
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

  catchUp(): void {
    if (this.isLive && this.core.settings.moves === 'anytime') this.sweep()
    else if (this.isLive && this.core.debug) this.core.space.auditMoves(this)
  }

  findNear(position: Position, radius: number, out: Nearby): Nearby {
    this.findCandidates(position, radius, false, out)
    return this.keepWithin(position, radius, undefined, out)
  }

  findReaching(position: Position, margin: number, out: Nearby): Nearby {
    this.findCandidates(position, margin, true, out)
    return this.keepWithin(position, margin, this.radii?.values as Float64Array | undefined, out)
  }

  /** Fills `out.ids` with at least those that are within `radius` as seen from above, with `padded` plus their own. */
  findCandidates(position: Position, radius: number, padded: boolean, out: Nearby): void {
    if (!this.isLive) this.start()
    this.core.space.applyMoves()
    const { cells } = this
    const x = position[0]
    const depth = position[this.depth] ?? 0
    out.size = 0
    for (let level = 0; level < cells.counts.length; level++) {
      if (cells.counts[level] === 0) continue
      const scale = this.cellsPerUnit[level]
      const reach = level === TOP_LEVEL ? 0 : (padded ? radius + this.widest[level] : radius) * SLACK
      const left = Math.floor((x - reach) * scale)
      const top = Math.floor((depth - reach) * scale)
      const columns = Math.floor((x + reach) * scale) - left + 1
      const rows = Math.floor((depth + reach) * scale) - top + 1
      // Looking at everyone is then cheaper, and also serves a radius that is infinite.
      if (!(columns * rows <= cells.size + 4)) return this.listAll(out)
      cells.collect(level, left | 0, top | 0, columns | 0, rows | 0, out)
    }
  }

  /** Reads every member's position. */
  sweep(): void {
    const { items, size } = this.entities
    const { space, players } = this.core
    const { x } = space.Transform
    const depth = this.depth === 1 ? space.Transform.y : space.Transform.z
    const placed = space.store.has
    const { character } = players.Controller
    const controls = this.options.controllers ? players.controllerStore.has : NO_BYTES
    for (let i = 0; i < size; i++) {
      const eid = items[i]
      const body = (eid < controls.length && controls[eid] === 1 && character[eid]) || eid
      // Reading the columns here makes a sweep three times as fast.
      if (body === eid && eid < placed.length && placed[eid] === 1) this.placeAt(eid, x[eid], depth[eid])
      else this.place(eid)
    }
  }

  /** An entity has moved, or has joined or left some index. */
  update(eid: number): void {
    if (this.entities.has(eid)) this.place(eid)
    else this.cells.remove(eid)
    const controller = this.options.controllers ? controllerOf(this.core, eid) : 0
    if (controller !== eid && this.entities.has(controller)) this.place(controller)
  }

  /** Fills `out` with where a member stands. */
  locate(eid: number, out: Vec3): boolean {
    const { core } = this
    return readPosition(core, (this.options.controllers && controlledBy(core, eid)) || eid, out)
  }

  private followAll(): void {
    if (this.isFollowing) return
    this.isFollowing = true
    if (this.options.controllers) this.core.players.partners.onChanged.add((eid) => this.reconsider(eid))
    for (const store of this.stores) this.follow(store)
  }

  private follow(store: Store): void {
    if (this.radii) store.editFollowers.add((eid) => this.isLive && this.core.space.markMoved(eid))
    store.followers.add((eid) => this.reconsider(eid))
    for (const eid of scanEntities(store)) this.reconsider(eid)
  }

  private reconsider(eid: number): void {
    const { filter } = this.options
    const isMember = this.isCovered(eid) && (filter === undefined || filter(eid))
    if (!isMember && !this.entities.has(eid)) return
    this.entities.toggle(eid, isMember)
    if (this.isLive) this.core.space.markMoved(eid)
  }

  private isCovered(eid: number): boolean {
    for (const store of this.stores) if (store.hasRows(eid)) return true
    return false
  }

  private start(): void {
    this.followAll()
    this.isLive = true
    this.core.space.addIndex(this)
    this.sweep()
  }

  private place(eid: number): void {
    const { at } = this
    if (this.locate(eid, at)) this.placeAt(eid, at[0], at[this.depth])
    else this.cells.remove(eid)
  }

  private placeAt(eid: number, x: number, depth: number): void {
    if (!Number.isFinite(x + depth)) return this.cells.remove(eid)
    const level = this.radii === undefined ? 0 : this.levelFor(eid)
    const scale = this.cellsPerUnit[level]
    this.cells.put(eid, level, Math.floor(x * scale) | 0, Math.floor(depth * scale) | 0)
  }

  private levelFor(eid: number): number {
    const radius = (this.radii!.values as Float64Array)[eid]
    let level = 0
    while (level < TOP_LEVEL && radius * this.cellsPerUnit[level] > 0.5) level++
    if (radius > this.widest[level]) this.widest[level] = radius
    return level
  }

  private listAll(out: Nearby): void {
    const { items, size } = this.entities
    out.size = 0
    for (let i = 0; i < size; i++) out.add(items[i])
  }

  /** Apart from `findCandidates`, so that the processor can wait for many positions at once. */
  private keepWithin(position: Position, radius: number, radii: Float64Array | undefined, out: Nearby): Nearby {
    const { at } = this
    const { ids, distances, size } = out
    const x = position[0]
    const y = position[1]
    const z = position[2] ?? 0
    let kept = 0
    for (let i = 0; i < size; i++) {
      const eid = ids[i]
      if (!this.locate(eid, at)) continue
      const dx = at[0] - x
      const dy = at[1] - y
      const dz = at[2] - z
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz)
      ids[kept] = eid
      distances[kept] = distance
      // Branchless, to avoid mispredictions. A position that is not finite is near nothing.
      kept += +(distance <= (radii === undefined ? radius : radius + radii[eid])) & +(distance < Infinity)
    }
    out.size = kept
    return out
  }
}

const CHECKS: Checks<SpatialIndexOptions> = { filter: is.function, radius: is.name, controllers: is.boolean }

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
