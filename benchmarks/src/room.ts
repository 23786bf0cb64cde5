// One Colyseus room with real clients on loopback, who all move and fight. benchmarks/README.md has the method.
import { Room, Server, type Client } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { addSystem, Damaged, Died, on } from 'bitplay'
import { hostWorld, type WorldHost } from 'bitplay/colyseus'
import { LinkClosed } from 'bitplay/net'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { addFighter, CLIENTS, createGame } from './room/game.ts'

const [WARM_UP_SECONDS, SECONDS] = process.argv.includes('--quick') ? [0, 2] : [8, 15]

const world = createGame(true)
const sockets: Socket[] = []
const counts = { steps: 0, hits: 0, deaths: 0 }
const stepTimes: number[] = []

class BenchRoom extends Room {
  private host!: WorldHost

  override onCreate(): void {
    this.host = hostWorld(this, world, { join: (id) => addFighter(world, id) })
  }

  override onJoin(client: Client, { index }: { index: number }): void {
    this.host.join(client, String(index))
  }

  override onLeave(client: Client): void {
    this.host.leave(client)
  }

  override setSimulationInterval(run: (milliseconds: number) => void, delay: number): void {
    super.setSimulationInterval((milliseconds) => {
      const [start, before] = [performance.now(), counts.steps]
      run(milliseconds)
      if (counts.steps > before) stepTimes.push((performance.now() - start) / (counts.steps - before))
    }, delay)
  }
}

function readMeters(): typeof counts & { seconds: number; cpuSeconds: number; sent: number; received: number } {
  const { user, system } = process.cpuUsage()
  return {
    ...counts,
    seconds: performance.now() / 1000,
    cpuSeconds: (user + system) / 1e6,
    sent: sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    received: sockets.reduce((sum, socket) => sum + socket.bytesRead, 0),
  }
}

async function measure(): Promise<string> {
  stepTimes.length = 0
  const before = readMeters()
  await setTimeout(SECONDS * 1000)
  const after = readMeters()
  const rate = (meter: keyof typeof after): number => (after[meter] - before[meter]) / (after.seconds - before.seconds)
  if (rate('hits') === 0) fail('nobody was hit')
  const sorted = stepTimes.toSorted((a, b) => a - b)
  const stepTime = (share: number): string => `${sorted[Math.floor(share * sorted.length)].toFixed(2)} ms`
  const perClient = (meter: 'sent' | 'received'): string => `${(rate(meter) / CLIENTS / 1000).toFixed(1)} kB/s`
  return [
    `${CLIENTS} clients for ${SECONDS} s, on Node ${process.versions.node}`,
    `each second       ${rate('steps').toFixed(1)} steps, ${rate('hits').toFixed(0)} hits, ${rate('deaths').toFixed(1)} deaths`,
    `step time         median ${stepTime(0.5)}, 99th percentile ${stepTime(0.99)}`,
    `to each client    ${perClient('sent')}, ${(rate('sent') / CLIENTS / rate('steps')).toFixed(0)} bytes a step`,
    `from each client  ${perClient('received')}`,
    `share of a core   ${(100 * rate('cpuSeconds')).toFixed(1)}%`,
    `rooms on a core   ${(1 / rate('cpuSeconds')).toFixed(1)}`,
  ].join('\n')
}

function fail(why: string): never {
  console.error(`The run is void: ${why}`)
  process.exit(1)
}

addSystem(world, () => counts.steps++)
on(world, Damaged, () => counts.hits++)
on(world, Died, () => counts.deaths++)
on(world, LinkClosed, ({ message }) => fail(`a link closed. ${message}`))

const http = createServer().on('connection', (socket) => sockets.push(socket))
const transport = new WebSocketTransport({ server: http })
const server = new Server({ transport, greet: false, gracefullyShutdown: false })
server.define('bench', BenchRoom)
await server.listen(0, '127.0.0.1')

const clients = fork(new URL('room/clients.js', import.meta.url), [
  `ws://127.0.0.1:${(http.address() as AddressInfo).port}`,
])
clients.on('exit', () => fail("the clients' process ended"))
await once(clients, 'message')
await setTimeout(WARM_UP_SECONDS * 1000)
console.log(await measure())
process.exit()
