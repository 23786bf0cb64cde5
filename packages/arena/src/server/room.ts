import { hostWorld, type WorldHost } from '@bitplay/adapters/colyseus'
import type { Level } from '@bitplay/levels'
import { ErrorCode, Room, ServerError, type Client } from '@colyseus/core'
import { randomUUID } from 'node:crypto'
import { addBot, joinMatch } from '../game/fighters.ts'
import { dismissLeavers } from '../game/leaving.ts'
import { createArena, TICK } from '../game/match.ts'
import { derivePlayerId } from './identity.ts'
import type { ServeOptions } from './options.ts'

/** How long an empty room outlives the last one's grace period. */
const KEEP_EMPTY_SECONDS = 10

interface Identity {
  playerId: string
}

/** The class of the rooms that play on a level. Of a client's options it reads `token` alone. */
export function defineArenaRoom(level: Level, { mode, bots, cheats, grace }: ServeOptions): new () => Room {
  return class ArenaRoom extends Room {
    override maxClients = 64
    private host!: WorldHost

    /** Static, so that it runs before a room is made or a seat is taken. */
    static override async onAuth(_header: string, options: { token?: unknown } | null): Promise<Identity> {
      const playerId = derivePlayerId(options?.token)
      if (playerId) return { playerId }
      throw new ServerError(
        ErrorCode.AUTH_FAILED,
        'Join with a secret token of 32 to 128 letters, digits or dashes, such as { token: crypto.randomUUID() }.',
      )
    }

    override onCreate(): void {
      const arena = createArena(level, { seed: randomUUID(), mode, mayCheat: () => cheats })
      dismissLeavers(arena, grace)
      for (let index = 0; index < bots; index++) addBot(arena, index)
      this.host = hostWorld(this, arena.world, {
        tick: TICK,
        join: (id) => joinMatch(arena, id),
        keepEmptyFor: grace + KEEP_EMPTY_SECONDS,
      })
    }

    override onJoin(client: Client, _options: unknown, { playerId }: Identity): void {
      this.host.join(client, playerId)
    }

    override onLeave(client: Client): void {
      this.host.leave(client)
    }
  }
}
