import { parseCount, parseModeFlag, readFlags, UsageError } from '../cli/flags.ts'
import { GRACE_SECONDS } from '../game/leaving.ts'
import type { Mode } from '../game/modes.ts'

export interface ServeOptions {
  host: string
  /** 0 for any free one. */
  port: number
  mode: Mode
  bots: number
  cheats: boolean
  /** Seconds for which a player without a link is kept. */
  grace: number
  help: boolean
  redisUrl: string | undefined
  /** Where clients reach this very process, as `host:port`. */
  publicAddress: string | undefined
}

const MAX_BOTS = 200

export const HELP = `Hosts Colyseus rooms named arena, each with a match of its own.

Usage: npm run serve -- [options]

  --host H        the address to listen on; default 127.0.0.1, which only this machine reaches
  --port P        0 for any free one; default 2567
  --mode M        tdm for team deathmatch, or ctf for capture the flag; default tdm
  --bots N        the bots in each room, 0 to ${MAX_BOTS}; default 8
  --grace S       the seconds for which a player who has lost the connection is kept; default ${GRACE_SECONDS}
  --cheats        lets every player use the console's cheats
  --help          prints this

Environment:

  REDIS_URL       such as redis://127.0.0.1:6379; processes with the same one share their rooms
  PUBLIC_ADDRESS  with Redis, the host:port at which clients reach this process; default: where it listens`

const FLAGS = {
  host: { type: 'string', default: '127.0.0.1' },
  port: { type: 'string', default: '2567' },
  mode: { type: 'string', default: 'tdm' },
  bots: { type: 'string', default: '8' },
  grace: { type: 'string', default: `${GRACE_SECONDS}` },
  cheats: { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h', default: false },
} as const

export function parseServeOptions(args: string[], env: NodeJS.ProcessEnv): ServeOptions {
  const { host, port, mode, bots, grace, cheats, help } = readFlags(args, FLAGS).values
  // Node takes an empty host for every address.
  if (host.trim() === '') throw new UsageError('--host needs a value')
  return {
    host,
    port: parseCount('--port', port, 0, 65_535),
    mode: parseModeFlag(mode),
    bots: parseCount('--bots', bots, 0, MAX_BOTS),
    grace: parseCount('--grace', grace, 0, 3600),
    cheats,
    help,
    redisUrl: env.REDIS_URL || undefined,
    publicAddress: env.PUBLIC_ADDRESS || undefined,
  }
}
