import { attach, createComponent, destroy, detach, has, removePlayer, step } from '@bitplay/core'
import { setTeam } from '@bitplay/teams'
import { describe, expect, it } from 'vitest'
import {
  addDamageRule,
  addLethalHook,
  applyBlast,
  applyDamage,
  applyEffect,
  checkDamage,
  combatOf,
  Damaged,
  Died,
  explainDamage,
  getCredit,
  getHealth,
  getShield,
  isAlive,
  kill,
  queueDamage,
  setHealth,
} from '../src/index.ts'
import { addDummy, createBattle, join, record } from './fixture.ts'

describe('rules', () => {
  it.each([
    ['armour', 30],
    ['shield', 20],
  ] as const)('a headshot counts before %s', (before, amount) => {
    const world = createBattle()
    const knight = addDummy(world, { max: 500, armour: 10 })
    const hits = record(world, Damaged)
    addDamageRule(world, (hit) => (hit.part === 'part.head' ? hit.amount * 2 : hit.amount), { before })
    applyDamage(world, knight, { amount: 20, part: 'part.head' })
    queueDamage(world, knight, { amount: 20, part: 'part.head' })
    queueDamage(world, knight, { amount: 20 })
    step(world, 0)
    expect(hits.map((hit) => `${hit.part} ${hit.amount}`)).toEqual([
      `part.head ${amount}`,
      `part.head ${amount}`,
      ' 10',
    ])
  })

  it('each runs before its stage, under its name', () => {
    const world = createBattle({ friendlyFire: 0.5 })
    const [a, b] = ['a', 'b'].map(
      (id) => join(world, id, 'team.red', { shield: 5, armour: 1, resistances: { damage: 0.5 } }).body,
    )
    for (const who of [a, b]) applyEffect(world, who, { effect: 'rage', duration: 9, dealt: 2, taken: 2 })
    const stages = ['friendly-fire', 'invulnerability', 'dealt', 'taken', 'resistance', 'armour', 'shield', 'health']
    for (const before of stages.toReversed())
      addDamageRule(world, ({ amount }) => amount + 1, { name: `<${before}`, before: before as never })
    const hit = { amount: 9, source: a, type: 'damage' }
    const { steps, result } = explainDamage(world, b, hit)
    expect(steps.map(({ stage, name }) => (stage === 'rule' ? name : stage))).toEqual(
      stages.flatMap((stage) => (stage === 'invulnerability' ? `<${stage}` : [`<${stage}`, stage])),
    )
    expect(steps.slice(1).map(({ before }) => before)).toEqual(steps.slice(0, -1).map(({ after }) => after))
    expect(result).toEqual({ ok: true, amount: 12.5, absorbed: 5, killed: false })
    expect(applyDamage(world, b, hit)).toEqual(result)
  })

  it('a veto speaks in its own words, and bad options throw', () => {
    const world = createBattle()
    addDamageRule(world, () => 0, { message: 'This is a safe zone.' })
    expect(applyDamage(world, addDummy(world), { amount: 1 })).toEqual({
      ok: false,
      reason: 'combat.vetoed',
      message: 'This is a safe zone.',
    })
    expect(() => addDamageRule(world, () => 0, { before: 'armor' as never })).toThrow(/before must be one of.*"armor"/)
    expect(applyDamage(world, addDummy(world), { amount: 1, part: 'the head' })).toMatchObject({
      message: expect.stringMatching(/part must be/),
    })
  })
})

it('an explanation says what is left, and reads as a death only for one', () => {
  const world = createBattle()
  const knight = addDummy(world, { shield: 10, armour: 5 })
  const survived = explainDamage(world, knight, { amount: 30 })
  expect(survived.steps.at(-1)).toEqual({ stage: 'health', name: '', before: 15, after: 0, left: 85 })
  expect(survived.text).toBe('armour: 30 becomes 25\nshield: loses 10, 0 left\nhealth: loses 15, 85 left\nsurvives')
  expect(explainDamage(world, knight, { amount: 300 }).text).toMatch(/health: loses 100, 0 left\ndies$/)
})

