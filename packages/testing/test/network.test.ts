import * as play from '@bitplay/gameplay'
import { addEntity, createWorld } from 'bitecs'
import { expect, it } from 'vitest'
import { createNetwork } from '../src/index.ts'

const Say = play.defineRequest('test.say', { word: play.u8() })

function link(options) {
  const heard = []
  const [server, client] = [true, false].map((authority) => {
    const world = createWorld()
    play.installCore(world, { authority })
    play.registerRequest(world, Say, (_player, { word }) => (heard.push(word), play.OK))
    return world
  })
  const network = createNetwork(options)
  const connection = network.connect(server, play.addPlayer(server, addEntity(server), { id: 'p' }), client)
  network.run(2)
  const say = (word) => void play.request(client, play.getLocalPlayer(client), Say, { word })
  return { network, connection, heard, say, server }
}

it('delivers a message after its latency, and steps no world', () => {
  const { network, heard, say, server } = link({ latency: 0.1 })
  const time = play.getTime(server)
  say(1)
  for (let frame = 0; frame < 5; frame++) network.step(1 / 60)
  expect(heard).toEqual([])
  network.step(1 / 60)
  expect([heard, play.getTime(server)]).toEqual([[1], time])
})

it('keeps the order under jitter, and the seed decides the delays', () => {
  function arrivals(seed) {
    const { network, heard, say } = link({ jitter: 0.2, seed })
    const counts = Array.from({ length: 50 }, (_, word) => (say(word), network.step(0.05), heard.length))
    network.step(0.2)
    expect(heard).toEqual([...counts.keys()])
    return counts
  }
  expect(arrivals(1)).toEqual(arrivals(1))
  expect(arrivals(1)).not.toEqual(arrivals(2))
})

it('holds messages back during a stall, and loses them on a cut line', () => {
  const { network, connection, heard, say } = link()
  const before = connection.bytesToServer
  network.stall(1)
  say(1)
  network.step(0.9)
  expect([heard, network.inFlight]).toEqual([[], 1])
  expect(connection.bytesToServer).toBeGreaterThan(before)
  network.step(0.2)
  say(2)
  connection.cut()
  network.run(4)
  expect([heard, connection.client.silent, connection.client.closed]).toEqual([[1], true, undefined])
})

it('names a bad option', () => {
  expect(() => createNetwork({ latency: -1 })).toThrow(/latency/)
  expect(() => createNetwork().step(NaN)).toThrow(/dt/)
})
