import { combatState } from '../src/state.ts'
import {
  addStatSource,
  checkExchange,
  installCore,
  refuse,
  runExchange,
  setInPlay,
  step,
  transact,
} from '@bitplay/core'
import { createWorld, removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  addDamageRule,
  addHealth,
  applyBlast,
  applyDamage,
  applyEffect,
  checkDamage,
  Damaged,
  damageSystem,
  explainDamage,
  getHealth,
  getShield,
  healthCost,
  healthReward,
  installCombat,
  isInvulnerable,
  kill,
  onAttack,
  queueDamage,
  removeEffects,
  revive,
  setInvulnerable,
  type HealthOptions,
} from '../src/index.ts'
import { addDummy, createBattle, join, record, run } from './fixture.ts'

const NO = refuse('test.no', 'No.')

describe('resistances and armour', () => {
  it.each([
    ['damage.fire', 20],
    ['damage.fire.lava', 10],
    ['damage.firework', 40],
    ['damage.ice', 80],
    ['damage.poison.weak', 0],
    ['constructor', 40],
    ['', 40],
  ])('a hit of 40 of type "%s" takes %d', (type, amount) => {
    const world = createBattle()
    const resistances = { 'damage.fire': 0.5, 'damage.fire.lava': 0.5, 'damage.ice': -1, 'damage.poison': 1 }
    expect(applyDamage(world, addDummy(world, { resistances }), { amount: 40, type })).toMatchObject({ amount })
  })

  it('armour takes points off each hit that does not pierce it, until addHealth takes it away', () => {
    const world = createBattle({ piercesArmour: ['damage.poison'] })
    const knight = addDummy(world, { armour: 5 })
    expect(applyDamage(world, knight, { amount: 3 })).toMatchObject({ ok: true, amount: 0 })
    expect(applyDamage(world, knight, { amount: 8 })).toMatchObject({ amount: 3 })
    expect(applyDamage(world, knight, { amount: 8, type: 'damage.poison.weak' })).toMatchObject({ amount: 8 })
    addHealth(world, knight)
    expect(applyDamage(world, knight, { amount: 8 })).toMatchObject({ amount: 8 })
  })

  it.each<HealthOptions>([
    { armour: -1 },
    { resistances: { fire: 2 } },
    { resistances: { fire: NaN } },
    { resistances: { 'a..b': 1 } },
  ])('addHealth throws for %o', (options) => {
    expect(() => addDummy(createBattle(), options)).toThrow(Object.keys(options)[0])
  })

  it('stats add to what addHealth gave', () => {
    const world = createBattle()
    const stats: Record<string, number> = { armour: 2, 'resist.damage.fire': 0.25, 'resist.damage': 0.5 }
    addStatSource(world, (_, stat) => stats[stat] ?? 0)
    const hit = { amount: 80, type: 'damage.fire.lava' }
    expect(applyDamage(world, addDummy(world), hit)).toMatchObject({ amount: 28 })
    const knight = addDummy(world, { armour: 1, resistances: { 'damage.fire': 0.25 } })
    expect(applyDamage(world, knight, hit)).toMatchObject({ amount: 17 })
  })

  it('a stat source that answers badly fails only that hit', () => {
    const world = createBattle()
    const [cursed, other] = [addDummy(world), addDummy(world)]
    addStatSource(world, (eid) => (eid === cursed ? NaN : 0))
    expect(() => applyDamage(world, cursed, { amount: 5 })).toThrow('stat source')
    for (const target of [cursed, other]) queueDamage(world, target, { amount: 5 })
    expect(() => damageSystem(world)).toThrow('stat source')
    expect(getHealth(world, cursed)).toBe(100)
    expect(getHealth(world, other)).toBe(95)
  })

  it('a stat source that checks another hit or removes the target corrupts nothing', () => {
    const world = createBattle()
    const [target, other, doomed] = [addDummy(world), addDummy(world), addDummy(world)]
    addStatSource(world, (eid) => {
      if (eid === target) checkDamage(world, other, { amount: 99 })
      if (eid === doomed) removeEntity(world, doomed)
      return 1
    })
    applyDamage(world, target, { amount: 5 })
    expect(getHealth(world, target)).toBe(96)
    expect(getHealth(world, other)).toBe(100)
    expect(applyDamage(world, doomed, { amount: 5 })).toMatchObject({ reason: 'core.no-entity' })
  })
})

