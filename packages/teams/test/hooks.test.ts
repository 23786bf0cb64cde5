import { attach, createComponent, read, tag, write } from '@bitplay/core'
import { addComponent, addEntity, removeComponent, removeEntity } from 'bitecs'
import { expect, test, vi } from 'vitest'
import { addTeamHook, checkSetTeam, getTeam, getTeamSource, setTeam, TeamChanged, teamsOf } from '../src/index.ts'
import { setUp } from './helpers.ts'

function withGuild(overrides, core) {
  const game = setUp({}, core)
  const { world, player } = game
  const Guild = createComponent(world, 'game.guild', { name: tag() })
  const set = vi.fn((eid, name) => write(world, eid, Guild, { name }))
  const remove = addTeamHook(world, Guild, { get: (eid) => read(world, eid, Guild).name, set, ...overrides })
  attach(world, player, Guild, { name: 'team.smiths' })
  return { ...game, Guild, set, remove, changes: game.record(TeamChanged) }
}

test("a hook on a player follows the game's component, for its character and shots too", () => {
  const { world, player, character, ownedBy, Guild } = withGuild()
  const all = [player, character, ownedBy(character)]
  for (const name of ['team.bakers', '']) {
    write(world, player, Guild, { name })
    expect(all.map((eid) => getTeam(world, eid))).toEqual([name, name, name])
  }
  expect(getTeamSource(world, all[2])).toEqual({ eid: player, kind: 'hook' })
})

test('the Team component answers again once the hook or its component has gone', () => {
  const { world, player, Guild, remove } = withGuild()
  removeComponent(world, player, Guild)
  expect(getTeam(world, player)).toBe('team.player')
  attach(world, player, Guild, { name: 'team.smiths' })
  remove()
  expect(getTeam(world, player)).toBe('team.player')
  expect(getTeamSource(world, player).kind).toBe('component')
})

test('a plain bitECS component can be hooked, the first hook decides, and a reused id starts clean', () => {
  const { world, ownedBy } = setUp()
  const Undead = {}
  const removeFirst = addTeamHook(world, Undead, { get: () => 'team.undead' })
  addTeamHook(world, Undead, { get: () => 'team.ghosts' })
  const lich = addEntity(world)
  addComponent(world, lich, Undead)
  expect(getTeam(world, ownedBy(lich))).toBe('team.undead')
  removeFirst()
  expect(getTeam(world, lich)).toBe('team.ghosts')
  removeEntity(world, lich)
  expect(getTeam(world, lich)).toBe('')
  expect(addEntity(world)).toEqual(lich)
  expect(getTeam(world, lich)).toBe('')
})

test('setTeam hands a change to the hook once, and leaves the Team component', () => {
  const { world, player, character, set, changes } = withGuild()
  expect(checkSetTeam(world, character, 'team.bakers').ok).toBe(true)
  expect(set.mock.calls.length).toBe(0)
  setTeam(world, character, 'team.bakers')
  setTeam(world, character, 'team.bakers')
  expect(set.mock.calls).toEqual([[player, 'team.bakers']])
  expect(changes).toEqual([{ source: player, team: 'team.bakers', previous: 'team.smiths' }])
  expect(read(world, player, teamsOf(world).Team).team).toBe('team.player')
})

test.each([
  ['declines', { canSet: () => false }, 'teams.declined'],
  ['cannot set', { set: undefined }, 'teams.declined'],
  ['forgets to answer', { canSet: () => {} }, 'core.bad-answer'],
])('when the hook %s, the check and the action refuse and the team stays', (_, overrides, reason) => {
  const { world, player, changes } = withGuild(overrides)
  expect([checkSetTeam, setTeam].map((call) => call(world, player, 'team.bakers').reason)).toEqual([reason, reason])
  expect(getTeam(world, player)).toBe('team.smiths')
  expect(changes).toEqual([])
})

test('a set that stores another team is rolled back', () => {
  const { world, player, Guild, set, changes } = withGuild()
  set.mockImplementation((eid) => write(world, eid, Guild, { name: 'team.thieves' }))
  expect(setTeam(world, player, 'team.bakers').reason).toBe('core.bad-answer')
  expect(getTeam(world, player)).toBe('team.smiths')
  expect(changes).toEqual([])
})

test('a client reads through the hook and never calls its set', () => {
  const { world, player, set } = withGuild({}, { authority: false })
  expect(checkSetTeam(world, player, 'team.bakers').ok).toBe(true)
  expect(setTeam(world, player, 'team.bakers').reason).toBe('core.not-authority')
  expect(getTeam(world, player)).toBe('team.smiths')
  expect(set.mock.calls).toEqual([])
})

test('a bad hook or a bad answer throws, and is named', () => {
  const { world, player, Guild } = withGuild({ get: () => 7 })
  expect(() => getTeam(world, player)).toThrow(/team hook's answer.*got 7/)
  expect(() => addTeamHook(world, Guild, {})).toThrow(/get must be a function/)
  expect(() => addTeamHook(world, undefined, { get: () => '' })).toThrow(/component must be/)
})