describe('a lethal hook', () => {
  function charmed() {
    const world = createBattle()
    const Charm = createComponent(world, 'game.charm', {})
    const hero = attach(world, addDummy(world, { shield: 10 }), Charm)
    addLethalHook(world, ({ target }) => (detach(world, target, Charm), 25), { only: Charm })
    return { world, hero, isCharmed: () => has(world, hero, Charm) }
  }

  it('takes only a hit that would kill, and a check uses nothing up', () => {
    const { world, hero, isCharmed } = charmed()
    applyDamage(world, hero, { amount: 5 })
    const checked = checkDamage(world, hero, { amount: 500 })
    expect(explainDamage(world, hero, { amount: 500 }).text).toMatch(/25 left\nsurvives/)
    expect(isCharmed()).toBe(true)
    expect(applyDamage(world, hero, { amount: 500 })).toEqual(checked)
    expect(checked).toEqual({ ok: true, amount: 100, absorbed: 5, killed: false })
    expect([getHealth(world, hero), getShield(world, hero), isCharmed()]).toEqual([25, 0, false])
  })

  it('leaves no more than the maximum', () => {
    const world = createBattle()
    const hero = addDummy(world)
    addLethalHook(world, () => 900)
    applyDamage(world, hero, { amount: 500 })
    expect(combatOf(world).Health.current[hero]).toBe(100)
  })

  it('loses no later hit of the same step', () => {
    const { world, hero } = charmed()
    const other = addDummy(world)
    for (const [target, amount] of [
      [hero, 500],
      [hero, 10],
    ])
      queueDamage(world, target, { amount })
    step(world, 0)
    expect(getHealth(world, hero)).toBe(15)
    // The record that held the spared hit is used again.
    queueDamage(world, other, { amount: 500 })
    step(world, 0)
    expect(isAlive(world, other)).toBe(false)
  })

  it('is passed by kill, and refuses a hit for a bad answer', () => {
    const { world, hero } = charmed()
    kill(world, hero)
    expect(isAlive(world, hero)).toBe(false)
    addLethalHook(world, () => NaN)
    expect(applyDamage(world, addDummy(world), { amount: 500 })).toMatchObject({ reason: 'core.bad-answer' })
  })
})

describe('credit', () => {
  it('goes to any number of attackers within the window, each once', () => {
    const world = createBattle()
    const players = Array.from({ length: 40 }, (_, i) => join(world, `p${i}`).body)
    const boss = addDummy(world, { max: 1000 })
    const deaths = record(world, Died)
    for (const source of players.slice(30)) applyDamage(world, boss, { amount: 1, source })
    step(world, 11)
    for (const source of [...players.slice(0, 30), players[3]]) {
      applyDamage(world, boss, { amount: 1, source })
      step(world, 0.1)
    }
    applyDamage(world, boss, { amount: 1000, source: players[0], part: 'part.head' })
    const others = Array.from({ length: 29 }, (_, i) => `p${29 - i}`).filter((id) => id !== 'p3')
    expect(deaths).toMatchObject([{ killerPlayerId: 'p0', part: 'part.head', assistPlayerIds: ['p3', ...others] }])
  })

  it('that was taken earlier keeps its side and its player, who may have left', () => {
    const world = createBattle()
    const [a, friend] = ['a', 'friend'].map((id) => join(world, id, 'team.red'))
    const enemies = ['x', 'y', 'z'].map((id) => join(world, id, 'team.blue').body)
    const deaths = record(world, Died)
    const credit = getCredit(world, a.player)
    expect(credit).toEqual({ attacker: a.body, team: 'team.red', playerId: 'a' })
    setTeam(world, a.player, 'team.green')
    removePlayer(world, a.player)
    const later = { ...credit, attacker: 0 }
    expect(applyDamage(world, friend.body, { amount: 1, credit: later })).toMatchObject({
      reason: 'combat.friendly-fire',
    })
    destroy(world, friend.body)
    applyDamage(world, enemies[0], { amount: 100, credit: later })
    kill(world, enemies[1], { credit: later, type: 'damage.trap' })
    applyBlast(world, { position: [1, 2, 3], radius: 5, amount: 100, credit: later })
    expect(deaths.map((death) => `${death.killerPlayerId} ${death.type}`)).toEqual(['a ', 'a damage.trap', 'a '])
    expect(applyDamage(world, addDummy(world), { amount: 1, credit: {} as never })).toMatchObject({
      reason: 'core.bad-argument',
    })
  })
})

it('setHealth sets points up to the maximum, and regeneration goes on from there', () => {
  const world = createBattle()
  const hero = addDummy(world, { regen: 1 })
  setHealth(world, hero, 500)
  expect(getHealth(world, hero)).toBe(100)
  expect(setHealth(world, hero, 0)).toMatchObject({ reason: 'core.bad-argument' })
  setHealth(world, hero, 10)
  step(world, 2)
  expect(getHealth(world, hero)).toBe(12)
})
