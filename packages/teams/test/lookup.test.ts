import { addPlayer, checkExchange, has, installCore, on, setOwner } from '@bitplay/core'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addTeam,
  checkSetTeam,
  getRelation,
  getTeam,
  getTeamSource,
  installTeams,
  inTeam,
  isSameTeam,
  setTeam,
  TEAM_ENEMY,
  TEAM_NEUTRAL,
  TEAM_PLAYER,
  teamAudience,
  TeamChanged,
} from '../src/index.ts'
import { setUp } from './helpers.ts'

test("a character, its weapon and that weapon's shot have the player's team", () => {
  const { world, character } = setUp({ playerTeam: 'team.red' })
  const [weapon, shot] = [addEntity(world), addEntity(world)]
  setOwner(world, weapon, character)
  setOwner(world, shot, weapon)
  expect([character, weapon, shot].map((eid) => getTeam(world, eid))).toEqual(['team.red', 'team.red', 'team.red'])
  removeEntity(world, weapon)
  expect(getTeam(world, shot)).toBe('')
})

test.each([
  ['team.red', 'team.red', 'friendly', true],
  ['team.red', 'team.red.alpha', 'hostile', false],
  ['team.red', 'team.neutral', 'neutral', false],
  ['', 'team.neutral', 'neutral', false],
  ['', '', 'hostile', false],
  ['', 'team.red', 'hostile', false],
  [TEAM_PLAYER, 'team.player', 'friendly', true],
  [TEAM_ENEMY, 'team.enemy', 'friendly', true],
  [TEAM_NEUTRAL, 'team.neutral', 'friendly', true],
  [TEAM_PLAYER, TEAM_ENEMY, 'hostile', false],
])('%j and %j are %s', (a, b, relation, same) => {
  const { world, of } = setUp()
  const [x, y] = [of(a), of(b)]
  expect(getRelation(world, x, y)).toEqual(relation)
  expect(getRelation(world, y, x)).toEqual(relation)
  expect(isSameTeam(world, x, y)).toEqual(same)
})

test("setTeam on a character changes its player's team, and says so once", () => {
  const { world, player, character } = setUp()
  const changes = []
  on(world, TeamChanged, (change) => changes.push(change))
  setTeam(world, character, 'team.blue')
  setTeam(world, character, 'team.blue')
  expect(changes).toEqual([{ source: player, team: 'team.blue', previous: 'team.player' }])
  expect(checkExchange(world, character, { conditions: [inTeam('team.blue')] }).ok).toBe(true)
  expect(checkExchange(world, character, { conditions: [inTeam('team.red')] }).reason).toBe('teams.wrong-team')
})

test('inTeam is met by a team below the one named, but not by one that only begins like it', () => {
  const { world, player } = setUp()
  const met = ['team.red.alpha', 'team.reddish', 'team'].map((team) => {
    setTeam(world, player, team)
    return checkExchange(world, player, { conditions: [inTeam('team.red')] }).ok
  })
  expect(met).toEqual([true, false, false])
})

test('setTeam refuses without a source, for a bad tag and on a client', () => {
  const { world, player } = setUp()
  expect(setTeam(world, addEntity(world), 'team.red').reason).toBe('teams.no-source')
  expect(setTeam(world, player, 'team..red').reason).toBe('core.bad-argument')
  const client = setUp({}, { authority: false })
  expect(setTeam(client.world, client.player, 'team.red').reason).toBe('core.not-authority')
})

test('a refused or merely checked change leaves the team, and a client may check', () => {
  const { world, player } = setUp({}, { authority: false })
  const [bare, gone] = [addEntity(world), addEntity(world)]
  removeEntity(world, gone)
  expect([player, bare, gone].map((eid) => checkSetTeam(world, eid, 'team.red').reason)).toEqual([
    undefined,
    'teams.no-source',
    'core.no-entity',
  ])
  setTeam(world, player, 'team.red')
  expect(getTeam(world, player)).toBe('team.player')
  expect(getTeam(world, bare)).toBe('')
  expect(getTeamSource(world, bare)).toBeUndefined()
})

test("an entity's own team comes before its player's, even when it is empty", () => {
  const { world, player, character } = setUp()
  setTeam(world, character, 'team.red')
  expect(getTeamSource(world, character)).toEqual({ eid: player, kind: 'component' })
  for (const team of ['team.blue', '']) {
    addTeam(world, character, { team })
    expect(getTeam(world, character)).toEqual(team)
    expect(getTeamSource(world, character).eid).toEqual(character)
  }
})

test("an AI and its character's shots have the character's team, ahead of the AI's owner", () => {
  const { world, embody, of, ownedBy } = setUp()
  const ai = ownedBy(of('team.blue'))
  const body = addTeam(world, embody(ai), { team: 'team.enemy' })
  expect([ai, ownedBy(body), ownedBy(ownedBy(body))].map((eid) => getTeam(world, eid))).toEqual(
    Array(3).fill('team.enemy'),
  )
  addTeam(world, ai, { team: 'team.red' })
  expect(getTeam(world, ai)).toBe('team.red')
})

test('the nearest owner decides, unless there is a player behind it', () => {
  const { world, character, of, ownedBy } = setUp()
  const weapon = addTeam(world, ownedBy(of('team.blue')), { team: 'team.red' })
  const shot = ownedBy(weapon)
  expect(getTeam(world, shot)).toBe('team.red')
  setOwner(world, weapon, character)
  expect(getTeam(world, shot)).toBe('team.player')
  expect(getTeam(world, weapon)).toBe('team.red')
})

test.each([
  [undefined, 'team.player'],
  ['team.red', 'team.red'],
  ['', ''],
])('playerTeam %j goes to players without a team, early or late, and to nobody else', (playerTeam, expected) => {
  const world = createWorld()
  installCore(world)
  const early = addPlayer(world, addEntity(world), { id: 'early' })
  expect(getTeamSource(world, early)).toBeUndefined()
  const { Team } = installTeams(world, { playerTeam })
  const late = addPlayer(world, addEntity(world), { id: 'late' })
  const blue = addPlayer(world, addTeam(world, addEntity(world), { team: 'team.blue' }), { id: 'blue' })
  const crate = addTeam(world, addEntity(world))
  expect([early, late, blue, crate].map((eid) => getTeam(world, eid))).toEqual([expected, expected, 'team.blue', ''])
  expect(has(world, early, Team)).toBe(true)
  expect(has(world, late, Team)).toBe(true)
})

test('teamAudience takes in the own player, with or without a team, and teammates', () => {
  const { world, player, character, join } = setUp({ playerTeam: '' })
  const viewers = [player, join('b'), join('c')]
  const audience = () => viewers.map((viewer) => teamAudience(world, character, viewer))
  expect(audience()).toEqual([true, false, false])
  viewers.forEach((viewer, i) => setTeam(world, viewer, i < 2 ? 'team.red' : 'team.blue'))
  expect(audience()).toEqual([true, true, false])
})