describe('invulnerability', () => {
  it('refuses hits until its time, but for the types that pierce it', () => {
    const world = createBattle({ piercesInvulnerability: ['damage.void'] })
    const hero = addDummy(world)
    setInvulnerable(world, hero, 2)
    step(world, 1.9)
    expect(applyDamage(world, hero, { amount: 5 })).toMatchObject({ reason: 'combat.invulnerable' })
    expect(applyDamage(world, hero, { amount: 5, type: 'damage.void.pit' })).toMatchObject({ amount: 5 })
    step(world, 0.1)
    expect(applyDamage(world, hero, { amount: 5 })).toMatchObject({ amount: 5 })
  })

  it('ends with 0 seconds, with death and with a rollback', () => {
    const world = createBattle()
    const hero = addDummy(world)
    for (const end of [() => setInvulnerable(world, hero, 0), () => [kill(world, hero), revive(world, hero)]]) {
      setInvulnerable(world, hero, Infinity)
      expect(isInvulnerable(world, hero)).toBe(true)
      end()
      expect(isInvulnerable(world, hero)).toBe(false)
    }
    transact(world, () => [setInvulnerable(world, hero, 5), NO][1])
    expect(setInvulnerable(world, hero, NaN)).toMatchObject({ reason: 'core.bad-argument' })
    expect(applyDamage(world, hero, { amount: 5 })).toMatchObject({ amount: 5 })
  })

  it.each([1, 50])('spares the same ticks of a poison in %d steps', (steps) => {
    const world = createBattle()
    const hero = addDummy(world)
    applyEffect(world, hero, { effect: 'poison', duration: 5, damage: 10 })
    setInvulnerable(world, hero, 3)
    run(world, 5, steps)
    expect(getHealth(world, hero)).toBe(70)
  })
})

describe('effects that change damage', () => {
  it('stack, cover only their types, and follow removal, rollback and expiry', () => {
    const world = createBattle()
    const [source, target] = [addDummy(world), addDummy(world)]
    const check = (type = 'damage.fire'): unknown => checkDamage(world, target, { amount: 10, source, type })
    const rage = { effect: 'rage', duration: 2, dealt: 1.5, maxStacks: 2 }
    for (let i = 0; i < 3; i++) applyEffect(world, source, rage)
    applyEffect(world, target, { effect: 'oiled', duration: 9, taken: 3, modifies: 'damage.fire' })
    expect(check()).toMatchObject({ amount: 60 })
    expect(check('damage.ice')).toMatchObject({ amount: 20 })
    transact(world, () => [kill(world, source), removeEffects(world, target, 'oiled'), NO][2])
    expect(check()).toMatchObject({ amount: 60 })
    step(world, 2)
    expect(check()).toMatchObject({ amount: 30 })
    removeEntity(world, target)
    expect(combatState(world).modifiers.size).toBe(0)
  })
})

describe('explainDamage', () => {
  it('lists the stages in order, changes nothing, and agrees with the hit', () => {
    const world = createBattle({ friendlyFire: 0.5 })
    const source = join(world, 'a', 'team.red').body
    const { body } = join(world, 'b', 'team.red', { max: 10, shield: 20, armour: 5, resistances: { fire: 0.75 } })
    applyEffect(world, source, { effect: 'rage', duration: 9, dealt: 4 })
    applyEffect(world, body, { effect: 'ward', duration: 9, taken: 0.5 })
    addDamageRule(world, function headshot({ amount }) {
      return amount * 2
    })
    const hit = { amount: 100, source, type: 'fire' }
    const { result, steps } = explainDamage(world, body, hit)
    expect(steps.map(({ stage, name, before, after }) => [stage, name, before, after])).toEqual([
      ['friendly-fire', '', 100, 50],
      ['dealt', 'rage', 50, 200],
      ['taken', 'ward', 200, 100],
      ['resistance', 'fire', 100, 25],
      ['armour', '', 25, 20],
      ['rule', 'headshot', 20, 40],
      ['shield', '', 40, 20],
      ['health', '', 20, 10],
    ])
    expect(applyDamage(world, body, hit)).toEqual(result)
    expect(steps).toHaveLength(8)
  })

  it('ends at the stage that refuses', () => {
    const world = createBattle()
    const hero = addDummy(world, { armour: 1 })
    setInvulnerable(world, hero, 1)
    expect(explainDamage(world, hero, { amount: 7 })).toMatchObject({
      result: { reason: 'combat.invulnerable' },
      steps: [{ stage: 'invulnerability', before: 7, after: 0 }],
    })
  })
})

