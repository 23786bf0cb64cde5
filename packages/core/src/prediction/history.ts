import { distanceBetween, type Vec3 } from '@bitplay/rules'
import { EntitySet } from '../collections/entity-set.ts'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import { onPlayChanged } from '../players/reactions.ts'
import { readPosition } from '../space/positions.ts'
import { scanEntities } from '../storage/components.ts'
import type { Store } from '../storage/store.ts'

/** How much past a world keeps. */
export interface HistorySettings {
  /** Seconds. */
  readonly span: number
  /** A move that is longer than this between two samples is a jump, and nothing is drawn or rewound across it. */
  readonly teleportDistance: number
}

/** A time and a place. */
const STRIDE = 4

/** One entity's places, oldest first. Between two it moves in a straight line. */
class Track {
  private samples = new Float64Array(4 * STRIDE)
  private start = 0
  private end = 0

  constructor(
    readonly epoch: number,
    readonly inPlay: number,
  ) {}

  get lastTime(): number {
    return this.samples[this.end - STRIDE]
  }

  add(time: number, at: Readonly<Vec3>, keepFrom: number): void {
    if (this.end > this.start && this.lastTime >= time) this.end -= STRIDE
    while (this.start + STRIDE < this.end && this.samples[this.start + STRIDE] <= keepFrom) this.start += STRIDE
    if (this.end === this.samples.length) this.makeRoom()
    this.samples[this.end] = time
    for (let axis = 0; axis < 3; axis++) this.samples[this.end + 1 + axis] = at[axis]
    this.end += STRIDE
  }

  /** Before its first sample and after its last, it stands there. */
  placeAt(time: number, out: Vec3): Vec3 {
    const { samples } = this
    let before = this.end - STRIDE
    while (before > this.start && samples[before] > time) before -= STRIDE
    const after = Math.min(before + STRIDE, this.end - STRIDE)
    const share =
      after > before && time > samples[before] ? (time - samples[before]) / (samples[after] - samples[before]) : 0
    for (let i = 1; i < STRIDE; i++)
      out[i - 1] = samples[before + i] + (samples[after + i] - samples[before + i]) * share
    return out
  }

  private makeRoom(): void {
    const used = this.samples.subarray(this.start, this.end)
    if (2 * used.length > this.samples.length) this.samples = new Float64Array(2 * this.samples.length)
    this.samples.set(used)
    this.end = used.length
    this.start = 0
  }
}

/**
 * Where things were when updates left the server. A server keeps that for characters, to rewind them, and a client for all
 * that it is sent, to draw it. Both use this one class, so that a shot meets its target where that was drawn.
 */
export class History {
  /** By entity. */
  readonly tracks = new Map<number, Track>()
  /** By player: how many seconds in the past it sees the others. */
  readonly lags = new Map<number, number>()
  private readonly moved = new EntitySet()
  private sampledAt: number
  private readonly now: Vec3 = [NaN, NaN, NaN]
  private readonly last: Vec3 = [NaN, NaN, NaN]

  constructor(
    private readonly core: CoreState,
    readonly settings: HistorySettings,
  ) {
    this.sampledAt = core.clock.time
    this.follow(core.space.store)
    this.follow(core.players.characterStore)
    // A life may end and the next begin between two samples.
    onPlayChanged(core.world, (character) => void this.tracks.delete(character))
    core.players.playerStore.followers.add(
      (player) => core.players.playerStore.has[player] === 1 || this.lags.delete(player),
    )
  }

  /** Takes a change in this table as a sign that its entity may have moved. */
  follow(store: Store): void {
    const mark = (eid: number): void => this.moved.add(eid)
    store.followers.add(mark)
    store.editFollowers.add(mark)
    scanEntities(store).forEach(mark)
  }

  /** Notes where all that moved is at `time`, having stood still until `since`. */
  sample(time = this.core.clock.time, since = this.sampledAt): void {
    const { moved, core } = this
    // Nothing tells of the host's own moves.
    if (core.space.host && core.settings.authority)
      for (const eid of scanEntities(core.players.characterStore)) moved.add(eid)
    if (time < this.sampledAt) this.forget()
    for (let i = 0; i < moved.size; i++) this.sampleEntity(moved.items[i], time, since)
    moved.clear()
    this.sampledAt = time
  }

  /** For a clock that has been set. */
  forget(): void {
    for (const eid of this.tracks.keys()) this.moved.add(eid)
    this.tracks.clear()
  }

  /** Fills `out`, unless the entity has no past, as when it has jumped to `present` since the last sample. */
  placeAt(eid: number, present: Readonly<Vec3>, time: number, out: Vec3): boolean {
    const track = this.trackOf(eid)
    if (!track || distanceBetween(track.placeAt(Infinity, this.last), present) > this.settings.teleportDistance)
      return false
    track.placeAt(time, out)
    return true
  }

  /** A death, a revival or a removal ends a track. */
  private trackOf(eid: number): Track | undefined {
    const track = this.tracks.get(eid)
    return track?.epoch === this.core.epochs[eid] && track.inPlay === this.inPlayOf(eid) ? track : undefined
  }

  private inPlayOf(eid: number): number {
    return +this.core.players.inPlay.has(eid)
  }

  private sampleEntity(eid: number, time: number, since: number): void {
    const { core, now, last, settings } = this
    const isKept = exists(core, eid) && (!core.settings.authority || core.players.characterStore.hasRows(eid))
    if (!isKept || !readPosition(core, eid, now)) return void this.tracks.delete(eid)
    let track = this.trackOf(eid)
    const distance = track ? distanceBetween(track.placeAt(Infinity, last), now) : Infinity
    if (distance === 0) return
    if (!track || distance > settings.teleportDistance)
      this.tracks.set(eid, (track = new Track(core.epochs[eid], this.inPlayOf(eid))))
    else if (track.lastTime < since) track.add(since, last, time - settings.span)
    track.add(time, now, time - settings.span)
  }
}
