import {
  addCharacter,
  addPlayer,
  coreOf,
  detach,
  has,
  installCore,
  read,
  refuse,
  setCharacter,
  setOwner,
  transact,
} from '@bitplay/core'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addTeam, getTeam, getTeamSource, installTeams, teamsOf } from '../src/index.ts'

const TEAMS = ['', 'team.red', 'team.blue', 'team.green', 'team.gold']

const CHANGES = {
  control: ({ world, eid, other }) => setCharacter(world, eid, other),
  release: ({ world, eid }) => setCharacter(world, eid, 0),
  becomePlayer: ({ world, eid, turn }) =>
    has(world, eid, coreOf(world).Player) || addPlayer(world, eid, { id: `p${turn}` }),
  becomeCharacter: ({ world, eid }) => addCharacter(world, eid),
  getOwner: ({ world, eid, other }) => setOwner(world, eid, other),
  getTeam: ({ world, eid, b }) => addTeam(world, eid, { team: TEAMS[b] }),
  loseTeam: ({ world, eid }) => detach(world, eid, teamsOf(world).Team),
  loseRole: ({ world, eid, b }) => detach(world, eid, coreOf(world)[['Player', 'Character', 'Controller'][b % 3]]),
}

const REPLACEMENTS = {
  replaceWithBare: (world) => addEntity(world),
  replaceWithCharacter: (world) => addCharacter(world, addEntity(world)),
}

test("an entity's team is that of its source, through every change of who is who", () => {
  const change = fc.record({
    // Twice as likely, or few players would have a character.
    name: fc.constantFrom('control', 'becomePlayer', ...Object.keys(CHANGES), ...Object.keys(REPLACEMENTS)),
    a: fc.nat(4),
    b: fc.nat(4),
    rolledBack: fc.nat(5).map((draw) => draw === 0),
  })
  const property = fc.property(fc.array(change, { minLength: 40, maxLength: 60 }), (changes) => {
    const world = createWorld()
    installCore(world)
    const { Team } = installTeams(world)
    const all = TEAMS.map(() => addCharacter(world, addEntity(world)))
    const walk = (eid) => {
      const source = getTeamSource(world, eid)
      return source ? read(world, source.eid, Team).team : ''
    }
    changes.forEach(({ name, a, b, rolledBack }, turn) => {
      if (name in REPLACEMENTS) {
        removeEntity(world, all[a])
        all[a] = REPLACEMENTS[name](world)
      } else {
        transact(world, () => {
          CHANGES[name]({ world, eid: all[a], other: all[b], b, turn })
          return rolledBack && refuse('test.no', 'No.')
        })
      }
      expect(all.map((one) => getTeam(world, one))).toEqual(all.map(walk))
    })
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test('a world may have hundreds of teams', () => {
  const world = createWorld()
  installCore(world)
  installTeams(world)
  const teams = Array.from({ length: 300 }, (_, n) => `team.t${n}`)
  const members = teams.map((team) => addTeam(world, addEntity(world), { team }))
  expect(members.map((eid) => getTeam(world, eid))).toEqual(teams)
})
