import { isDeepStrictEqual } from 'node:util'
import { read, refuse, step, transact } from '@bitplay/core'
import { removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import {
  applyDamage,
  applyEffect,
  checkDamage,
  checkEffect,
  checkHeal,
  checkRevive,
  combatOf,
  damageSystem,
  Died,
  getEffects,
  getHealth,
  heal,
  isAlive,
  queueDamage,
  revive,
  Revived,
} from '../src/index.ts'
import { createBattle, join, record } from './fixture.ts'

const amounts = fc.oneof({ arbitrary: fc.nat(90), weight: 5 }, fc.constantFrom(NaN, -1, Infinity, 0.1, 1e308))

function addFighter(world: World, n: number): number {
  return join(world, `p${n}`, `team.t${n % 3}`, { shield: 20, regen: 2 }).body
}

function stateOf(world: World, bodies: number[]): unknown[] {
  return bodies.map((body) => ({ health: read(world, body, combatOf(world).Health), effects: getEffects(world, body) }))
}

/** Each action, beside its check. */
function actions(world: World, target: number, source: number, amount: number) {
  const hit = { amount, source }
  const effect = { effect: 'poison', duration: 2, damage: amount, maxStacks: 3, source }
  return {
    damage: { check: () => checkDamage(world, target, hit), act: () => applyDamage(world, target, hit) },
    heal: { check: () => checkHeal(world, target, amount), act: () => heal(world, target, amount) },
    revive: {
      check: () => checkRevive(world, target, { health: amount }),
      act: () => revive(world, target, { health: amount }),
    },
    poison: { check: () => checkEffect(world, target, effect), act: () => applyEffect(world, target, effect) },
  }
}

it('checks agree with actions, refusals and rollbacks change nothing, and each life has one death', () => {
  const names = fc.constantFrom('damage', 'heal', 'revive', 'poison', 'step', 'queue', 'replace')
  const operation = fc.record({ name: names, a: fc.nat(3), b: fc.nat(3), amount: amounts })
  const property = fc.property(fc.array(operation, { minLength: 30, maxLength: 60 }), (operations) => {
    const world = createBattle()
    const bodies = [0, 1, 2, 3].map((n) => addFighter(world, n))
    const [deaths, revivals] = [record(world, Died), record(world, Revived)]
    let removedDead = 0
    operations.forEach(({ name, a, b, amount }, turn) => {
      if (name === 'step') return step(world, 0.7)
      if (name === 'queue') return void queueDamage(world, bodies[a], { amount, source: bodies[b] })
      if (name === 'replace') {
        removedDead += Number(!isAlive(world, bodies[a]))
        removeEntity(world, bodies[a])
        bodies[a] = addFighter(world, turn + 4)
        return
      }
      const { check, act } = actions(world, bodies[a], bodies[b], amount)[name]
      const before = stateOf(world, bodies)
      const expected = check()
      transact(world, () => [act(), damageSystem(world), refuse('test.no', 'No.')][2])
      expect(stateOf(world, bodies)).toEqual(before)
      expect(act()).toEqual(expected)
      expect(expected.ok || isDeepStrictEqual(stateOf(world, bodies), before)).toBe(true)
    })
    step(world, 1)
    for (const body of bodies) {
      expect(getHealth(world, body)).toBeLessThanOrEqual(100)
      expect(Math.sign(getHealth(world, body))).toBe(Number(isAlive(world, body)))
    }
    expect(deaths.length - revivals.length).toBe(removedDead + bodies.filter((body) => !isAlive(world, body)).length)
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})

it('queued hits do what the same direct hits do', () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(5), fc.nat(5), amounts), { minLength: 20, maxLength: 50 }),
    (hits) => {
      const play = (deal: typeof queueDamage | typeof applyDamage): unknown => {
        const world = createBattle({ friendlyFire: 0.5 })
        const bodies = [0, 1, 2, 3, 4, 5].map((n) => addFighter(world, n))
        const deaths = record(world, Died)
        for (const [a, b, amount] of hits) deal(world, bodies[a], { amount, source: bodies[b] })
        step(world, 0)
        return { state: stateOf(world, bodies), deaths }
      }
      expect(play(queueDamage)).toEqual(play(applyDamage))
    },
  )
  fc.assert(property, { seed: 1, numRuns: 30 })
})
