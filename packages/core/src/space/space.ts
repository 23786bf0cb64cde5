import type { Position, Vec3 } from '@bitplay/rules'
import { EntitySet } from '../collections/entity-set.ts'
import { Hooks } from '../collections/hooks.ts'
import { Spares } from '../collections/spares.ts'
import type { CoreState } from '../core-state.ts'
import { controllerOf } from '../players/lookups.ts'
import { declareComponent } from '../storage/components.ts'
import { noteFinding } from '../storage/debug.ts'
import type { Component } from '../storage/declaration.ts'
import { f64, setup } from '../storage/fields.ts'
import { storeOf, type Store } from '../storage/store.ts'
import { touch } from '../transactions/journal.ts'
import type { Positions } from './host-positions.ts'
import { Nearby } from './nearby.ts'
import type { Obstacles } from './obstacles.ts'
import { readPosition } from './positions.ts'
import type { Ray } from './ray.ts'
import type { CellIndex } from './spatial-index.ts'

const CELL_METRES = 8

const TRANSFORM = {
  /** In the host's unit, as are `y` and `z`. */
  x: f64(),
  y: f64(),
  z: f64(),
  /** Radians about the up axis. */
  yaw: f64(),
}
const PLACEMENT = { x: setup(f64()), y: setup(f64()), z: setup(f64()), yaw: setup(f64()) }

/** Core's component that says where things are. */
export interface SpaceComponents {
  /** The place and heading of what bitplay places, and of characters unless the host keeps their positions. */
  readonly Transform: Component<typeof TRANSFORM>
}

/** Where a world's things are, and what is in their way. */
export class Space implements SpaceComponents {
  readonly Transform: Component<typeof TRANSFORM>
  /** Where a thing with a stable id was first put. A load can then tell a level's edit from a move in play. */
  readonly Placement: Component<typeof PLACEMENT>
  readonly store: Store
  readonly host: Positions | undefined
  /** The index of the up axis in a position. */
  readonly up: 1 | 2
  /** Of the indexes' smallest cells, in the host's unit. The larger ones are made of whole small ones. */
  readonly cellSide: number
  readonly obstacles = new Hooks<Obstacles>()
  /** The components that `findNear` covers beside `Character` and `Transform`. */
  readonly findable: Store[] = []
  /** Core's own indexes, each made at its first use. */
  characters: CellIndex | undefined = undefined
  everything: CellIndex | undefined = undefined
  readonly results = new Spares(() => new Nearby())
  /** One that no cast is using. */
  spareRay: Ray | undefined = undefined
  /** What the host's `get` fills, unless it runs inside itself. */
  readonly hostAnswer: Vec3 = [NaN, NaN, NaN]
  /** Whether the host's `get` is running. An index may then be half way through its own work. */
  isAskingHost = false
  /** The indexes that have been searched. */
  private readonly indexes: CellIndex[] = []
  /** Whether one of them has controllers stand where their characters do. */
  private followsControllers = false
  /** How many of the followers of `Transform`'s edits are the indexes'. */
  private ownEditFollowers = 0
  private readonly cellsPerUnit: number
  /** Who has moved since the last search. Many moves of one entity then cost an index one update. */
  private readonly moved = new EntitySet()
  /** Whose `Transform` was last announced by `edit` in this step. Its write may come after a search, so it stays in `moved`. */
  lastEdited = 0
  /** In debug mode with announced moves: where the host had each entity when the indexes last heard of it. */
  private readonly announced: Map<number, string> | undefined

  constructor(private readonly core: CoreState) {
    this.Transform = declareComponent(core, 'core.transform', TRANSFORM, { replicate: 'all' })
    this.Placement = declareComponent(core, 'core.placement', PLACEMENT, { copy: false })
    this.store = storeOf(this.Transform)
    this.host = core.settings.positions
    this.up = core.settings.up === 'y' ? 1 : 2
    this.cellSide = CELL_METRES * core.settings.unitsPerMetre
    this.cellsPerUnit = 1 / this.cellSide
    this.announced = core.debug && core.settings.moves === 'announced' && this.host ? new Map() : undefined
  }

  addIndex(index: CellIndex): void {
    for (const eid of this.announced ? index.members.toArray() : []) this.remember(eid)
    this.followsControllers ||= index.options.controllers === true
    if (this.indexes.push(index) > 1) return
    const markMoved = (eid: number): void => this.markMoved(eid)
    this.store.followers.add(markMoved)
    if (this.core.settings.moves === 'anytime') return
    this.store.editFollowers.add((eid) => markMoved((this.lastEdited = eid)))
    this.ownEditFollowers = 1
  }

  /** Announces that a `Transform` is about to be set. Most moves stay in their cell, and then cost the indexes nothing. */
  announceMove(eid: number, position: Position): void {
    const { store, Transform } = this
    if (this.core.tracking || store.editFollowers.list.length > this.ownEditFollowers) touch(store, eid)
    if (this.indexes.length === 0) return
    const scale = this.cellsPerUnit
    const x = Transform.x[eid]
    const depth = (this.up === 1 ? Transform.z : Transform.y)[eid]
    const toDepth = position[3 - this.up] ?? 0
    const staysInCell =
      Math.floor(x * scale) === Math.floor(position[0] * scale) &&
      Math.floor(depth * scale) === Math.floor(toDepth * scale)
    // One whose height is not finite is in no cell. A move to where it stands may be how the host tells of a direct write.
    const isInCell = Number.isFinite((this.up === 1 ? Transform.y : Transform.z)[eid])
    if (!staysInCell || !isInCell || (x === position[0] && depth === toDepth)) this.moved.add(eid)
  }

  markMoved(eid: number): void {
    if (this.indexes.length > 0) this.moved.add(eid)
  }

  /** Brings every index up to date with the moves that were announced. */
  applyMoves(): void {
    const { moved, indexes } = this
    if (moved.size === 0) return
    if (this.followsControllers) this.addControllers(moved)
    for (let i = 0; i < indexes.length; i++) indexes[i].refresh(moved)
    if (this.announced) for (const eid of moved.toArray()) this.remember(eid)
    moved.clear()
    if (this.lastEdited !== 0) moved.add(this.lastEdited)
  }

  private addControllers(moved: EntitySet): void {
    for (let i = moved.size - 1; i >= 0; i--) moved.add(controllerOf(this.core, moved.items[i]) || moved.items[i])
  }

  /** Reads every position that an index depends on. */
  sweep(): void {
    for (const index of this.indexes) index.refresh(index.members)
    for (const eid of this.announced?.keys() ?? []) this.remember(eid)
  }

  /** Notes the host's unannounced moves for debug mode. It finds those of a `Transform` as it does any direct write. */
  auditMoves(index: CellIndex): void {
    this.applyMoves()
    for (const eid of this.announced ? index.members.toArray() : []) {
      const before = this.announced!.get(eid)
      if (this.remember(eid) === before || before === undefined || this.store.has[eid] === 1) continue
      noteFinding(this.core, `entity ${eid}: it moved without setPosition() or syncPositions()`)
      this.markMoved(eid)
    }
  }

  private remember(eid: number): string {
    const at: Vec3 = [0, 0, 0]
    const place = readPosition(this.core, eid, at) ? at.join() : 'nowhere'
    this.announced!.set(eid, place)
    return place
  }
}
