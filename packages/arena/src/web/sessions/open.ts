// The ways to play. Each gives an arena that has, or will get, a local player.

import { setLocalPlayer } from '@bitplay/gameplay'
import type { Level } from '@bitplay/levels'
import type { Arena } from '../../game/arena.ts'
import { addBot, joinMatch } from '../../game/fighters.ts'
import { createArena } from '../../game/match.ts'
import { parseMode } from '../../game/modes.ts'
import { announceLeavers } from './notice.ts'
import { joinServer } from './server.ts'
import { becomeHost, hostTabs, joinTab } from './tabs.ts'

const MAX_BOTS = 64

/** Plays as the page's address says. */
export async function openSession(level: Level, query: URLSearchParams): Promise<Arena> {
  const [server, join, host] = ['server', 'join', 'host'].map((name) => query.get(name))
  const isClient = server !== null || join !== null
  // The guests read the host's name, too.
  const name = host === null ? 'you' : 'host'
  const arena = isClient ? createArena(level, { seed: '', authority: false }) : playHere(level, query, name)
  // Only now, so that a tab with a mistake in its address does not keep others from hosting.
  if (!isClient && host !== null) await becomeHost(host)
  if (server !== null) joinServer(arena.world, server)
  else if (join !== null) joinTab(arena.world, join)
  else if (host !== null) hostTabs(arena, host)
  announceLeavers(arena.world)
  return arena
}

function playHere(level: Level, query: URLSearchParams, name: string): Arena {
  const bots = Number(query.get('bots') ?? 7)
  if (!Number.isInteger(bots) || bots < 0 || bots > MAX_BOTS)
    throw new Error(`bots must be a whole number from 0 to ${MAX_BOTS}.`)
  const [seed, mode] = [query.get('seed') ?? crypto.randomUUID(), parseMode(query.get('mode') ?? 'tdm')]
  // Guests are other tabs of the same browser, so everyone may cheat.
  const arena = createArena(level, { seed, mode, mayCheat: () => true })
  setLocalPlayer(arena.world, joinMatch(arena, name))
  // The person is the first of red, so the bots begin with blue.
  for (let index = 1; index <= bots; index++) addBot(arena, index)
  return arena
}
