import * as play from '@bitplay/gameplay'
import { addLevel, readTiled } from '@bitplay/levels'
import { loadWorld, saveWorld } from '@bitplay/save'
import { addEntity, query, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { must, named, reasonOf, record, Room, wasSent } from './features-room.ts'

function addPoints(world: World): void {
  play.addRespawnPoint(world, named(world, 'camp'), { id: 'camp', position: [1, 0, 0] })
  play.addRespawnPoint(world, named(world, 'fort'), { id: 'fort', position: [9, 0, 0], team: 'team.blue' })
}

test('respawn state, its event and its checks reach the owner and nobody else', () => {
  const room = new Room(addPoints, { respawn: { delay: 1.2345 } })
  const { server } = room
  const [a, b] = [room.join('a'), room.join('b')]
  const me = a.local(a.player)
  const heard = [a, b].map(({ world }) => record(world, play.RespawnStateChanged))
  must(play.kill(server, a.character))
  room.run(0.5)
  const state = play.getRespawnState(server, a.player)!
  expect(play.getRespawnState(a.world, me)).toEqual(state)
  expect(play.isAwaitingRespawn(a.world, me)).toBe(true)
  expect(play.getRespawnWait(a.world, me)).toBeCloseTo(play.getRespawnWait(server, a.player), 1)
  expect(play.getSelectableRespawnPoints(a.world, me).map(({ id }) => id)).toEqual(['camp'])
  expect(play.getRespawnState(b.world, b.local(a.player))).toBeUndefined()
  expect(heard).toEqual([[{ player: me, phase: 'dead', deaths: 1 }], []])
  const stamp = new Uint8Array(Float64Array.of(state.readyAt).buffer)
  expect(wasSent(a, stamp)).toBe(true)
  expect(wasSent(b, stamp)).toBe(false)
  expect(wasSent(a, 'a-secret-seed')).toBe(false)
  const verdicts = (world: World, player: number): string[] =>
    ['camp', 'fort', 'nowhere'].map((point) => reasonOf(play.checkRespawn(world, player, { point })))
  expect(verdicts(a.world, me)).toEqual(verdicts(server, a.player))
  room.run(1)
  expect(verdicts(a.world, me)).toEqual(verdicts(server, a.player))
  expect(verdicts(a.world, me)[0]).toBe('ok')
})

test('requests in flight each get the answer that a local player gets, and action events stay on the authority', async () => {
  const room = new Room(addPoints, { respawn: { delay: 0.1 } })
  const { server } = room
  const a = room.join('a')
  const host = play.createPlayer(server, { id: 'host', team: 'team.red' })
  const failed = record(a.world, play.RequestFailed)
  const heard = [server, a.world].map((world) => [record(world, play.Respawned), record(world, play.BagDropped)])
  must(play.giveItem(server, a.player, 'gold'))
  for (const { character } of [a, host]) must(play.kill(server, character))
  room.run(0.2)
  const ask = (world: World, player: number): Promise<play.Result[]> =>
    Promise.all(['fort', 'nowhere', 'camp', 'camp'].map((point) => play.requestRespawn(world, player, { point })))
  const remote = await room.answer(ask(a.world, a.local(a.player)))
  expect(remote[2]).toEqual({ ok: true, point: 'camp', character: a.local(a.character) })
  expect(remote.map(reasonOf)).toEqual((await ask(server, host.player)).map(reasonOf))
  expect(new Set(remote.map(reasonOf)).size).toBe(4)
  expect(failed.map(({ reason }) => reason)).toEqual(remote.filter(({ ok }) => !ok).map(reasonOf))
  expect(heard.flat().map(({ length }) => length)).toEqual([2, 1, 0, 0])
})

test("a restart's answer names the new character by the client's id", async () => {
  const createCharacter = (world: World): number => play.addHealth(world, play.addCharacter(world, addEntity(world)))
  const room = new Room(addPoints, { respawn: { delay: 0, mode: 'restart', createCharacter } })
  addEntity(room.server)
  const a = room.join('a')
  must(play.kill(room.server, a.character))
  const { character } = must(await room.answer(play.requestRespawn(a.world, a.local(a.player))))
  expect(character).toBe(a.local(play.getCharacter(room.server, a.player)))
  expect(play.isAlive(a.world, character)).toBe(true)
})

test("a client cannot ask for another's respawn", async () => {
  const room = new Room(addPoints, { respawn: { delay: 0 } })
  const [a, b] = [room.join('a'), room.join('b')]
  for (const { character } of [a, b]) must(play.kill(room.server, character))
  expect((await room.answer(play.requestRespawn(b.world, b.local(a.player)))).ok).toBe(false)
  expect(play.isAwaitingRespawn(room.server, a.player)).toBe(true)
})

test('every machine lists the same points, changed and added ones too', () => {
  const room = new Room(addPoints)
  const { server } = room
  const early = room.join('a')
  must(play.setRespawnPoint(server, 'camp', { enabled: false }))
  must(play.setRespawnPoint(server, 'fort', { team: 'team.red', name: 'Our fort' }))
  play.addRespawnPoint(server, addEntity(server), { id: 'bed', position: [3, 0, 3] })
  for (const { world, local, player } of [early, room.join('b')]) {
    expect(play.getRespawnPoints(world)).toMatchObject([
      { id: 'camp', enabled: false },
      { id: 'fort', team: 'team.red', name: 'Our fort' },
      { id: 'bed', position: [3, 0, 3] },
    ])
    expect(play.getSelectableRespawnPoints(world, local(player)).map(({ id }) => id)).toEqual(['fort', 'bed'])
  }
})

test('one who is killed while away comes back to the same wait, with one bag and one character', () => {
  const room = new Room(addPoints)
  const { server } = room
  const a = room.join('a')
  must(play.giveItem(server, a.player, 'gold'))
  a.disconnect()
  room.run(1)
  must(play.kill(server, a.character))
  room.run(1)
  const { world, local } = room.connect(a.player)
  const me = local(a.player)
  expect(play.getRespawnWait(world, me)).toBeCloseTo(3.94, 1)
  expect(play.getDeathBags(world, me)).toHaveLength(1)
  expect(play.getCharacter(world, me)).toBe(local(a.character))
  expect(play.checkRespawn(world, me).ok).toBe(false)
  room.run(4)
  expect(play.checkRespawn(world, me).ok).toBe(true)
})

test.each(['by set-up', 'by the load'])('that wait outlasts a save, with the player made %s', (when) => {
  const old = new Room(addPoints)
  const a = old.join('a')
  must(play.giveItem(old.server, a.player, 'gold'))
  a.disconnect()
  old.run(1)
  must(play.kill(old.server, a.character))
  old.run(1)
  const room = new Room(addPoints)
  const { server } = room
  if (when === 'by set-up') play.createPlayer(server, { id: 'a' })
  must(loadWorld(server, saveWorld(old.server)))
  const player = play.findPlayer(server, 'a')
  const { world, local } = room.connect(player)
  const me = local(player)
  expect(play.getRespawnWait(world, me)).toBeCloseTo(3.94, 1)
  expect(play.getDeathBags(world, me)).toHaveLength(1)
  expect([...query(world, [play.coreOf(world).Character])]).toEqual([play.getCharacter(world, me)])
  room.run(3.75)
  expect(play.checkRespawn(world, me).ok).toBe(false)
  room.run(0.25)
  expect(play.checkRespawn(world, me).ok).toBe(true)
})

test("a level's point has its object's name as its id on every machine", async () => {
  const objects = [{ id: 1, name: 'harbour', type: 'checkpoint', point: true, x: 16, y: 16 }]
  const layers = [{ type: 'objectgroup', name: 'things', objects }]
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 4,
    height: 4,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [],
    layers,
  }
  const { level } = must(await readTiled(JSON.stringify(map), { names: { checkpoint: 'point' } }))
  const room = new Room((world) => addLevel(world, level), { core: { up: level.up }, respawn: { delay: 0 } })
  const { world, local, player, character } = room.join('a')
  must(play.kill(room.server, character))
  expect(play.getSelectableRespawnPoints(world, local(player)).map(({ id }) => id)).toEqual(['harbour'])
  must(await room.answer(play.requestRespawn(world, local(player), { point: 'harbour' })))
  expect(play.getRespawnState(world, local(player))).toMatchObject({ phase: 'alive', lastPoint: 'harbour' })
})
