import { installCore, refuse, step, transact, write } from '@bitplay/core'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  addDamageRule,
  addHealth,
  applyDamage,
  applyEffect,
  checkDamage,
  combatOf,
  Damaged,
  damageSystem,
  Died,
  getHealth,
  heal,
  installCombat,
  kill,
  queueDamage,
  removeEffects,
  revive,
  type DamageOptions,
} from '../src/index.ts'
import { addDummy, createBattle, join, record } from './fixture.ts'

describe('a hit', () => {
  it('spends the shield, then health, and reports no overkill', () => {
    const world = createBattle()
    const target = addDummy(world, { shield: 20 })
    const damaged = record(world, Damaged)
    expect(applyDamage(world, target, { amount: 30, type: 'damage.fire' })).toEqual({
      ok: true,
      amount: 10,
      absorbed: 20,
      killed: false,
    })
    expect(applyDamage(world, target, { amount: 500 })).toEqual({ ok: true, amount: 90, absorbed: 0, killed: true })
    expect(damaged).toMatchObject([{ target, amount: 10, absorbed: 20, type: 'damage.fire' }, { amount: 90 }])
  })

  it.each([
    { amount: NaN },
    { amount: -10 },
    { amount: Infinity },
    { amount: '3' },
    {},
    undefined,
    null,
    5,
    { amount: 1, type: 'a..b' },
    { amount: 1, type: 3 },
    { amount: 1, sorce: 1 },
  ])('of %o is refused, and 100 damage still kills', (bad) => {
    const world = createBattle()
    const target = addDummy(world)
    for (const action of [applyDamage, checkDamage, queueDamage]) {
      expect(action(world, target, bad as DamageOptions)).toMatchObject({ reason: 'core.bad-argument' })
    }
    step(world, 0)
    expect(getHealth(world, target)).toBe(100)
    expect(applyDamage(world, target, { amount: 100 })).toMatchObject({ killed: true })
  })

  it('is refused for a removed target or source, and for a target without health', () => {
    const world = createBattle()
    const [target, rock, gone] = [addDummy(world), addEntity(world), addDummy(world)]
    removeEntity(world, gone)
    expect(applyDamage(world, gone, { amount: 1 })).toMatchObject({ reason: 'core.no-entity' })
    expect(applyDamage(world, target, { amount: 1, source: gone })).toMatchObject({ reason: 'core.no-entity' })
    expect(applyDamage(world, rock, { amount: 1 })).toMatchObject({ reason: 'combat.no-health' })
  })

  it('leaves no rounding error alive', () => {
    const world = createBattle()
    const target = addDummy(world, { max: 1 })
    const results = Array.from({ length: 10 }, () => applyDamage(world, target, { amount: 0.1 }))
    expect(results.map((result) => result.ok && result.killed).indexOf(true)).toBe(9)
  })

  it.each([
    [0, 100],
    [0.25, 90],
  ])('with friendly fire %d leaves a friend %d, and hurts its dealer in full', (friendlyFire, left) => {
    const world = createBattle({ friendlyFire })
    const [a, b] = [join(world, 'a', 'team.red'), join(world, 'b', 'team.red')]
    for (const { player } of [a, b]) applyDamage(world, player, { amount: 40, source: a.player })
    expect(getHealth(world, a.body)).toBe(60)
    expect(getHealth(world, b.body)).toBe(left)
  })

  it('needs no teams', () => {
    const world = createWorld()
    installCore(world)
    installCombat(world)
    expect(applyDamage(world, addDummy(world), { amount: 5, source: addDummy(world) })).toMatchObject({ amount: 5 })
  })
})

