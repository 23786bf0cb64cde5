import { coreOf, type Core, type Vec3 } from '@bitplay/core'
import {
  handleOf,
  isDestroyed,
  readPosition,
  PointGrid,
  withRoom,
  type Handle,
  type Members,
} from '@bitplay/core/plugin'
import { getTeamId } from '@bitplay/teams'
import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import type { SpawningSettings } from '../settings.ts'

/**
 * Where the characters in play stand, for the length of one action. An entry is a character in one place: one that
 * moves gets a new entry, and its old one is no longer present. Nothing else in spawning touches the spatial index.
 */
export class CharacterGrid {
  /** The distance within which other characters change a score, sight aside. */
  readonly reach: number
  /** The index of the up axis. */
  readonly up: 1 | 2
  /** Rises with each `fill`. A world has one grid, to reuse its buffers, so a crowd must notice another's fill. */
  fills = 0
  /** Rises whenever an entry comes or goes. */
  changes = 0
  /** The greatest radius of any character here. */
  maxRadius = 0
  /** What the latest `findNear` found: entries, and their squared distances. */
  readonly nearby: Readonly<Pick<PointGrid, 'found' | 'foundSquared'>>
  private readonly index: PointGrid
  private readonly Character: Core['Character']
  private readonly Transform: Core['Transform']
  private readonly transform: Handle
  private readonly inPlay: Members
  /** By character: its entry, plus one. */
  private entries = new Uint32Array(0)
  /** By entry: the tag id of its team plus one, or 0 until it is asked for. Most are too far from any start to be. */
  private teamIds = new Uint32Array(0)
  private readonly feet: Vec3 = [0, 0, 0]

  constructor(
    readonly world: World,
    readonly settings: SpawningSettings,
  ) {
    const { Character, Transform, settings: core } = coreOf(world)
    this.Character = Character
    this.Transform = Transform
    this.transform = handleOf(world, Transform)
    this.inPlay = handleOf(world, Character).members((character) => Character.inPlay[character] === 1)
    this.up = core.up === 'y' ? 1 : 2
    this.nearby = this.index = new PointGrid(this.up)
    this.reach = Math.max(settings.scoring.safeEnemyDistance, settings.scoring.teammateRadius)
  }

  /** How many entries there are, present or not. */
  get size(): number {
    return this.index.size
  }

  /** Starts afresh from the world as it is now. */
  fill(): void {
    const { items, size } = this.inPlay
    this.entries.fill(0)
    this.teamIds.fill(0, 0, this.size)
    this.fills++
    this.changes++
    this.maxRadius = 0
    this.index.reset(this.reach / 2, size)
    for (let i = 0; i < size; i++) this.insert(items[i])
  }

  /** Adds a character that has no entry. Returns the entry, or -1 if the character is nowhere or out of play. */
  add(character: number): number {
    this.changes++
    return this.inPlay.has(character) ? this.insert(character) : -1
  }

  /** Removes a character. Returns the entry that it had, or -1. */
  remove(character: number): number {
    if (!(this.entries[character] > 0)) return -1
    const entry = this.entries[character] - 1
    this.entries[character] = 0
    this.changes++
    return entry
  }

  /** Fills `nearby` with the entries within `radius`, present or not, and returns how many. */
  findNear(position: Readonly<Vec3>, radius: number): number {
    return this.index.findNear(position[0], position[1], position[2], radius)
  }

  characterOf(entry: number): number {
    return this.index.ids[entry]
  }

  isPresent(entry: number): boolean {
    return this.entries[this.characterOf(entry)] === entry + 1
  }

  teamIdOf(entry: number): number {
    if (entry >= this.teamIds.length) this.teamIds = withRoom(this.teamIds, entry)
    return (this.teamIds[entry] ||= getTeamId(this.world, this.characterOf(entry)) + 1) - 1
  }

  radiusOf(entry: number): number {
    return this.Character.radius[this.characterOf(entry)]
  }

  squaredDistance(entry: number, position: Readonly<Vec3>): number {
    return vec3.squaredDistance(this.readFeet(entry, this.feet), position)
  }

  readFeet(entry: number, out: Vec3): Vec3 {
    const { coordinates } = this.index
    vec3.set(out, coordinates[entry * 3], coordinates[entry * 3 + 1], coordinates[entry * 3 + 2])
    return out
  }

  readEyes(entry: number, out: Vec3): void {
    this.readFeet(entry, out)[this.up] += this.Character.eyeHeight[this.characterOf(entry)]
  }

  private insert(character: number): number {
    const { world, feet } = this
    if (isDestroyed(world, character)) return -1
    // The columns are read here, since `readPosition` for everyone makes a lone spawn among 5,000 far slower.
    const { x, y, z } = this.Transform
    if (this.transform.has(character)) return this.insertAt(character, x[character], y[character], z[character])
    return readPosition(world, character, feet) ? this.insertAt(character, feet[0], feet[1], feet[2]) : -1
  }

  private insertAt(character: number, x: number, y: number, z: number): number {
    const entry = this.index.add(character, x, y, z)
    if (character >= this.entries.length) this.entries = withRoom(this.entries, character)
    this.entries[character] = entry + 1
    const radius = this.Character.radius[character]
    if (radius > this.maxRadius) this.maxRadius = radius
    return entry
  }
}
