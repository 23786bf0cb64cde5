// The hand-over itself. It knows nothing of Colyseus or Redis.

import type { World } from 'bitecs'
import { findPlayer, removePlayer } from 'bitplay'
import { exportPlayer, importPlayer, loadWorld, saveWorld } from 'bitplay/save'
import { createGame, createNewcomer, REGIONS } from './game.ts'
import type { Commit, Store } from './store.ts'

/** A world that outlives its process. If `save` or `send` rejects, close it and open it again. */
export class Region {
  private queue: Promise<unknown> = Promise.resolve()

  private constructor(
    readonly name: string,
    readonly world: World,
    private readonly store: Store,
    private version: number,
  ) {}

  static async open(name: string, store: Store): Promise<Region> {
    const world = createGame(true)
    const { version, save } = await store.open(name)
    const loaded = save && loadWorld(world, save)
    if (loaded?.ok === false) throw new Error(loaded.message)
    return new Region(name, world, store, version)
  }

  /** Gives the region that a player belongs in. If that is this one, the player is in the world afterwards. */
  admit(playerId: string): Promise<string> {
    return this.inTurn(async () => {
      const { region, bytes } = await this.store.locate(playerId, REGIONS[0])
      if (region !== this.name) return region
      // The export stays in the store. If this process dies before its next save, the next one imports it again.
      const imported = bytes && importPlayer(this.world, bytes)
      // A stale one has been imported before, and the world has what became of it.
      if (imported?.ok === false && imported.reason !== 'save.stale') throw new Error(imported.message)
      if (findPlayer(this.world, playerId) === 0) createNewcomer(this.world, playerId)
      return region
    })
  }

  /** Stores the export and the world without its player in one write, so the store never has both or neither. */
  send(playerId: string, to: string): Promise<void> {
    return this.inTurn(async () => {
      const player = findPlayer(this.world, playerId)
      if (player === 0) return
      const bytes = exportPlayer(this.world, player)
      removePlayer(this.world, player)
      await this.commit({ playerId, region: to, bytes })
    })
  }

  save(): Promise<void> {
    return this.inTurn(() => this.commit())
  }

  private commit(leaver?: Commit['leaver']): Promise<void> {
    // Counted first: after a write that was lost, the store must refuse all later ones, which lack its leaver.
    const version = this.version++
    return this.store.commit(this.name, { version, save: saveWorld(this.world, { exact: true }), leaver })
  }

  /** One at a time, so that no player is sent away while its address is being read. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work)
    this.queue = done.catch(() => undefined)
    return done
  }
}