describe('a hit', () => {
  it('carries its own direction at length 1, direct or queued', () => {
    const world = createBattle()
    const [target, damaged] = [addDummy(world), record(world, Damaged)]
    applyDamage(world, target, { amount: 1, direction: [3, 4] })
    transact(world, () => [queueDamage(world, target, { amount: 1, direction: [1, 0] }), NO][1])
    queueDamage(world, target, { amount: 1 })
    queueDamage(world, target, { amount: 1, direction: [0, 0, -1e300] })
    transact(world, () => [damageSystem(world), NO][1])
    applyEffect(world, target, { effect: 'poison', duration: 1, damage: 1 })
    run(world, 1, 2)
    expect(damaged.map(({ direction }) => direction.join())).toEqual(['0.6,0.8,0', '0,0,0', '0,0,-1', '0,0,0'])
    expect(queueDamage(world, target, { amount: 1, direction: [NaN, 0] })).toMatchObject({
      reason: 'core.bad-argument',
    })
  })

  it('tells onAttack only when it lands on someone else', () => {
    const world = createBattle()
    const [a, friend, enemy] = ['team.a', 'team.a', 'team.b'].map((team, n) => join(world, `p${n}`, team))
    const attackers: number[] = []
    onAttack(world, (attacker) => void attackers.push(attacker))
    for (const { body } of [a, friend, enemy]) applyDamage(world, body, { amount: 1, source: a.player })
    applyDamage(world, enemy.body, { amount: 1 })
    checkDamage(world, enemy.body, { amount: 1, source: a.body })
    applyDamage(world, a.body, { amount: 999, source: enemy.body })
    expect(attackers).toEqual([a.body, enemy.body])
  })
})

describe('health in an exchange', () => {
  it('is paid past the shield, never kills, and comes back', () => {
    const world = createBattle()
    const { player } = join(world, 'a', '', { shield: 50, regen: 1 })
    for (const costs of [[healthCost(100)], [healthCost(100 - 1e-9)], [healthCost(60), healthCost(60)]]) {
      expect(checkExchange(world, player, { costs })).toMatchObject({ reason: 'combat.too-weak' })
      expect(runExchange(world, player, { costs })).toMatchObject({ reason: 'combat.too-weak' })
    }
    expect(runExchange(world, player, { costs: [{ type: 'healthCost', amount: -5 }] })).toMatchObject({
      reason: 'core.bad-argument',
    })
    runExchange(world, player, { costs: [healthCost(99)] })
    step(world, 2)
    expect(getHealth(world, player)).toBe(3)
    expect(getShield(world, player)).toBe(50)
    runExchange(world, player, { rewards: [healthReward(500)] })
    expect(getHealth(world, player)).toBe(100)
  })
})

it('the dead cannot be put into play', () => {
  const world = createBattle()
  const { body } = join(world, 'a')
  kill(world, body)
  expect(setInPlay(world, body, true)).toMatchObject({ ok: false, reason: 'core.dead' })
})

it('combat works with core alone', () => {
  const world = createWorld()
  installCore(world, { seed: 1, debug: true })
  installCombat(world)
  const [source, target] = [addDummy(world), addDummy(world, { armour: 1 })]
  applyDamage(world, target, { amount: 11, source })
  queueDamage(world, target, { amount: 11, source })
  applyEffect(world, target, { effect: 'poison', duration: 1, damage: 11, source })
  step(world, 1)
  expect(getHealth(world, target)).toBe(70)
  expect(applyBlast(world, { position: [0, 0], radius: 5, amount: 5 })).toEqual({ ok: true, targets: [] })
})
