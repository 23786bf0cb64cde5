import { addObstacles, addStatSource, dryRun, setPosition, step, type Vec3 } from '@bitplay/core'
import { follow, onRemoving } from '@bitplay/core/plugin'
import { addTeamHook, setTeam } from '@bitplay/teams'
import { addComponent, addEntity, removeEntity, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  addDamageRule,
  applyBlast,
  applyDamage,
  applyEffect,
  checkDamage,
  checkEffect,
  combatOf,
  Damaged,
  damageSystem,
  explainDamage,
  getHealth,
  onAttack,
  onDeath,
  queueBlast,
  queueDamage,
} from '../src/index.ts'
import { addDummy, createBattle, join, record } from './fixture.ts'

const HERE: Vec3 = [1, 2, 3]
const BLAST = { position: HERE, radius: 1, amount: 10 }

function addGuild(world: World, member: number, team: string, callback: () => void): void {
  const Guild = {}
  addComponent(world, member, Guild)
  addTeamHook(world, Guild, { get: () => (callback(), team) })
}

interface Fight {
  world: World
  source: number
  victim: number
}

const CALLBACKS: Record<string, (fight: Fight, callback: () => void) => unknown> = {
  "the victim's team hook": ({ world, victim }, callback) => addGuild(world, victim, 'team.blue', callback),
  "the attacker's team hook": ({ world, source }, callback) => addGuild(world, source, 'team.red', callback),
  'a stat source': ({ world, victim }, callback) => addStatSource(world, (eid) => (eid === victim && callback(), 0)),
  'a rule': ({ world, victim }, callback) =>
    addDamageRule(world, (hit) => (hit.target === victim && callback(), hit.amount)),
  'an obstacle': ({ world }, callback) => addObstacles(world, { isVisible: () => (callback(), true) }),
  onAttack: ({ world }, callback) => onAttack(world, callback),
}

const HITS: Record<string, (fight: Fight) => unknown> = {
  'a direct hit': ({ world, source, victim }) => applyDamage(world, victim, { amount: 10, source }),
  'a queued hit': ({ world, source, victim }) => queueDamage(world, victim, { amount: 10, source }),
  'a blast': ({ world, source }) => applyBlast(world, { ...BLAST, source }),
  'a queued blast': ({ world, source }) => queueBlast(world, { ...BLAST, source }),
  'a poison': ({ world, source, victim }) =>
    applyEffect(world, victim, { effect: 'poison', duration: 1, damage: 10, source }),
}

describe.each(Object.keys(CALLBACKS))('checks inside %s', (callback) => {
  it.each(Object.keys(HITS))('leave %s as it was', (hit) => {
    const world = createBattle()
    const fight = { world, source: join(world, 'a', 'team.red').body, victim: join(world, 'v', 'team.blue').body }
    const bystander = addDummy(world, { max: 500, shield: 5 })
    const damaged = record(world, Damaged)
    setPosition(world, fight.source, [50, 0, 0])
    CALLBACKS[callback](fight, () => {
      expect(checkDamage(world, bystander, { amount: 77 })).toMatchObject({ amount: 72, absorbed: 5 })
      explainDamage(world, bystander, { amount: 77, type: 'damage.fire' })
      checkEffect(world, bystander, { effect: 'burn', duration: 1, damage: 77 })
    })
    HITS[hit](fight)
    step(world, 1)
    expect(getHealth(world, fight.victim)).toBe(90)
    expect(getHealth(world, bystander)).toBe(500)
    expect(damaged).toMatchObject([{ target: fight.victim, attacker: fight.source, attackerPlayerId: 'a', type: '' }])
  })
})

it.each(Object.keys(HITS).slice(1))("debug mode reports a rule's NaN for %s, which nobody is refused", (hit) => {
  const world = createBattle()
  const fight = { world, source: addDummy(world), victim: join(world, 'v').body }
  addDamageRule(world, () => NaN)
  HITS[hit](fight)
  expect(() => step(world, 1)).toThrow(
    `entity ${fight.victim}: a damage rule's answer must be a number of at least 0, got NaN`,
  )
  expect(getHealth(world, fight.victim)).toBe(100)
})

it('a hit that is tried out inside a follower of edits leaves the real one as it was', () => {
  const world = createBattle()
  const [victim, bystander] = [addDummy(world), addDummy(world)]
  const tryOut = (eid: number) => eid === victim && dryRun(world, () => applyDamage(world, bystander, { amount: 77 }))
  follow(world, combatOf(world).Health, tryOut, { edits: true })
  expect(applyDamage(world, victim, { amount: 10 })).toMatchObject({ amount: 10 })
  expect([getHealth(world, victim), getHealth(world, bystander)]).toEqual([90, 100])
})

it('a change of team inside onDeath counts for the very next queued hit', () => {
  const world = createBattle()
  const source = join(world, 'a', 'team.red').body
  const traitor = join(world, 'b', 'team.red').body
  onDeath(world, () => setTeam(world, traitor, 'team.blue'))
  queueDamage(world, addDummy(world), { amount: 100, source })
  queueDamage(world, traitor, { amount: 10, source })
  damageSystem(world)
  expect(getHealth(world, traitor)).toBe(90)
})

it("what a barrel queues inside onRemoving is not credited to its id's next entity", () => {
  const world = createBattle()
  const { body } = join(world, 'a')
  const barrel = addEntity(world)
  const damaged = record(world, Damaged)
  onRemoving(world, (source) => {
    queueDamage(world, body, { amount: 1, source })
    queueBlast(world, { ...BLAST, source })
  })
  removeEntity(world, barrel)
  expect(addEntity(world)).toBe(barrel)
  queueDamage(world, body, { amount: 1, source: barrel })
  damageSystem(world)
  expect(damaged.map(({ source }) => source)).toEqual([0, barrel, 0])
})
