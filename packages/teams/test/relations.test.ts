import { dryRun, readResource, writeResource } from '@bitplay/core'
import { relationBetween } from '@bitplay/rules'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  checkSetTeamRelation,
  getRelation,
  getTeamRelation,
  isSameTeam,
  setTeamRelation,
  TeamRelationChanged,
} from '../src/index.ts'
import { findTeams } from '../src/state.ts'
import { setUp } from './helpers.ts'

const [RED, BLUE] = ['team.red', 'team.blue']

test('an alliance goes both ways, makes no teammates, and is announced for each way that changed', () => {
  const { world, of, record } = setUp()
  const [red, blue, heard] = [of(RED), of(BLUE), record(TeamRelationChanged)]
  setTeamRelation(world, RED, BLUE, 'friendly', { oneWay: true })
  expect(getRelation(world, red, blue)).toBe('friendly')
  expect(getRelation(world, blue, red)).toBe('hostile')
  setTeamRelation(world, RED, BLUE, 'friendly')
  expect(getRelation(world, blue, red)).toBe('friendly')
  expect(isSameTeam(world, red, blue)).toBe(false)
  expect(heard).toEqual([
    { from: RED, to: BLUE, relation: 'friendly', previous: 'hostile' },
    { from: BLUE, to: RED, relation: 'friendly', previous: 'hostile' },
  ])
})

test.each([
  [RED, 'team.neutral', 'hostile', undefined, 'teams.fixed-relation'],
  ['team.neutral', RED, 'hostile', { oneWay: true }, 'teams.fixed-relation'],
  [RED, RED, 'neutral', undefined, 'teams.fixed-relation'],
  [RED, '', 'friendly', undefined, 'core.bad-argument'],
  [RED, BLUE, 'allied', undefined, 'core.bad-argument'],
  [RED, BLUE, 'friendly', { mutual: true }, 'core.bad-argument'],
])('%j towards %j cannot be made %s with %j', (from, to, relation, options, reason) => {
  const { world } = setUp()
  expect(setTeamRelation(world, from, to, relation, options).reason).toBe(reason)
  expect(getTeamRelation(world, from, to)).toBe(relationBetween(from, to))
})

test('a client may check a relation but not set it', () => {
  const { world } = setUp({}, { authority: false })
  expect(checkSetTeamRelation(world, RED, BLUE, 'neutral').ok).toBe(true)
  expect(setTeamRelation(world, RED, BLUE, 'neutral').reason).toBe('core.not-authority')
})

test('relations live in declared state alone, which is validated, and leave no trace once ended', () => {
  const [a, b] = [setUp(), setUp()]
  const [ours, theirs] = [findTeams(a.world), findTeams(b.world)]
  setTeamRelation(a.world, RED, BLUE, 'neutral')
  writeResource(b.world, theirs.Pacts, readResource(a.world, ours.Pacts))
  expect(getRelation(b.world, b.of(RED), b.of(BLUE))).toBe('neutral')
  const list = [{ from: RED, to: RED, relation: 'hostile' }]
  expect(() => writeResource(b.world, theirs.Pacts, { list })).toThrow(/friendly to itself/)
  setTeamRelation(a.world, RED, BLUE, 'hostile')
  expect(ours.Pacts.list[0]).toEqual([])
  expect(ours.relations.pacts.size).toBe(0)
})

test('random changes, some rolled back, agree with their checks and with a plain table', () => {
  const tags = [RED, BLUE, 'team.red.alpha', 'team.neutral', '']
  const team = fc.constantFrom(...tags)
  const change = fc.tuple(team, team, fc.constantFrom('friendly', 'neutral', 'hostile'), fc.boolean(), fc.boolean())
  const property = fc.property(fc.array(change), (changes) => {
    const { world, of } = setUp()
    const members = tags.map(of)
    const table = {}
    for (const [from, to, relation, oneWay, undone] of changes) {
      const checked = checkSetTeamRelation(world, from, to, relation, { oneWay })
      const act = () => setTeamRelation(world, from, to, relation, { oneWay })
      expect(undone ? dryRun(world, act) : act()).toEqual(checked)
      if (undone || !checked.ok) continue
      table[`${from} ${to}`] = relation
      if (!oneWay) table[`${to} ${from}`] = relation
    }
    const expected = tags.map((a) => tags.map((b) => table[`${a} ${b}`] ?? relationBetween(a, b)))
    expect(members.map((a) => members.map((b) => getRelation(world, a, b)))).toEqual(expected)
    expect(tags.map((a) => tags.map((b) => getTeamRelation(world, a, b)))).toEqual(expected)
  })
  fc.assert(property, { seed: 1 })
})
