import { installCore, step } from '@bitplay/core'
import { installTeams, setTeamRelation } from '@bitplay/teams'
import { createWorld, removeEntity } from 'bitecs'
import { beforeEach, describe, expect, test } from 'vitest'
import {
  applyBlast,
  applyDamage,
  applyEffect,
  checkEffect,
  getHealth,
  installCombat,
  queueBlast,
} from '../src/index.ts'
import { createBattle, join } from './fixture.ts'

const BLAST = { position: [1, 2, 3], radius: 2, amount: 10 } as const
const POISON = { effect: 'effect.poison', duration: 3, damage: 10 }

describe.each([0, 0.5])('red is friendly to blue, but not blue to red, with friendlyFire %s', (friendlyFire) => {
  const share = 10 * friendlyFire
  let world = createBattle()
  let [red, blue] = [0, 0]
  const losses = (): object => ({ red: 100 - getHealth(world, red), blue: 100 - getHealth(world, blue) })

  beforeEach(() => {
    world = createBattle({ friendlyFire })
    red = join(world, 'red', 'team.red').body
    blue = join(world, 'blue', 'team.blue').body
    setTeamRelation(world, 'team.red', 'team.blue', 'friendly', { oneWay: true })
  })

  test("only red's blast is friendly fire", () => {
    applyBlast(world, { ...BLAST, source: red })
    expect(losses()).toEqual({ red: 10, blue: share })
    applyBlast(world, { ...BLAST, source: blue })
    expect(losses()).toEqual({ red: 20, blue: share + 10 })
  })

  test('a queued blast keeps the side of a thrower that is removed', () => {
    const thrower = join(world, 'thrower', 'team.red')
    queueBlast(world, { ...BLAST, source: thrower.body })
    removeEntity(world, thrower.body)
    removeEntity(world, thrower.player)
    step(world, 0.1)
    expect(losses()).toEqual({ red: share, blue: share })
  })

  test("only red's poison is friendly fire", () => {
    const check = checkEffect(world, blue, { ...POISON, source: red })
    expect(check.ok).toBe(friendlyFire > 0)
    expect(applyEffect(world, blue, { ...POISON, source: red })).toEqual(check)
    applyEffect(world, red, { ...POISON, source: blue })
    step(world, 3)
    expect(losses()).toEqual({ red: 30, blue: 3 * share })
  })

  test('each tick follows the relation of its time', () => {
    applyEffect(world, red, { ...POISON, source: blue })
    step(world, 1)
    setTeamRelation(world, 'team.blue', 'team.red', 'friendly', { oneWay: true })
    step(world, 2)
    expect(losses()).toEqual({ red: 10 + 2 * share, blue: 0 })
  })
})

test("the refusal of friendly fire names the attacker's team, and is made once for each", () => {
  const world = createWorld()
  installCore(world)
  installTeams(world)
  installCombat(world)
  const [red, player] = ['team.red', 'team.player'].map((team) => {
    const [source, target] = ['a', 'b'].map((id) => join(world, `${team} ${id}`, team).body)
    const refusal = applyDamage(world, target, { amount: 1, source })
    expect(applyDamage(world, target, { amount: 2, source })).toBe(refusal)
    expect(applyEffect(world, target, { ...POISON, source })).toBe(refusal)
    return refusal.ok ? '' : refusal.message
  })
  expect(red).toBe('No friendly fire: the attacker is on team.red.')
  expect(player).toMatch(/on team\.player\..*playerTeam/)
})
