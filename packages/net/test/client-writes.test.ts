import * as bp from '@bitplay/core'
import { addEntity, createWorld } from 'bitecs'
import { expect, it } from 'vitest'
import { acceptClient, connectToServer } from '../src/index.ts'

function createMachine(authority: boolean) {
  const world = createWorld()
  const findings: string[] = []
  bp.installCore(world, { authority, debug: (finding) => findings.push(finding) })
  const Wand = bp.createComponent(
    world,
    'game.wand',
    { charges: bp.u8(3), glow: bp.local(bp.f32()) },
    { replicate: 'all' },
  )
  const Score = bp.createResource(world, 'game.score', { goals: bp.u8() }, { replicate: 'all' })
  const Note = bp.createComponent(world, 'game.note', { seen: bp.bool() })
  return { world, findings, Wand, Score, Note }
}

function connect() {
  const [server, client] = [createMachine(true), createMachine(false)]
  const player = bp.attach(server.world, bp.addPlayer(server.world, addEntity(server.world), { id: 'a' }), server.Wand)
  const down = connectToServer(client.world, (bytes) => up.receive(bytes))
  const up = acceptClient(server.world, player, (bytes) => down.receive(bytes))
  const tick = () => [server, client].forEach(({ world }) => bp.step(world, 0.1))
  for (let i = 0; i < 3; i++) tick()
  return { server, client, player, me: bp.getLocalPlayer(client.world), tick }
}

it("lets a client write to the server's rows, and reports each write in debug mode", () => {
  const { client, me, tick } = connect()
  bp.write(client.world, me, client.Wand, { charges: 99 })
  bp.edit(client.world, me, client.Wand)
  bp.writeResource(client.world, client.Score, { goals: 1 })
  tick()
  tick()
  expect(client.Wand.charges[me]).toBe(99)
  expect(client.findings).toEqual([
    expect.stringContaining(`entity ${me}: write changed the server's game.wand`),
    expect.stringContaining('edit changed'),
    expect.stringContaining("the world: writeResource changed the server's game.score"),
  ])
})

it("reports neither updates, dry runs, local fields nor a client's own components and entities", () => {
  const { server, client, player, me, tick } = connect()
  const { world, Wand, Note } = client
  bp.write(server.world, player, server.Wand, { charges: 1 })
  bp.dryRun(world, () => bp.write(world, me, Wand, { charges: 0 }))
  bp.write(world, me, Wand, { glow: 1 })
  bp.write(world, bp.attach(world, me, Note), Note, { seen: true })
  bp.write(world, bp.attach(world, addEntity(world), Wand), Wand, { charges: 0 })
  tick()
  expect(Wand.charges[me]).toBe(1)
  expect(client.findings).toEqual([])
  expect(server.findings).toEqual([])
})
