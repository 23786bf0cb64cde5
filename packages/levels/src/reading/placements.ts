import type { Vec3 } from '@bitplay/core'
import { show } from '@bitplay/core/plugin'
import type {
  Described,
  Level,
  LevelCapturePoint,
  LevelChest,
  LevelDoor,
  LevelFlag,
  LevelPickup,
  LevelPoint,
  LevelStart,
  LevelZone,
  Placed,
} from '../level.ts'
import type { Budget } from './budget.ts'
import { describe, type Where } from './faults.ts'
import { Ids } from './ids.ts'
import type { LevelKind } from './kinds.ts'
import {
  capturePointOptions,
  chestOptions,
  doorOptions,
  flagOptions,
  keyOf,
  pickupOptions,
  pointOptions,
  radiusOf,
  startOptions,
} from './object-options.ts'
import { ownProperty, type PropertyOwner } from './properties.ts'
import { describeUnclaimed, listObjects, mergeProperties, type Unclaimed } from './unclaimed.ts'
import { as } from './values.ts'

/** What any reader knows of something to place. */
export interface Placeable extends PropertyOwner {
  readonly kind: Exclude<LevelKind, 'ignore' | 'wall' | 'lowWall'>
  readonly name: string
  /** Makes a default or duplicate id unique: Tiled's object id, a tile's cell, or a glTF node's index. */
  readonly serial: string
  /** Its id if it has neither an `id` property nor a name. Default: one from its kind and serial. */
  readonly defaultId?: string
}

/** How large something was drawn. */
export interface Extent {
  /** Level units to one of the file's, for a `radius` property. */
  readonly scale: number
  /** The sides of the box round it before it is turned, in level units. `undefined` for a mere marker. */
  readonly size: Vec3 | undefined
  /** Half the longer of its sides on the ground. `undefined` if it is too small to be meant as an area. */
  readonly reach: number | undefined
  /** Whether it is a circle or a ball. */
  readonly isRound: boolean
}

/** Gives a level's objects their ids and options, and warns of likely mistakes. */
export class Placements {
  readonly lists = {
    starts: [] as LevelStart[],
    points: [] as LevelPoint[],
    doors: [] as LevelDoor[],
    pickups: [] as LevelPickup[],
    zones: [] as LevelZone[],
    chests: [] as LevelChest[],
    capturePoints: [] as LevelCapturePoint[],
    flags: [] as LevelFlag[],
  }
  readonly warnings: string[]
  private readonly ids = new Ids()
  private readonly keysNeeded: { where: Where; key: string }[] = []
  /** These get their properties last, since a link needs its target's id. */
  private readonly described = new Map<Described, Placeable>()

  constructor(
    readonly budget: Budget,
    warnings: readonly string[] = [],
  ) {
    this.warnings = [...warnings]
  }

  /** Adds anything but a door. `turn` is the yaw that its own rotation gives. */
  add(thing: Placeable, position: Vec3, turn: number, extent: Extent): void {
    const { kind } = thing
    const id = this.idOf(thing)
    const placed = { id, position }
    if (kind === 'start') this.lists.starts.push({ id, position, ...startOptions(thing, turn) })
    else if (kind === 'point') this.lists.points.push({ id, position, ...pointOptions(thing, turn) })
    else if (kind === 'pickup') this.addPickup(thing, placed)
    else if (kind === 'chest') this.lists.chests.push(this.describe(thing, placed, chestOptions(thing)))
    else if (kind === 'zone') this.addZone(thing, placed, turn, extent)
    else if (kind === 'flag') this.addFlag(thing, placed, extent)
    else {
      const options = capturePointOptions(thing, radiusOf(thing, extent.scale) ?? extent.reach)
      this.lists.capturePoints.push(this.describe(thing, placed, options))
    }
  }

  addDoor(thing: Placeable, panel: Pick<LevelDoor, 'position' | 'facing' | 'size' | 'node'>): LevelDoor {
    const door = { id: this.idOf(thing), ...panel, ...doorOptions(thing) }
    const key = keyOf(thing)
    this.lists.doors.push(door)
    if (key && door.startLock === 'locked') this.keysNeeded.push({ where: thing.where, key })
    return door
  }

  /** Call it once everything has been added. `where` is the file. */
  finish(where: Where, unclaimed: readonly Unclaimed[]): Pick<Level, keyof Placements['lists'] | 'objects'> {
    const objects = listObjects(unclaimed, this.ids, this.budget)
    for (const [placed, thing] of this.described) Object.assign(placed, { properties: this.propertiesOf(thing) })
    this.checkKeys()
    if (this.lists.starts.length + this.lists.points.length === 0) {
      const advice = 'give an object the class "start", or list your own word for it in the names option'
      this.warn(where, `this level has no start and no respawn point: ${advice}${describeUnclaimed(objects)}`)
    }
    const { starts, points, doors, pickups, ...optional } = this.lists
    const found = Object.entries(optional).filter(([, list]) => list.length > 0)
    return { starts, points, doors, pickups, ...Object.fromEntries(found), objects }
  }

  /** With links as ids, so call it after `finish`. */
  propertiesOf(owner: PropertyOwner): Described['properties'] {
    return mergeProperties(owner, this.ids, this.budget)
  }

  warn(where: Where, cause: string): void {
    this.budget.hold('warnings', 1, where)
    this.warnings.push(describe(where, cause))
  }

  private checkKeys(): void {
    const items = new Set(this.lists.pickups.map(({ item }) => item))
    // `key.cellar.spare` also opens a lock that asks for `key.cellar`, so add each item's parent tags.
    for (const item of items) if (item.includes('.')) items.add(item.slice(0, item.lastIndexOf('.')))
    for (const { where, key } of this.keysNeeded) {
      if (!items.has(key))
        this.warn(where, `this door is locked, and no pickup in the level holds its key ${show(key)}`)
    }
  }

  private addPickup(thing: Placeable, placed: Placed): void {
    const options = pickupOptions(thing)
    if (options) this.lists.pickups.push({ ...placed, ...options })
    else this.warn(thing.where, 'this pickup is left out, as it has no item property')
  }

  private addZone(thing: Placeable, placed: Placed, turn: number, { scale, size, reach, isRound }: Extent): void {
    const radius = radiusOf(thing, scale) ?? (isRound ? reach : undefined)
    const shape = radius ? { radius } : size && { size, yaw: turn + 0 }
    if (shape) this.lists.zones.push(this.describe(thing, placed, shape))
    else this.warn(thing.where, 'this zone is left out, as it has neither an area nor a radius property')
  }

  private addFlag(thing: Placeable, placed: Placed, { scale }: Extent): void {
    const options = flagOptions(thing, radiusOf(thing, scale))
    if (options) this.lists.flags.push(this.describe(thing, placed, options))
    else this.warn(thing.where, 'this flag is left out, as it has no team property')
  }

  private describe<Options>(thing: Placeable, placed: Placed, options: Options): Described & Options {
    const described = { ...placed, ...options, properties: {} }
    this.described.set(described, thing)
    return described
  }

  private idOf(thing: Placeable): string {
    const wanted =
      ownProperty(thing, 'id', as.text) ?? (thing.name || thing.defaultId || `${thing.kind}-${thing.serial}`)
    const id = this.ids.take(wanted, thing.serial)
    if (id !== wanted) this.warn(thing.where, `the id ${show(wanted)} is a duplicate, so this one is ${show(id)}`)
    return id
  }
}
