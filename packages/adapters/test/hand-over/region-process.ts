// One region of the hand-over example, as a process that its parent can hold at any call of the store.

import * as play from '@bitplay/gameplay'
import { matchMaker, Server } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { getAllEntities } from 'bitecs'
import { Redis } from 'ioredis'
import type { AddressInfo } from 'node:net'
import { createRedisStore } from '../../../../docs/examples/hand-over/redis-store.ts'
import { RegionRoom } from '../../../../docs/examples/hand-over/room.ts'
import type { Store } from '../../../../docs/examples/hand-over/store.ts'

const [name, keyPrefix] = process.argv.slice(2)
const real = createRedisStore(new Redis(process.env.BITPLAY_REDIS_URL!, { keyPrefix }))
let holdAt = ''
let release = (): void => {}

async function pass(point: string): Promise<void> {
  if (point !== holdAt) return
  holdAt = ''
  process.send!({ held: point })
  await new Promise<void>((resolve) => (release = resolve))
}

async function holdable<T>(call: string, run: () => Promise<T>): Promise<T> {
  await pass(`before ${call}`)
  const result = await run()
  await pass(`after ${call}`)
  return result
}

const store: Store = {
  open: (region) => real.open(region),
  locate: (playerId, home) => holdable('locate', () => real.locate(playerId, home)),
  commit: (region, commit) => holdable('commit', () => real.commit(region, commit)),
}

const transport = new WebSocketTransport()
const server = new Server({ transport, greet: false })
server.define(name, RegionRoom, { name, store, saveEvery: 1e6, accounts: new Map([['token', 'ann']]) })
await server.listen(0, '127.0.0.1')
const { region } = matchMaker.getLocalRoomById((await matchMaker.createRoom(name, {})).roomId) as RegionRoom
const { world } = region

const COMMANDS: Record<string, (argument: string) => unknown> = {
  holdAt: (point) => (holdAt = point),
  release: () => release(),
  save: () => region.save(),
  /** Moves one ore between the player's pack and the chest, so that neither is right without the other. */
  shift(direction) {
    const pack = play.getStacks(world, play.findPlayer(world, 'ann')).find(({ item }) => item === 'pack')!
    const ends = [pack.contents!, play.findByStableId(world, 'chest')]
    const [from, to] = direction === 'put' ? ends : ends.toReversed()
    return play.removeItem(world, from, 'ore', 1).ok && play.giveItem(world, to, 'ore', 1).ok
  },
  list: () => ({
    players: play.getPlayers(world).length,
    stacks: getAllEntities(world)
      .filter((eid) => play.has(world, eid, play.inventoryOf(world).Inventory))
      .flatMap((eid) => play.getStacks(world, eid)),
  }),
}

process.on('message', async ([command, argument]: [string, string]) => {
  process.send!({ [command]: (await COMMANDS[command](argument)) ?? null })
})
process.on('disconnect', () => process.exit())
process.send!({ url: `ws://127.0.0.1:${(transport.server!.address() as AddressInfo).port}` })
