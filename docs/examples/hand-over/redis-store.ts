import type { Store } from './store.ts'

/** What is used of a client of ioredis. */
interface Redis {
  callBuffer(command: string, ...args: (string | number | Buffer)[]): Promise<unknown>
}

// Redis runs a script with nothing in between.

const OPEN = `return { redis.call('HINCRBY', KEYS[1], 'version', 1), redis.call('HGET', KEYS[1], 'save') }`

const LOCATE = `
  redis.call('HSETNX', KEYS[1], 'region', ARGV[1])
  return redis.call('HMGET', KEYS[1], 'region', 'bytes')`

const COMMIT = `
  if redis.call('HGET', KEYS[1], 'version') ~= ARGV[1] then
    return redis.error_reply(KEYS[1] .. ' is out of step with the store')
  end
  redis.call('HSET', KEYS[1], 'version', ARGV[1] + 1, 'save', ARGV[2])
  if KEYS[2] then redis.call('HSET', KEYS[2], 'region', ARGV[3], 'bytes', ARGV[4]) end`

/** A store for regions in any number of processes: `createRedisStore(new Redis(url))`. */
export function createRedisStore(redis: Redis): Store {
  const run = (script: string, keys: string[], ...args: (string | number | Buffer)[]): Promise<unknown> =>
    redis.callBuffer('EVAL', script, keys.length, ...keys, ...args)
  return {
    async open(region) {
      const [version, save] = (await run(OPEN, [`region:${region}`])) as [number, Buffer | null]
      return { version, save: save ?? undefined }
    },
    async locate(playerId, home) {
      const [region, bytes] = (await run(LOCATE, [`player:${playerId}`], home)) as [Buffer, Buffer | null]
      return { region: region.toString(), bytes: bytes ?? undefined }
    },
    async commit(region, { version, save, leaver }) {
      const keys = [`region:${region}`, ...(leaver ? [`player:${leaver.playerId}`] : [])]
      const address = leaver ? [leaver.region, Buffer.from(leaver.bytes)] : []
      await run(COMMIT, keys, version, Buffer.from(save), ...address)
    },
  }
}
