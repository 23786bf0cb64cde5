import { Server, type ServerOptions } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { isIPv6, type AddressInfo } from 'node:net'
import { loadMap } from '../cli/load-map.ts'
import { UsageError } from '../cli/flags.ts'
import type { ServeOptions } from './options.ts'
import { connectToRedis } from './redis.ts'
import { defineArenaRoom } from './room.ts'

const EVERY_ADDRESS = ['0.0.0.0', '::']
const CAUSES: Readonly<Record<string, string>> = {
  EADDRINUSE: 'the port is in use; choose another with --port',
  EACCES: 'permission denied; choose another port with --port',
  EADDRNOTAVAIL: 'this machine has no such address',
  ENOTFOUND: 'no such host',
}

/** Hosts arena rooms until the process is told to end. Resolves with the address once clients can join. */
export async function serve(options: ServeOptions): Promise<string> {
  const { host } = options
  const { level } = await loadMap(undefined, '', options.mode)
  const port = await findPort(host, options.port)
  const address = formatAddress(host, port)
  const sharing = await shareRooms(options, address)
  // Colyseus answers its own routes, and would leave any other request waiting.
  const http = createServer((_, response) => response.writeHead(404).end('Join the room "arena" with colyseus.js.\n'))
  const server = new Server({ ...sharing, greet: false, transport: new WebSocketTransport({ server: http }) })
  server.define('arena', defineArenaRoom(level, options))
  await server.listen(port, host).catch((error) => failToListen(address, error))
  return `ws://${address}`
}

/** Tries the port before Colyseus does, which must be told its address beforehand and fails with a stack trace. */
async function findPort(host: string, wanted: number): Promise<number> {
  const trial = createServer().listen(wanted, host)
  await once(trial, 'listening').catch((error) => failToListen(formatAddress(host, wanted), error))
  const { port } = trial.address() as AddressInfo
  await once(trial.close(), 'close')
  return port
}

/** A client may enter through any process, and is then sent to the public address of the one that has its room. */
async function shareRooms({ host, redisUrl, publicAddress }: ServeOptions, address: string): Promise<ServerOptions> {
  if (redisUrl === undefined) return {}
  if (publicAddress === undefined && EVERY_ADDRESS.includes(host)) {
    throw new UsageError(`with REDIS_URL and --host ${host}, set PUBLIC_ADDRESS to the host:port that clients use`)
  }
  return { ...(await connectToRedis(redisUrl)), publicAddress: publicAddress ?? address }
}

function formatAddress(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`
}

function failToListen(address: string, { code = '', message }: NodeJS.ErrnoException): never {
  throw new UsageError(`cannot listen on ${address}: ${CAUSES[code] ?? message}`)
}
