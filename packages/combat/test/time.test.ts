import { getTime, on, step } from '@bitplay/core'
import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  applyDamage,
  applyEffect,
  Died,
  EffectEnded,
  effectSystem,
  getEffects,
  getHealth,
  getShield,
  removeEffects,
} from '../src/index.ts'
import { addDummy, createBattle, join, record, run } from './fixture.ts'

const POISON = { effect: 'effect.bad.poison', duration: 3, damage: 10 }

describe('regeneration', () => {
  it.each([1, 180])('brings health back at once and the shield after its delay, in %d steps', (steps) => {
    const world = createBattle()
    const target = addDummy(world, { shield: 50, shieldDelay: 2, shieldRate: 10, regen: 1.5 })
    step(world, 100)
    applyDamage(world, target, { amount: 80 })
    run(world, 3, steps)
    expect(getHealth(world, target)).toBe(74.5)
    expect(getShield(world, target)).toBe(10)
    applyDamage(world, target, { amount: 1 })
    run(world, 2, steps)
    expect(getShield(world, target)).toBe(9)
    step(world, 60)
    expect(getHealth(world, target)).toBe(100)
    expect(getShield(world, target)).toBe(50)
  })

  it('reaches each of many, again and again', () => {
    const world = createBattle({}, { debug: false })
    const hurt = Array.from({ length: 2100 }, () => addDummy(world, { regen: 1 })).filter((eid) => eid % 31 === 0)
    for (let round = 0; round < 2; round++) {
      for (const eid of hurt) applyDamage(world, eid, { amount: 2 })
      run(world, 4, 4)
      expect(hurt.filter((eid) => getHealth(world, eid) !== 100)).toEqual([])
    }
  })
})

describe('an effect', () => {
  it('ticks at each interval up to its very end, and at once if immediate', () => {
    const world = createBattle()
    const [plain, immediate] = [addDummy(world), addDummy(world)]
    const ended = record(world, EffectEnded)
    applyEffect(world, plain, POISON)
    applyEffect(world, immediate, { ...POISON, immediate: true })
    effectSystem(world)
    expect(getHealth(world, plain)).toBe(100)
    expect(getHealth(world, immediate)).toBe(90)
    step(world, 10)
    expect(getHealth(world, plain)).toBe(70)
    expect(getHealth(world, immediate)).toBe(60)
    expect(ended).toMatchObject([{ target: plain, cause: 'expired' }, { target: immediate }])
  })

  it('refreshes, stacks up to its limit, keeps its beat, and is removed by tag', () => {
    const world = createBattle()
    const target = addDummy(world)
    for (let i = 0; i < 3; i++) {
      applyEffect(world, target, { ...POISON, maxStacks: 2 })
      step(world, 0.4)
    }
    expect(getHealth(world, target)).toBe(80)
    expect(getEffects(world, target)).toEqual([{ effect: POISON.effect, stacks: 2, remaining: 2.6 }])
    applyEffect(world, target, { effect: 'effect.mend', duration: Infinity, healing: 1 })
    expect(removeEffects(world, target, 'effect.bad')).toEqual({ ok: true, count: 1 })
    step(world, 5)
    expect(getHealth(world, target)).toBe(85)
  })

  it('spares friends, credits a poisoner who has left, and ends at death', () => {
    const world = createBattle()
    const [a, friend, victim] = [
      join(world, 'a', 'team.red'),
      join(world, 'f', 'team.red'),
      join(world, 'v', '', { max: 20 }),
    ]
    const [deaths, ended] = [record(world, Died), record(world, EffectEnded)]
    expect(applyEffect(world, friend.player, { ...POISON, source: a.body })).toMatchObject({
      reason: 'combat.friendly-fire',
    })
    applyEffect(world, victim.player, { ...POISON, source: a.body })
    removeEntity(world, a.body)
    removeEntity(world, a.player)
    step(world, 10)
    expect(deaths).toMatchObject([{ killerPlayerId: 'a' }])
    expect(ended).toMatchObject([{ cause: 'died' }])
  })

  it('ends the same after one long step as after many short ones', () => {
    const tenths = (max: number): fc.Arbitrary<number> => fc.integer({ min: 1, max }).map((n) => n / 10)
    const health = fc.record({ shield: fc.nat(30), shieldDelay: tenths(20), shieldRate: fc.nat(20), regen: tenths(90) })
    const effect = fc.record({
      duration: tenths(120),
      interval: tenths(30),
      damage: fc.nat(25),
      healing: fc.nat(5),
      immediate: fc.boolean(),
    })
    const property = fc.property(health, fc.array(effect, { minLength: 1, maxLength: 3 }), (options, effects) => {
      const play = (steps: number): unknown => {
        const world = createBattle()
        const target = addDummy(world, options)
        const log: unknown[] = []
        on(world, 'combat', (_, name) => log.push([name, getTime(world)]))
        effects.forEach((given, i) => applyEffect(world, target, { ...given, effect: `effect.n${i}` }))
        run(world, 10, steps)
        return {
          log,
          health: getHealth(world, target),
          shield: getShield(world, target),
          effects: getEffects(world, target),
        }
      }
      expect(play(1)).toEqual(play(70))
    })
    fc.assert(property, { seed: 1, numRuns: 60 })
  })
})
