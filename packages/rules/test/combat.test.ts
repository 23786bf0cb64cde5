import { describe, expect, it } from 'vitest'
import {
  addEffectStack,
  blastFalloff,
  creditKill,
  damageAfterArmour,
  damageAfterEffect,
  damageAfterResistance,
  friendlyFireShare,
  isPiercing,
  regeneratePoints,
  shieldRechargeTime,
  spendPoints,
  splitDamage,
} from '../src/index.ts'

describe('points', () => {
  it('leave no rounding error, and lose nothing to a hit of 0', () => {
    expect(spendPoints(1, 1 - 1e-9)).toBe(0)
    expect(spendPoints(1e-9, 0)).toBe(1e-9)
  })

  it('go from the shield first, with no overkill', () => {
    expect(splitDamage(30, 100, 20)).toEqual({ shieldLost: 20, shieldLeft: 0, healthLost: 10, healthLeft: 90 })
    expect(splitDamage(500, 100, 0)).toMatchObject({ healthLost: 100, healthLeft: 0 })
  })

  it('regenerate alike in many steps and in one, up to the maximum', () => {
    let points = 0
    for (let i = 0; i < 10; i++) points = regeneratePoints(points, 5, 1, 0.1)
    expect(points).toBe(1)
    expect(regeneratePoints(4, 5, 1, 9)).toBe(5)
  })

  it('of a shield wait for its delay', () => {
    expect(shieldRechargeTime(10, 12, 10, 3)).toBe(0)
    expect(shieldRechargeTime(10, 15, 10, 3)).toBe(2)
    expect(shieldRechargeTime(14, 15, 10, 3)).toBe(1)
  })
})

describe('a hit', () => {
  it('is lessened only for a friend other than oneself', () => {
    expect(friendlyFireShare('friendly', false, 0.25)).toBe(0.25)
    expect(friendlyFireShare('friendly', true, 0.25)).toBe(1)
    expect(friendlyFireShare('neutral', false, 0.25)).toBe(1)
  })

  it('never falls below 0, nor gains from negative armour', () => {
    expect(damageAfterArmour(3, 5)).toBe(0)
    expect(damageAfterArmour(3, -5)).toBe(3)
    expect(damageAfterResistance(10, 1.5)).toBe(0)
    expect(damageAfterEffect(10, 0.5, 3)).toBe(0)
  })

  it('grows with a weakness and with each stack, but stays finite', () => {
    expect(damageAfterResistance(10, -1)).toBe(20)
    expect(damageAfterEffect(10, 1.5, 3)).toBe(25)
    expect(damageAfterEffect(1e308, 10, 1)).toBe(Number.MAX_VALUE)
  })

  it('pierces with the types at or below a listed one', () => {
    expect(isPiercing('damage.void.pit', ['damage.void'])).toBe(true)
    expect(isPiercing('damage', ['damage.void'])).toBe(false)
  })
})

it('stacks build up to their limit', () => {
  expect([0, 1, 2].map((stacks) => addEffectStack(stacks, 2))).toEqual([1, 2, 2])
})

it('a blast falls in a straight line from its inner radius to its edge', () => {
  const shape = { radius: 10, innerRadius: 2, edgeShare: 0.5 }
  expect([2, 6, 10, 11].map((distance) => blastFalloff(shape, distance))).toEqual([1, 0.75, 0.5, 0])
})

describe('a kill', () => {
  const hits = [
    { player: 'victim', time: 9 },
    { player: 'ann', time: 8 },
    { player: 'bob', time: 5 },
    { player: 'late', time: 4.9 },
  ]

  it("is the last hit's, with assists for the others within the window", () => {
    const credit = creditKill({ victim: 'victim', attacker: 'bob', isUnearned: false, hits }, 10, 5)
    expect(credit).toEqual({ killer: 'bob', isPassedOn: false, assists: ['ann'] })
  })

  it('that is unearned goes to the latest attacker, if there is one', () => {
    const fall = { victim: 'victim', attacker: '', isUnearned: true, hits }
    expect(creditKill(fall, 10, 5)).toEqual({ killer: 'ann', isPassedOn: true, assists: ['bob'] })
    expect(creditKill(fall, 99, 5)).toEqual({ killer: '', isPassedOn: false, assists: [] })
  })
})
