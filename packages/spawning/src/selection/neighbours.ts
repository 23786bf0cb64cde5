import { coreOf, type Core, type Vec3 } from '@bitplay/core'
import {
  getCharacterIndex,
  handleOf,
  isDestroyed,
  readPosition,
  withRoom,
  type Handle,
  type Members,
  type SpatialIndex,
} from '@bitplay/core/plugin'
import type { TeamHandle } from '@bitplay/teams'
import type { World } from 'bitecs'
import type { SpawningSettings } from '../settings.ts'
import { NeighbourSearch } from './neighbour-search.ts'

// How an entry came about. It is negated when the entry is removed.
const ABSENT = 0
const FOUND = 1
const PLACED = 2

/**
 * The characters that one crowd has come across in core's index. An entry is a character in one place: one that is
 * placed gets a new entry, and its old one is no longer present. So a count can be undone after the character has moved.
 */
export class Neighbours {
  /** The distance within which other characters change a score, sight aside. */
  readonly reach: number
  /** The index of the up axis. */
  readonly up: 1 | 2
  /** Rises with each `reset`. Crowds take turns with one of these, to reuse its buffers, so a crowd must notice another's. */
  resets = 0
  /** How many entries there are, present or not. They are numbered as they are made. */
  size = 0
  readonly search: NeighbourSearch
  private readonly index: SpatialIndex
  private readonly Character: Core['Character']
  private readonly character: Handle
  /** By character: its latest entry, if `characters` agrees. So a reset need not clear it. */
  private entries = new Uint32Array(0)
  // By entry.
  private characters = new Uint32Array(0)
  private states = new Int32Array(0)
  private teamIds = new Uint32Array(0)
  private coordinates = new Float64Array(0)
  private readonly feet: Vec3 = [NaN, NaN, NaN]

  constructor(
    readonly world: World,
    readonly settings: SpawningSettings,
    readonly teams: TeamHandle,
  ) {
    const { Character, settings: core } = coreOf(world)
    this.Character = Character
    this.character = handleOf(world, Character)
    this.index = getCharacterIndex(world)
    this.search = new NeighbourSearch(this, this.index)
    this.up = core.up === 'y' ? 1 : 2
    this.reach = Math.max(settings.scoring.safeEnemyDistance, settings.scoring.teammateRadius)
  }

  /** The characters in play, placed or not. */
  get inPlay(): Members {
    return this.index.members
  }

  /** Starts afresh from the world as it is now. */
  reset(): void {
    this.size = 0
    this.resets++
    this.index.catchUp()
    this.search.forget()
  }

  /** Counts a character where it stands. Returns the entry, or -1 if the character is nowhere or out of play. */
  add(character: number): number {
    if (!this.inPlay.has(character)) return -1
    // The host may have written its position directly: this has the index read it.
    if (coreOf(this.world).settings.moves === 'anytime') this.character.changed(character)
    this.search.forget()
    const entry = this.insert(character, PLACED)
    return this.isPresent(entry) ? entry : -1
  }

  /** Leaves a character out until it is added. Returns the entry under which it may have been counted, or -1. */
  remove(character: number): number {
    const entry = this.knownEntryOf(character)
    if (entry < 0 && this.inPlay.has(character)) this.insert(character, ABSENT)
    if (entry < 0 || !this.isPresent(entry)) return -1
    this.search.forget()
    this.states[entry] = -this.states[entry]
    return entry
  }

  /** Where a character stands now, whatever its entry says. */
  locate(character: number, out: Vec3): boolean {
    return readPosition(this.world, character, out)
  }

  /** The entry of a character in play, present or not. */
  entryOf(character: number): number {
    const entry = this.knownEntryOf(character)
    return entry < 0 ? this.insert(character, FOUND) : entry
  }

  characterOf(entry: number): number {
    return this.characters[entry]
  }

  isPresent(entry: number): boolean {
    return this.states[entry] > ABSENT
  }

  /** Whether a count that was made when there were `size` entries, and kept up since, knows of this one. */
  wasCounted(entry: number, size: number): boolean {
    return entry < size || Math.abs(this.states[entry]) === PLACED
  }

  /** Whether the character is no longer where its entry is, so that some searches may have missed it. */
  hasStrayed(entry: number): boolean {
    const character = this.characters[entry]
    if (!this.inPlay.has(character) || !this.locate(character, this.feet)) return true
    return this.squaredDistance(entry, this.feet) !== 0
  }

  teamIdOf(entry: number): number {
    return this.teamIds[entry]
  }

  radiusOf(entry: number): number {
    return this.Character.radius[this.characters[entry]]
  }

  squaredDistance(entry: number, position: Readonly<Vec3>): number {
    const { coordinates } = this
    const dx = coordinates[entry * 3] - position[0]
    const dy = coordinates[entry * 3 + 1] - position[1]
    const dz = coordinates[entry * 3 + 2] - position[2]
    return dx * dx + dy * dy + dz * dz
  }

  readFeet(entry: number, out: Vec3): Vec3 {
    const { coordinates } = this
    out[0] = coordinates[entry * 3]
    out[1] = coordinates[entry * 3 + 1]
    out[2] = coordinates[entry * 3 + 2]
    return out
  }

  readEyes(entry: number, out: Vec3): void {
    this.readFeet(entry, out)[this.up] += this.Character.eyeHeight[this.characters[entry]]
  }

  private knownEntryOf(character: number): number {
    if (character >= this.entries.length) return -1
    const entry = this.entries[character]
    return entry < this.size && this.characters[entry] === character ? entry : -1
  }

  private insert(character: number, state: number): number {
    const { world, feet } = this
    const entry = this.size++
    if (entry >= this.characters.length) this.grow(entry)
    if (character >= this.entries.length) this.entries = withRoom(this.entries, character)
    const isPresent = !isDestroyed(world, character) && readPosition(world, character, feet)
    this.entries[character] = entry
    this.characters[entry] = character
    this.states[entry] = isPresent ? state : ABSENT
    this.teamIds[entry] = this.teams.idOf(character)
    for (let axis = 0; axis < 3; axis++) this.coordinates[entry * 3 + axis] = feet[axis]
    return entry
  }

  private grow(entry: number): void {
    this.characters = withRoom(this.characters, entry)
    const { length } = this.characters
    this.states = withRoom(this.states, length)
    this.teamIds = withRoom(this.teamIds, length)
    this.coordinates = withRoom(this.coordinates, 3 * length)
  }
}
