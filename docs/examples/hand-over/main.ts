// Both regions in one process, and a player who goes to the mine and back.

import assert from 'node:assert/strict'
import type { AddressInfo } from 'node:net'
import { Server } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { countItems, getLocalPlayer } from 'bitplay'
import { enter, leaveFor } from './client.ts'
import { REGIONS } from './game.ts'
import { RegionRoom } from './room.ts'
import { createMemoryStore } from './store.ts'

const TOKEN = 'a-secret-token'
const shared = { store: createMemoryStore(), saveEvery: 5, accounts: new Map([[TOKEN, 'ann']]) }

const transport = new WebSocketTransport()
const server = new Server({ transport, greet: false })
for (const name of REGIONS) server.define(name, RegionRoom, { name, ...shared })
await server.listen(0, '127.0.0.1')
const { port } = transport.server!.address() as AddressInfo
const urls = Object.fromEntries(REGIONS.map((name) => [name, `ws://127.0.0.1:${port}`]))

let visit = await enter(urls, TOKEN, 'town')
for (const region of ['mine', 'town']) {
  await leaveFor(visit, region)
  visit = await enter(urls, TOKEN, region)
  const coins = countItems(visit.world, getLocalPlayer(visit.world), 'coin')
  console.log(`Ann is in the ${visit.region}, with ${coins} coins.`)
  assert.deepEqual([visit.region, coins], [region, 100])
}

await server.gracefullyShutdown()
