import type { Vec3 } from '@bitplay/core'
import { show } from '@bitplay/core/plugin'
import type { Level, LevelDoor, LevelPickup, LevelPoint, LevelStart, Placed } from '../level.ts'
import { describe, type Where } from './faults.ts'
import { Ids } from './ids.ts'
import { doorOptions, keyOf, pickupOptions, pointOptions, startOptions } from './object-options.ts'
import { ownProperty, type PropertyOwner } from './properties.ts'
import { describeUnclaimed, listObjects, type Unclaimed } from './unclaimed.ts'
import { as } from './values.ts'

/** What any reader knows of something to place. */
export interface Placeable extends PropertyOwner {
  readonly kind: 'start' | 'point' | 'door' | 'pickup'
  readonly name: string
  /** Makes a default or duplicate id unique: Tiled's object id, a tile's cell, or a glTF node's index. */
  readonly serial: string
}

/** Gives a level's objects their ids and options, and warns of likely mistakes. */
export class Placements {
  readonly lists = {
    starts: [] as LevelStart[],
    points: [] as LevelPoint[],
    doors: [] as LevelDoor[],
    pickups: [] as LevelPickup[],
  }
  readonly warnings: string[]
  private readonly ids = new Ids()
  private readonly keysNeeded: { where: Where; key: string }[] = []

  constructor(warnings: readonly string[] = []) {
    this.warnings = [...warnings]
  }

  /** Adds anything but a door. `turn` is the yaw that its own rotation gives. */
  add(thing: Placeable, position: Vec3, turn: number): void {
    const placed = { id: this.idOf(thing), position }
    if (thing.kind === 'start') this.lists.starts.push({ ...placed, ...startOptions(thing, turn) })
    else if (thing.kind === 'point') this.lists.points.push({ ...placed, ...pointOptions(thing, turn) })
    else this.addPickup(thing, placed)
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
    const objects = listObjects(unclaimed, this.ids)
    this.checkKeys()
    if (this.lists.starts.length + this.lists.points.length === 0) {
      const advice = 'give an object the class "start", or list your own word for it in the names option'
      this.warn(where, `this level has no start and no respawn point: ${advice}${describeUnclaimed(objects)}`)
    }
    return { ...this.lists, objects }
  }

  warn(where: Where, cause: string): void {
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

  private idOf(thing: Placeable): string {
    const wanted = ownProperty(thing, 'id', as.text) ?? (thing.name || `${thing.kind}-${thing.serial}`)
    const id = this.ids.take(wanted, thing.serial)
    if (id !== wanted) this.warn(thing.where, `the id ${show(wanted)} is a duplicate, so this one is ${show(id)}`)
    return id
  }
}
