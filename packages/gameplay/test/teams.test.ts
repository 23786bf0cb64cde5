import { addComponent, addEntity, createWorld, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as play from '../src/index.ts'

const [RED, BLUE] = ['team.red', 'team.blue']

function setUp(options) {
  const world = createWorld()
  play.installGameplay(world, options)
  const join = (id, team, x) => {
    const pair = play.createPlayer(world, { id, team })
    play.setPosition(world, pair.character, [x, 0, 0])
    return pair
  }
  const hurts = (attacker, target) => {
    const before = play.getHealth(world, target.character)
    play.applyDamage(world, target.character, { amount: 1, source: attacker.character })
    return play.getHealth(world, target.character) < before
  }
  return { world, hurts, red: join('red', RED, 0), blue: join('blue', BLUE, 1) }
}

function hookTeam(world, eid, team) {
  const Guild = { team: [] }
  addComponent(world, eid, Guild)
  Guild.team[eid] = team
  play.addTeamHook(world, Guild, { get: (eid) => Guild.team[eid], set: (eid, team) => (Guild.team[eid] = team) })
}

function dropBag(world, { character }) {
  let dropped = 0
  play.on(world, play.BagDropped, ({ bag }) => (dropped = bag))
  play.defineItem(world, 'gold')
  play.giveItem(world, character, 'gold')
  play.kill(world, character)
  return dropped
}

test.each(['component', 'hook'])('one change of a team held by %s shows in every feature', (kind) => {
  const { world, red, blue, hurts } = setUp()
  if (kind === 'hook') hookTeam(world, red.player, RED)
  const starts = [RED, BLUE].map((team, i) =>
    play.addStart(world, addEntity(world), { position: [50, 0, 9 * i], team }),
  )
  for (const team of [RED, BLUE]) play.addRespawnPoint(world, addEntity(world), { id: team, position: [9, 0, 9], team })
  const look = () => [
    hurts(red, blue),
    hurts(blue, red),
    play.findBestStarts(world, red.player),
    play.checkExchange(world, red.character, { conditions: [play.inTeam(BLUE)] }).ok,
  ]
  expect(look()).toEqual([true, true, [starts[0]], false])
  play.setTeam(world, red.character, BLUE)
  expect(look()).toEqual([false, false, [starts[1]], true])

  const bag = dropBag(world, blue)
  play.setTeam(world, red.character, RED)
  expect(play.takeAll(world, red.player, bag).ok).toBe(false)
  play.setTeam(world, red.character, BLUE)
  expect(play.takeAll(world, red.player, bag).ok).toBe(true)

  play.kill(world, red.character)
  expect([RED, BLUE].map((point) => play.respawn(world, red.player, { point, force: true }).ok)).toEqual([false, true])
})

test("a bag remembers the hook's team when its owner leaves", () => {
  const { world, red, blue } = setUp()
  hookTeam(world, blue.player, 'team.smiths')
  const bag = dropBag(world, blue)
  play.setTeam(world, blue.player, RED)
  removeEntity(world, blue.player)
  expect(play.takeAll(world, red.player, bag).ok).toBe(true)
})

test.each(['revive', 'restart'])('a player and its character share the team after a respawn in %s mode', (mode) => {
  const createCharacter = (world) => play.addHealth(world, play.addCharacter(world, addEntity(world)))
  const { world, red } = setUp({ respawn: { mode, createCharacter } })
  play.addStart(world, addEntity(world), { position: [50, 0, 0] })
  play.kill(world, red.character)
  expect(play.respawn(world, red.player, { force: true }).ok).toBe(true)
  const character = play.getCharacter(world, red.player)
  expect(character === red.character).toEqual(mode === 'revive')
  expect(play.getTeam(world, character)).toEqual(RED)
  play.setTeam(world, character, BLUE)
  expect(play.getTeam(world, red.player)).toBe(BLUE)
})

test('a one-way friend spares the other side, which may still hurt it; a truce spares nobody', () => {
  const { world, red, blue, hurts } = setUp()
  play.setTeamRelation(world, RED, BLUE, 'friendly', { oneWay: true })
  expect(hurts(red, blue)).toBe(false)
  expect(hurts(blue, red)).toBe(true)
  play.setTeamRelation(world, RED, BLUE, 'neutral')
  expect(hurts(red, blue)).toBe(true)
  expect(hurts(blue, red)).toBe(true)
})

test('queued damage honours hooks and relations too', () => {
  const { world, red, blue } = setUp()
  hookTeam(world, red.player, 'team.smiths')
  play.setTeamRelation(world, 'team.smiths', BLUE, 'friendly', { oneWay: true })
  play.queueDamage(world, blue.character, { amount: 10, source: red.character })
  play.queueDamage(world, red.character, { amount: 10, source: blue.character })
  play.step(world, 0.1)
  expect(play.getHealth(world, blue.player)).toBe(100)
  expect(play.getHealth(world, red.player)).toBe(90)
})

test('a newcomer avoids those who are hostile towards it, whatever it thinks of them', () => {
  const { world, red, blue } = setUp({ spawning: { scoring: { pickTolerance: 0 } } })
  hookTeam(world, blue.player, 'team.smiths')
  const [near, far] = [4, 500].map((x) => play.addStart(world, addEntity(world), { position: [x, 0, 0] }))
  play.setTeamRelation(world, RED, 'team.smiths', 'friendly', { oneWay: true })
  expect(play.findBestStarts(world, red.player)).toEqual([far])
  play.setTeamRelation(world, RED, 'team.smiths', 'hostile')
  play.setTeamRelation(world, 'team.smiths', RED, 'friendly', { oneWay: true })
  expect(play.findBestStarts(world, red.player)).toEqual([near])
})
