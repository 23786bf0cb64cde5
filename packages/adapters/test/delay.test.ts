import { connectToRoom, hostWorld } from '@bitplay/adapters/colyseus'
import * as play from '@bitplay/gameplay'
import { getClientStats } from '@bitplay/net'
import * as arms from '@bitplay/weapons'
import { Room, Server } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { Client } from 'colyseus.js'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createPredictedGame, FRAME, Move } from '../../net/test/predicted-game.ts'

const DELAY_MS = 60
const PATIENCE = { timeout: 20_000, interval: 20 }

/** A TCP relay on loopback that holds all bytes back, each way. */
async function startRelay(target: number): Promise<number> {
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: target, host: '127.0.0.1', noDelay: true })
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('data', (bytes) => setTimeout(() => to.write(bytes), DELAY_MS))
      from.on('close', () => setTimeout(() => to.destroy(), DELAY_MS)).on('error', () => {})
    }
  }).listen(0, '127.0.0.1')
  await once(relay, 'listening')
  onTestFinished(() => void relay.close())
  return (relay.address() as { port: number }).port
}

async function startServer() {
  const world = createPredictedGame(true, { net: { maxRewind: 2 } })
  const join = (id: string) => {
    const { player } = play.createPlayer(world, { id, team: `team.${id}` })
    play.setPosition(world, player, [0, 0, id === 'shooter' ? 0 : 10])
    play.giveItem(world, player, 'rifle', 1, { traits: { loaded: 30 } })
    return player
  }
  class GameRoom extends Room {
    host!: ReturnType<typeof hostWorld>
    override onCreate() {
      this.host = hostWorld(this, world, { join })
    }
    override onJoin(client, { id }) {
      this.host.join(client, id)
    }
  }
  const transport = new WebSocketTransport()
  const server = new Server({ transport, greet: false, gracefullyShutdown: false })
  server.define('game', GameRoom)
  await server.listen(0, '127.0.0.1')
  onTestFinished(() => server.gracefullyShutdown(false))
  return { server: world, port: await startRelay((transport.server!.address() as { port: number }).port) }
}

async function startClient(port: number, id: string) {
  const world = createPredictedGame(false)
  let last = performance.now()
  const frames = setInterval(() => play.step(world, -(last - (last = performance.now())) / 1000), 1000 * FRAME)
  onTestFinished(() => clearInterval(frames))
  await connectToRoom(world, await new Client(`ws://127.0.0.1:${port}`).joinOrCreate('game', { id }))
  return { world, me: play.getLocalPlayer(world) }
}

test('over WebSockets with delay, moves and drags show at once, and a shot at a drawn runner hits', async () => {
  const { server, port } = await startServer()
  const shooter = await startClient(port, 'shooter')
  const runner = await startClient(port, 'runner')
  const { world, me } = shooter

  const [{ id }] = play.getStacks(world, me)
  const dragged = play.requestPlaceStack(world, me, me, id, me, { slot: 3 })
  expect(play.getStacks(world, me)[0].slot).toBe(3)
  void arms.requestWield(world, me, id)
  expect(await dragged).toMatchObject({ ok: true })

  play.setInput(runner.world, runner.me, Move, { x: 1 })
  play.step(runner.world, FRAME)
  expect(play.getPosition(runner.world, runner.me)![0]).toBeGreaterThan(0)
  expect(play.getPosition(server, play.findPlayer(server, 'runner'))![0]).toBe(0)

  const drawn = () => play.getDrawPosition(world, play.findPlayer(world, 'runner'))!
  const lostHealth = () => 100 - play.getHealth(server, play.findPlayer(server, 'runner'))
  await vi.waitUntil(() => drawn()?.[0] > 3, PATIENCE)
  // A stall of this machine may spoil one shot. Without rewinding none could hit, as the runner is over a metre further on.
  await vi.waitUntil(async () => {
    const [x, , z] = drawn()
    const fired = arms.requestStartFiring(world, me, [x, -0.6, z])
    await Promise.all([fired, arms.requestStopFiring(world, me)])
    return lostHealth() > 0
  }, PATIENCE)
  expect(arms.getWeaponState(world, me)!.loaded).toBeGreaterThan(26)

  play.setInput(runner.world, runner.me, Move, undefined)
  await vi.waitUntil(() => getClientStats(runner.world)!.predicted === 0, PATIENCE)
  expect(play.getPosition(runner.world, runner.me)).toEqual(play.getPosition(server, play.findPlayer(server, 'runner')))
  expect(getClientStats(runner.world)!.roundTrip).toBeGreaterThan(DELAY_MS / 1000)
})