describe('damage rules', () => {
  it('stack in order for direct and queued hits, until removed', () => {
    const world = createBattle()
    const target = addDummy(world)
    const remove = addDamageRule(world, ({ amount, type }) => (type === 'head' ? amount * 2 : amount))
    addDamageRule(world, ({ amount }) => amount - 1)
    applyDamage(world, target, { amount: 10, type: 'head' })
    queueDamage(world, target, { amount: 10, type: 'head' })
    damageSystem(world)
    remove()
    applyDamage(world, target, { amount: 10, type: 'head' })
    expect(getHealth(world, target)).toBe(100 - 19 - 19 - 9)
  })

  it.each([
    [NaN, 'core.bad-answer'],
    [-1, 'core.bad-answer'],
    [undefined, 'core.bad-answer'],
    [0, 'combat.vetoed'],
  ])('that answer %s refuse the hit', (answer, reason) => {
    const world = createBattle()
    const target = addDummy(world)
    addDamageRule(world, () => answer as number)
    expect(applyDamage(world, target, { amount: 10 })).toMatchObject({ reason })
    expect(getHealth(world, target)).toBe(100)
  })

  it('may deal damage, or kill the target, without mixing up hits', () => {
    const world = createBattle()
    const [target, source] = [addDummy(world), addDummy(world)]
    const deaths = record(world, Died)
    addDamageRule(world, (hit) => {
      if (hit.type === 'sword') applyDamage(world, hit.attacker, { amount: 3 })
      if (hit.type === 'doom') kill(world, hit.target)
      return hit.amount
    })
    applyDamage(world, target, { amount: 10, source, type: 'sword' })
    expect(getHealth(world, target)).toBe(90)
    expect(getHealth(world, source)).toBe(97)
    expect(applyDamage(world, target, { amount: 999, type: 'doom' })).toMatchObject({ reason: 'combat.dead' })
    expect(deaths).toHaveLength(1)
  })

  it('that throw cost only their own queued hit', () => {
    const world = createBattle()
    const target = addDummy(world)
    addDamageRule(world, ({ amount }) => {
      if (amount === 1) throw new Error('broken')
      return amount
    })
    for (const amount of [1, 2]) queueDamage(world, target, { amount })
    expect(() => damageSystem(world)).toThrow('broken')
    damageSystem(world)
    expect(getHealth(world, target)).toBe(98)
  })
})

describe('a queued hit', () => {
  it("misses the entity that took over its target's id", () => {
    const world = createBattle()
    const old = addDummy(world)
    queueDamage(world, old, { amount: 10 })
    removeEntity(world, old)
    expect(addDummy(world)).toBe(old)
    queueDamage(world, old, { amount: 1 })
    step(world, 0)
    expect(getHealth(world, old)).toBe(99)
  })

  it('does not reach the next life', () => {
    const world = createBattle()
    const target = addDummy(world)
    queueDamage(world, target, { amount: 10 })
    kill(world, target)
    revive(world, target)
    step(world, 0)
    expect(getHealth(world, target)).toBe(100)
  })

  it('follows a rollback, whether it was queued or dealt in the transaction', () => {
    const world = createBattle()
    const target = addDummy(world)
    queueDamage(world, target, { amount: 1 })
    transact(world, () => {
      queueDamage(world, target, { amount: 200 })
      damageSystem(world)
      revive(world, target)
      queueDamage(world, target, { amount: 40 })
      return refuse('test.no', 'No.')
    })
    expect(getHealth(world, target)).toBe(100)
    step(world, 0)
    expect(getHealth(world, target)).toBe(99)
  })
})

describe('set-up', () => {
  it('throws with the field and the value', () => {
    const world = createBattle()
    expect(() => createBattle({ friendlyFire: 2 })).toThrow(/friendlyFire .* got 2/)
    expect(() => addDummy(world, { max: 0 })).toThrow(/max .* got 0/)
    expect(() => installCombat(world)).toThrow('combatOf')
    expect(() => write(world, addDummy(world), combatOf(world).Health, { current: 0 })).toThrow('kill')
  })

  it('works on a client, where only checks answer', () => {
    const world = createBattle({}, { authority: false })
    const target = addHealth(world, addEntity(world), { max: 5 })
    const results = [
      applyDamage(world, target, { amount: 1 }),
      queueDamage(world, target, { amount: 1 }),
      heal(world, target, 1),
      kill(world, target),
      revive(world, target),
      applyEffect(world, target, { effect: 'poison', duration: 1 }),
      removeEffects(world, target, 'poison'),
    ]
    for (const result of results) expect(result).toMatchObject({ reason: 'core.not-authority' })
    expect(checkDamage(world, target, { amount: 5 })).toMatchObject({ killed: true })
  })
})
