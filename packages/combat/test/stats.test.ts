import {
  addStatSource,
  attach,
  batch,
  createComponent,
  detach,
  dryRun,
  explainStat,
  f64,
  getStat,
  refreshStats,
  refuse,
  step,
  transact,
  write,
} from '@bitplay/core'
import { describe, expect, it } from 'vitest'
import {
  addHealth,
  applyDamage,
  applyEffect,
  checkHeal,
  combatOf,
  configureHealth,
  EffectEnded,
  getEffects,
  getHealth,
  getShield,
  heal,
  isAlive,
  kill,
  removeEffects,
  revive,
} from '../src/index.ts'
import { addDummy, createBattle, join, record, run } from './fixture.ts'

const HASTE = { effect: 'effect.haste', duration: 5, stats: { speed: { multiply: 1.1 } } }
const SLOW = { effect: 'effect.slow', duration: 5, stats: { speed: { multiply: 0.7 } } }
const VIGOUR = { effect: 'effect.vigour', duration: 5, stats: { maxHealth: { add: 50 } } }

describe('stats', () => {
  it('add first and then multiply, and are explained term by term', () => {
    const world = createBattle()
    const { player, body } = join(world, 'a')
    applyEffect(world, body, { effect: 'effect.wind', duration: 5, stats: { speed: { add: 2, multiply: 2 }, jump: 1 } })
    const mud = (_eid: number, stat: string) => (stat === 'speed' ? { multiply: 0.25 } : 0)
    addStatSource(world, mud)
    expect([getStat(world, body, 'speed', 6), getStat(world, player, 'speed', 6)]).toEqual([4, 4])
    expect(explainStat(world, player, 'speed', 6)).toEqual({
      base: 6,
      terms: [
        { name: 'effect.wind', add: 2, multiply: 2 },
        { name: 'mud', add: 0, multiply: 0.25 },
      ],
      value: 4,
    })
    step(world, 5)
    expect([getStat(world, body, 'speed', 6), getStat(world, body, 'jump')]).toEqual([1.5, 0])
  })

  it('are exactly their base after factors have come and gone 10,000 times', () => {
    const world = createBattle({}, { debug: false })
    const hero = addDummy(world)
    for (let i = 0; i < 10_000; i++) {
      for (const effect of [HASTE, SLOW]) applyEffect(world, hero, effect)
      expect(getStat(world, hero, 'speed', 5.3)).toBe(5.3 * (1.1 * 0.7))
      removeEffects(world, hero, 'effect')
    }
    expect(getStat(world, hero, 'speed', 5.3)).toBe(5.3)
  })

  it('count each stack, and follow a rollback', () => {
    const world = createBattle()
    const hero = addDummy(world)
    const chill = { effect: 'effect.chill', duration: 5, maxStacks: 9, stats: { speed: { add: -1, multiply: 0.75 } } }
    applyEffect(world, hero, chill)
    transact(world, () => {
      applyEffect(world, hero, chill)
      expect(getStat(world, hero, 'speed', 10)).toBe(4)
      return refuse('game.no', 'No.')
    })
    expect(getStat(world, hero, 'speed', 10)).toBe(6.75)
  })

  it("multiply the target's own armour", () => {
    const world = createBattle()
    const knight = addDummy(world, { armour: 10 })
    applyEffect(world, knight, { effect: 'effect.rust', duration: 5, stats: { armour: { multiply: 0.5 } } })
    expect(applyDamage(world, knight, { amount: 20 })).toMatchObject({ amount: 15 })
  })

  it.each([{ speed: { times: 2 } }, { speed: { multiply: -1 } }, { speed: NaN }, { 'no tag': 1 }, 5])(
    'refuse the effect stats %j',
    (stats) => {
      const world = createBattle()
      const result = applyEffect(world, addDummy(world), { ...HASTE, stats: stats as never })
      expect(result).toMatchObject({ reason: 'core.bad-argument', message: expect.stringContaining('stats') })
    },
  )

  it.each([{}, null, { add: NaN }, { multiply: Infinity }, [{ name: 'x' }]])('throw for the answer %j', (answer) => {
    const world = createBattle()
    addStatSource(world, (_eid, stat) => (stat === 'speed' ? (answer as never) : 0))
    expect(() => getStat(world, addDummy(world), 'speed')).toThrow(/stat source's "speed" must be/)
  })
})

describe('maximum health and shields', () => {
  it('follow their stats, and toggling one never heals', () => {
    const world = createBattle()
    const { Health } = combatOf(world)
    const hero = addDummy(world)
    applyDamage(world, hero, { amount: 30 })
    for (let i = 0; i < 3; i++) {
      applyEffect(world, hero, VIGOUR)
      expect([getHealth(world, hero), Health.max[hero]]).toEqual([70, 150])
      removeEffects(world, hero, 'effect')
      expect([getHealth(world, hero), Health.max[hero]]).toEqual([70, 100])
    }
    applyEffect(world, hero, VIGOUR)
    heal(world, hero, 500)
    expect(getHealth(world, hero)).toBe(150)
    step(world, 5)
    expect([getHealth(world, hero), Health.max[hero]]).toEqual([100, 100])
  })

  it('make room for a healing or a revival later in the same batch', () => {
    const world = createBattle()
    const [hero, ghost] = [addDummy(world), addDummy(world)]
    const Blessed = createComponent(world, 'game.blessed', {})
    addStatSource(world, (_eid, stat) => (stat === 'maxHealth' ? 20 : 0), { only: Blessed })
    kill(world, ghost)
    batch(world, () => {
      applyEffect(world, hero, VIGOUR)
      expect(checkHeal(world, hero, 80)).toEqual({ ok: true, amount: 50 })
      dryRun(world, () => heal(world, hero, 80))
      heal(world, hero, 30)
      attach(world, ghost, Blessed)
      revive(world, ghost)
    })
    expect([getHealth(world, hero), getHealth(world, ghost)]).toEqual([130, 120])
  })

  it('lose no points when one bonus takes the place of another', () => {
    const world = createBattle()
    const hero = addDummy(world)
    applyEffect(world, hero, VIGOUR)
    heal(world, hero, 50)
    batch(world, () => {
      removeEffects(world, hero, 'effect')
      applyEffect(world, hero, { ...VIGOUR, effect: 'effect.other' })
    })
    expect(getHealth(world, hero)).toBe(150)
  })

  it("follow a user's source through its component, and through refreshStats", () => {
    const world = createBattle()
    const { Health } = combatOf(world)
    const { player, body } = join(world, 'a')
    const Level = createComponent(world, 'game.level', { level: f64(1) })
    let perLevel = 10
    addStatSource(world, (_eid, stat) => (stat === 'maxHealth' ? perLevel * Level.level[player] : 0), { only: Level })
    const seen = [
      () => attach(world, player, Level),
      () => write(world, player, Level, { level: 3 }),
      () => ((perLevel = 20), refreshStats(world, player)),
      () => ((perLevel = 30), refreshStats(world)),
      () => configureHealth(world, player, { max: 10 }),
      () => detach(world, player, Level),
    ].map((change) => (change(), step(world, 0), Health.max[body]))
    expect(seen).toEqual([110, 130, 160, 190, 100, 10])
  })

  it('are full for new health, never reach 0, and give a shield that begins empty', () => {
    const world = createBattle()
    const hero = addDummy(world)
    applyEffect(world, hero, { ...VIGOUR, stats: { maxHealth: { multiply: 0 }, maxShield: 40 } })
    expect([isAlive(world, hero), getHealth(world, hero), getShield(world, hero)]).toEqual([true, 1, 0])
    step(world, 4.9)
    expect(getShield(world, hero)).toBeGreaterThan(0)
    step(world, 0.1)
    expect(getShield(world, hero)).toBe(0)
    addStatSource(world, (_eid, stat) => (stat === 'maxHealth' ? { multiply: 2 } : 0))
    expect(getHealth(world, addHealth(world, addDummy(world), { max: 60 }))).toBe(120)
  })

  it.each([1, 7, 600])('cap regeneration alike in %i steps', (steps) => {
    const world = createBattle()
    const hero = addDummy(world, { regen: 20 })
    applyEffect(world, hero, VIGOUR)
    applyEffect(world, hero, { effect: 'effect.poison', duration: 6, interval: 6, damage: 90 })
    run(world, 7, steps)
    expect(getHealth(world, hero)).toBeCloseTo(30)
  })
})

describe('stacking', () => {
  const poison = (damage: number, duration: number, stacking = 'strongest', source = 0) =>
    ({ effect: 'effect.poison', damage, duration, stacking, source }) as never

  it.each([
    ['a weak dose does not cut a strong one short', [10, 8], [1, 1], 80],
    ['a weak one goes on after it', [10, 2], [1, 8], 26],
    ['a strong one interrupts a weak one', [1, 8], [10, 2], 26],
    ['an equal one never shortens it', [10, 8], [10, 1], 80],
    ['an equal one lengthens it', [10, 1], [10, 8], 80],
  ])("with 'strongest', %s", (_name, first, second, lost) => {
    for (const steps of [1, 90]) {
      const world = createBattle()
      const victim = addDummy(world)
      const ended = record(world, EffectEnded)
      for (const [damage, duration] of [first, second]) applyEffect(world, victim, poison(damage, duration))
      expect(getEffects(world, victim)).toHaveLength(1)
      run(world, 9, steps)
      expect([100 - getHealth(world, victim), ended.length]).toEqual([lost, 1])
    }
  })

  it("with 'strongest', only the strongest changes stats and hits", () => {
    const world = createBattle()
    const victim = addDummy(world)
    const slow = (multiply: number, duration: number) =>
      applyEffect(world, victim, { ...SLOW, duration, stacking: 'strongest', taken: 2, stats: { speed: { multiply } } })
    slow(0.25, 1)
    slow(0.5, 3)
    expect(applyDamage(world, victim, { amount: 5 })).toMatchObject({ amount: 10 })
    const speeds = [0, 1, 2].map((seconds) => (step(world, seconds), getStat(world, victim, 'speed', 8)))
    expect(speeds).toEqual([2, 4, 8])
  })

  it("with 'perSource', each attacker has its own", () => {
    const world = createBattle()
    const [a, b] = ['a', 'b'].map((id) => join(world, id))
    const victim = addDummy(world)
    for (const source of [a.body, a.player, b.body]) applyEffect(world, victim, poison(5, 2, 'perSource', source))
    expect(getEffects(world, victim)).toHaveLength(2)
    step(world, 3)
    expect(getHealth(world, victim)).toBe(80)
  })

  it("with 'replace', the latest takes the place of all", () => {
    const world = createBattle()
    const victim = addDummy(world)
    for (const id of ['a', 'b']) applyEffect(world, victim, poison(10, 8, 'perSource', join(world, id).body))
    applyEffect(world, victim, poison(1, 1, 'replace'))
    step(world, 9)
    expect(getHealth(world, victim)).toBe(99)
  })
})
