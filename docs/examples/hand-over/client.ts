import type { World } from 'bitecs'
import { connectToRoom } from 'bitplay/colyseus'
import { Client, type Room } from 'colyseus.js'
import { createGame, ELSEWHERE } from './game.ts'

/** A player's connection to the region that it is in. */
export interface Visit {
  readonly region: string
  readonly world: World
  readonly room: Room
}

/** Joins the region that has the player, beginning with a guess. `urls` has each region's server. */
export async function enter(urls: Record<string, string>, token: string, region: string): Promise<Visit> {
  try {
    const room = await new Client(urls[region]).joinOrCreate(region, { token })
    const world = createGame(false)
    await connectToRoom(world, room)
    return { region, world, room }
  } catch (error) {
    const { code, message } = error as { code?: number; message: string }
    if (code === ELSEWHERE) return enter(urls, token, message)
    throw error
  }
}

/** Asks to be sent on. The room closes the connection as it takes the player out. */
export function leaveFor({ room }: Visit, region: string): Promise<void> {
  return new Promise((resolve) => {
    room.onLeave(() => resolve())
    room.send('travel', region)
  })
}
