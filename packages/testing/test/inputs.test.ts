import * as play from '@bitplay/gameplay'
import { predictRequests } from '@bitplay/net'
import { hashWorld } from '@bitplay/save'
import { addEntity, createWorld } from 'bitecs'
import { expect, it } from 'vitest'
import { createNetwork, record, replay, simulate } from '../src/index.ts'

const Run = play.defineInput('range.run', { speed: play.f32(0, { min: -1, max: 1 }) }, { rate: 30 })
const Spot = play.defineRequest('range.spot', { target: play.entity() })

/** Players run along a line, and note how far behind its present place they saw another. */
function build(core) {
  const world = createWorld()
  play.installCore(world, core)
  predictRequests(world)
  const Seen = play.createComponent(world, 'range.seen', { behind: play.f64() }, { replicate: 'owner' })
  const xOf = (eid) => play.getPosition(world, eid)?.[0] ?? 0
  play.registerInput(world, Run, (player, { speed }, dt) =>
    play.setPosition(world, player, [xOf(player) + 4 * speed * dt, 0, 0]),
  )
  play.registerRequest(world, Spot, (player, { target }) => {
    play.write(world, player, Seen, { behind: xOf(target) - play.rewind(world, player, () => xOf(target)) })
    return play.OK
  })
  function join(id) {
    const player = play.addPlayer(world, addEntity(world), { id })
    play.setCharacter(world, player, play.addCharacter(world, addEntity(world)))
    play.setPosition(world, player, [0, 0, 0])
    play.attach(world, player, Seen)
    return player
  }
  return { world, Seen, join, xOf }
}

it("replays the host's held input, a client's samples, and what a lagging player saw", () => {
  const [server, client, again] = [build({}), build({ authority: false }), build({})]
  const [ada, bob] = ['ada', 'bob'].map(server.join)
  play.setInput(server.world, bob, Run, { speed: 1 })
  const recorder = record(server.world, { checkEvery: 10 })
  const network = createNetwork({ latency: 0.1, jitter: 0.03 })
  network.connect(server.world, ada, client.world)
  network.run(1)
  const me = play.getLocalPlayer(client.world)
  play.setInput(client.world, me, Run, { speed: -1 })
  network.run(1)
  void play.request(client.world, me, Spot, { target: play.findPlayer(client.world, 'bob') })
  network.run(0.5)
  play.setInput(server.world, bob, Run, { speed: 0.5 })
  network.run(0.2)
  play.setInput(server.world, bob, Run, undefined)
  network.run(0.2)
  expect(server.Seen.behind[ada]).toBeGreaterThan(0.8)
  expect(server.xOf(ada)).toBeLessThan(-4)

  expect(replay(again.world, recorder.stop())).toMatchObject({ ok: true, hostChanges: 0, errors: [] })
  expect(hashWorld(again.world)).toBe(hashWorld(server.world))
})

const game = { build, join: ({ join }, id) => join(id), steps: 150 }

it.each([0, 2])('simulates inputs and rewinds with %i clients that predict', async (clients) => {
  let farthest = 0
  const measure = ({ world, xOf }) => void (farthest = Math.max(farthest, Math.abs(xOf(play.findPlayer(world, 'p1')))))
  const { answers } = await simulate({ ...game, clients, invariants: { measure } })
  expect(answers['range.spot'].ok).toBeGreaterThan(10)
  expect(farthest).toBeGreaterThan(1)
})

it('names the input that leads to a fault', async () => {
  const near = ({ world, xOf }) => Math.abs(xOf(play.findPlayer(world, 'p1'))) < 0.5
  await expect(simulate({ ...game, invariants: { near }, shrinks: 20 })).rejects.toThrow(
    /p1 sets range.run to \{ speed: /,
  )
})
