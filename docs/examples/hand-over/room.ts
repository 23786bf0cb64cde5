import { Room, ServerError, type Client } from '@colyseus/core'
import { findPlayer } from 'bitplay'
import { hostWorld, type WorldHost } from 'bitplay/colyseus'
import { ELSEWHERE, REGIONS } from './game.ts'
import { Region } from './region.ts'
import type { Store } from './store.ts'

/** What `server.define` gives the room. Colyseus lets these override a client's options of the same names. */
export interface RegionOptions {
  readonly name: string
  readonly store: Store
  /** Seconds between saves: the most play that a crash takes back. */
  readonly saveEvery: number
  /** Player ids by secret token. It stands for your accounts. */
  readonly accounts: ReadonlyMap<string, string>
}

/** The one room of a region. */
export class RegionRoom extends Room {
  region!: Region
  private host!: WorldHost
  private accounts!: RegionOptions['accounts']

  override async onCreate({ name, store, saveEvery, accounts }: RegionOptions): Promise<void> {
    const region = await Region.open(name, store)
    this.region = region
    this.accounts = accounts
    this.autoDispose = false
    this.host = hostWorld(this, region.world, { join: (id) => findPlayer(region.world, id) })
    this.clock.setInterval(() => this.closeOnFailure(region.save()), saveEvery * 1000)
    this.onMessage('travel', (client, to: string) => {
      if (to !== name && REGIONS.includes(to)) this.closeOnFailure(region.send(client.auth as string, to))
    })
  }

  override onAuth(_client: Client, { token }: { token: string }): string | undefined {
    return this.accounts.get(token)
  }

  override async onJoin(client: Client, _options: unknown, playerId: string): Promise<void> {
    const region = await this.region.admit(playerId)
    if (region !== this.region.name) throw new ServerError(ELSEWHERE, region)
    this.host.join(client, playerId)
  }

  override onLeave(client: Client): void {
    this.host.leave(client)
  }

  override onDispose(): Promise<void> {
    return this.region.save().catch(console.error)
  }

  /** The next client to come makes a new room, from what the store has. */
  private closeOnFailure(work: Promise<void>): void {
    work.catch((error: unknown) => {
      console.error(error)
      return this.disconnect()
    })
  }
}
