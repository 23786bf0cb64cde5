import { addComponent, addEntity, addPrefab, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { addTeam, addTeamHook, checkJoinSmallestTeam, getTeam, getTeamMembers, joinSmallestTeam } from '../src/index.ts'
import { setUp } from './helpers.ts'

const [RED, BLUE] = ['team.red', 'team.blue']

test('a player or an AI is listed once, and nothing that it owns', () => {
  const { world, player, character, embody, of, ownedBy } = setUp({ playerTeam: RED })
  const ai = addEntity(world)
  addTeam(world, embody(ai), { team: RED })
  addTeam(world, ownedBy(character), { team: RED })
  const turret = of(RED)
  of('team.red.alpha')
  expect(getTeamMembers(world, RED)).toEqual([player, ai, turret])
  expect(getTeamMembers(world, RED, { playersOnly: true })).toEqual([player])
})

test('members come oldest first, whatever their ids', () => {
  const { world, of } = setUp()
  const [first, second] = [of(RED), of(RED)]
  removeEntity(world, first)
  expect(of(RED)).toEqual(first)
  expect(getTeamMembers(world, RED)).toEqual([second, first])
})

test('hooked entities are members, but their prefabs are not', () => {
  const { world } = setUp()
  const Undead = {}
  addTeamHook(world, Undead, { get: () => BLUE })
  const lich = addEntity(world)
  for (const eid of [lich, addPrefab(world)]) addComponent(world, eid, Undead)
  expect(getTeamMembers(world, BLUE)).toEqual([lich])
  expect(joinSmallestTeam(world, lich, [RED]).reason).toBe('teams.declined')
})

test('newcomers fill the teams in turn, as the check foretells', () => {
  const { world, join, of } = setUp()
  of(BLUE)
  const joined = ['b', 'c', 'd', 'e'].map(join).map((player) => {
    const checked = checkJoinSmallestTeam(world, player, [RED, BLUE])
    expect(getTeam(world, player)).toBe('team.player')
    expect(joinSmallestTeam(world, player, [RED, BLUE])).toEqual(checked)
    return getTeam(world, player)
  })
  expect(joined).toEqual([RED, RED, BLUE, RED])
})

test('the joiner does not count itself, stays in a tie, and may count players only', () => {
  const { world, character, of } = setUp({ playerTeam: BLUE })
  expect(joinSmallestTeam(world, character, [RED, BLUE]).team).toBe(BLUE)
  of(BLUE)
  expect(joinSmallestTeam(world, character, [RED, BLUE], { playersOnly: true }).team).toBe(BLUE)
  expect(joinSmallestTeam(world, character, [RED, BLUE]).team).toBe(RED)
})

test('joining refuses bad choices, an entity without a source, and a client', () => {
  const { world, player } = setUp()
  for (const choices of [[], [''], RED, undefined]) {
    expect(joinSmallestTeam(world, player, choices).reason).toBe('core.bad-argument')
  }
  expect(joinSmallestTeam(world, addEntity(world), [RED]).reason).toBe('teams.no-source')
  const client = setUp({}, { authority: false })
  expect(joinSmallestTeam(client.world, client.player, [RED]).reason).toBe('core.not-authority')
  expect(checkJoinSmallestTeam(client.world, client.player, [RED])).toEqual({ ok: true, team: RED })
})
