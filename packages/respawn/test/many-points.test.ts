import { installCombat, kill } from '@bitplay/combat'
import { coreOf, dryRun, installCore, setPosition } from '@bitplay/core'
import { chooseRespawnPoint, type RespawnRule } from '@bitplay/rules'
import { createWorld, removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import {
  addRespawn,
  checkRespawn,
  getRespawnPoints,
  getRespawnState,
  getSelectableRespawnPoints,
  installRespawn,
  respawn,
  respawnOf,
  setRespawnPoint,
} from '../src/index.ts'
import { installTeams } from '@bitplay/teams'
import { addPoint, join } from './game.ts'

function createWorldWith(moves: 'anytime' | 'announced'): World {
  const world = createWorld()
  installCore(world, { seed: 1, moves })
  installRespawn(world, { delay: 0 })
  installTeams(world)
  installCombat(world)
  return world
}

const RULES: RespawnRule[] = [
  { type: 'nearest' },
  { type: 'nearest', minDistance: 30 },
  { type: 'nearest', minDistance: 1e4 },
  { type: 'nearest', requiredTags: ['bed'] },
  { type: 'nearest', requiredTags: ['none'] },
  { type: 'random' },
  { type: 'lastUsed' },
  { type: 'lastUsed', requiredTags: ['bed'] },
  { type: 'lastUsed', fallback: { type: 'random', requiredTags: ['bed'] } },
]
const x = fc.integer({ min: -40, max: 40 }).map((step) => 5 * step)
const traits = { team: fc.constantFrom('', 'red', 'blue'), enabled: fc.boolean(), selectable: fc.boolean() }
const points = fc.array(fc.record({ x, tags: fc.constantFrom<string[]>([], [], ['bed']), ...traits }), {
  minLength: 30,
  maxLength: 60,
})
const turns = fc.array(
  fc.record({ x, rule: fc.constantFrom(...RULES), which: fc.nat(), kind: fc.nat(4), changes: fc.record(traits) }),
)

it('picks among many points as the rule would among all, while they change, move and go', () => {
  fc.assert(
    fc.property(points, turns, (specs, plays) => {
      const world = createWorldWith('anytime')
      specs.forEach(({ x: at, ...more }, i) => addPoint(world, `p${i}`, at, more))
      const { player, body } = join(world, 'ann')
      for (const { x: at, rule, which, kind, changes } of plays) {
        const before = getRespawnPoints(world)
        const { eid, id } = before[which % before.length]
        if (kind === 0) setRespawnPoint(world, id, changes)
        if (kind === 1) coreOf(world).Transform.x[eid] = at
        if (kind === 2) removeEntity(world, eid)
        addRespawn(world, player, { rule })
        setPosition(world, body, [at, 0, 0])
        kill(world, body)
        if (kind === 3) dryRun(world, () => [setRespawnPoint(world, id, changes), checkRespawn(world, player)])
        const all = getRespawnPoints(world)
        const context = { ...getRespawnState(world, player)!, playerId: 'ann', team: 'red', seed: '1 ann' }
        const expected = chooseRespawnPoint(all, rule, context)
        const open = all.filter(({ team, enabled, selectable }) => enabled && selectable && team !== 'blue')
        expect(getSelectableRespawnPoints(world, player)).toEqual(open)
        expect(respawn(world, player)).toMatchObject({ point: expected?.id, position: expected?.position })
      }
    }),
    { seed: 1, numRuns: 60 },
  )
})

it.each(['nearest', 'random', 'lastUsed'])(
  'describes no more of 2,000 points than of 200 for a respawn by %s',
  (type) => {
    const describedAmong = (size: number): number => {
      const world = createWorldWith('announced')
      for (let i = 0; i < size; i++) addPoint(world, `p${i}`, 10 * i)
      const { player, body } = join(world, 'ann', 'red', [55, 0, 0])
      addRespawn(world, player, { rule: { type } })
      kill(world, body)
      checkRespawn(world, player)
      const { RespawnPoint } = respawnOf(world)
      let reads = 0
      const get = (column: object, eid: string | symbol): unknown => {
        reads++
        return Reflect.get(column, eid)
      }
      Object.assign(RespawnPoint, { enabled: new Proxy(RespawnPoint.enabled, { get }) })
      expect(respawn(world, player).ok).toBe(true)
      return reads
    }
    expect(describedAmong(200)).toBeGreaterThan(0)
    expect(describedAmong(2000)).toBe(describedAmong(200))
  },
)
