import type { Vec3 } from '@bitplay/core'
import { isDoomed, NO_IDS, readPosition, SpatialIndex, withRoom, type CoreState } from '@bitplay/core/internal'
import { getTeamId } from '@bitplay/teams'
import type { SpawningSettings } from '../settings.ts'

/**
 * Where the characters in play stand, for the length of one action. A body is a character in one place: one that
 * moves leaves its body behind and gets another. A world has one grid, so that its buffers are reused.
 */
export class CharacterGrid {
  /** Its points are the bodies, and their ids the characters. It keeps those that have left. */
  readonly index: SpatialIndex
  /** The distance within which other characters change a score, sight aside. */
  readonly reach: number
  /** Rises with each `fill`, which tells a crowd that another has used the grid since. */
  fills = 0
  /** Rises whenever a body comes or goes. */
  changes = 0
  /** The greatest radius of any body. */
  widest = 0
  /** By character: its body, plus one. */
  private bodies = NO_IDS
  /** By body: the tag id of its team plus one, or 0 until it is asked for. Most are too far from any place to be. */
  private teamIds = NO_IDS
  private readonly feet: Vec3 = [0, 0, 0]

  constructor(
    readonly core: CoreState,
    readonly settings: SpawningSettings,
  ) {
    this.index = new SpatialIndex(core.space.up)
    this.reach = Math.max(settings.scoring.safeEnemyDistance, settings.scoring.teammateRadius)
  }

  /** Starts afresh from the world as it is now. */
  fill(): void {
    const { core } = this
    const { inPlay } = core.players
    this.bodies = withRoom(this.bodies, core.epochs.length).fill(0)
    this.teamIds.fill(0, 0, this.index.size)
    this.fills++
    this.changes++
    this.widest = 0
    this.index.reset(this.reach / 2, inPlay.size)
    const { x, y, z } = core.space.Transform
    const isPlaced = core.space.store.has
    const isPlain = core.queue.doomed.size === 0 && !core.space.host
    for (let i = 0; i < inPlay.size; i++) {
      const character = inPlay.items[i]
      if (!isPlain) this.add(character)
      else if (isPlaced[character] === 1) this.addAt(character, x[character], y[character], z[character])
    }
  }

  /** Gives a character without a body one where it stands. Returns that, or -1 if it is nowhere or out of play. */
  add(character: number): number {
    const { core, feet } = this
    if (!core.players.inPlay.has(character) || isDoomed(core, character)) return -1
    if (!readPosition(core, character, feet)) return -1
    this.bodies = withRoom(this.bodies, character)
    this.changes++
    return this.addAt(character, feet[0], feet[1], feet[2])
  }

  private addAt(character: number, x: number, y: number, z: number): number {
    const body = this.index.add(character, x, y, z)
    this.bodies[character] = body + 1
    const radius = this.core.players.Character.radius[character]
    if (radius > this.widest) this.widest = radius
    return body
  }

  /** Takes a character's body away. Returns that, or -1 if it had none. */
  remove(character: number): number {
    if (!(this.bodies[character] > 0)) return -1
    const body = this.bodies[character] - 1
    this.bodies[character] = 0
    this.changes++
    return body
  }

  isPresent(body: number): boolean {
    return this.bodies[this.index.ids[body]] === body + 1
  }

  /** The tag id of a body's team. */
  teamOf(body: number): number {
    if (body >= this.teamIds.length) this.teamIds = withRoom(this.teamIds, body)
    return (this.teamIds[body] ||= getTeamId(this.core.world, this.index.ids[body]) + 1) - 1
  }

  radiusOf(body: number): number {
    return this.core.players.Character.radius[this.index.ids[body]]
  }

  squaredDistance(body: number, position: Readonly<Vec3>): number {
    const { coordinates } = this.index
    const x = coordinates[body * 3] - position[0]
    const y = coordinates[body * 3 + 1] - position[1]
    const z = coordinates[body * 3 + 2] - position[2]
    return x * x + y * y + z * z
  }

  readEyes(body: number, out: Vec3): void {
    const { coordinates, ids } = this.index
    out[0] = coordinates[body * 3]
    out[1] = coordinates[body * 3 + 1]
    out[2] = coordinates[body * 3 + 2]
    out[this.core.space.up] += this.core.players.Character.eyeHeight[ids[body]]
  }
}
