import { addCharacter, detach, dryRun, has, read, setCharacter, step } from '@bitplay/core'
import { addEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import * as combat from '../src/index.ts'
import { addDummy, createBattle, join } from './fixture.ts'

const { addHealth, applyDamage, combatOf, configureHealth, getHealth, getShield } = combat

describe('configureHealth', () => {
  it('neither heals nor refills when a maximum goes down and back up', () => {
    const world = createBattle()
    const { player, body } = join(world, 'v', '', { max: 200, shield: 50 })
    applyDamage(world, body, { amount: 150 })
    configureHealth(world, player, { max: 100, shield: 0 })
    expect(configureHealth(world, player, { max: 200, shield: 50 })).toEqual({ ok: true })
    expect(read(world, body, combatOf(world).Health)).toMatchObject({ current: 100, max: 200, shield: 0 })
  })

  it('cuts off the points above a lower maximum', () => {
    const world = createBattle()
    const dummy = addDummy(world, { shield: 50 })
    configureHealth(world, dummy, { max: 30, shield: 20 })
    expect([getHealth(world, dummy), getShield(world, dummy)]).toEqual([30, 20])
  })

  const all = { max: 70, shield: 9, shieldDelay: 1, shieldRate: 0, regen: 2, armour: 3, resistances: { fire: 0.5 } }
  const changes = { max: 80, shield: 10, shieldDelay: 4, shieldRate: 5, regen: 6, armour: 0, resistances: { ice: 1 } }
  it.each(Object.entries(changes))('changes %s and nothing else', (name, value) => {
    const world = createBattle()
    const { Health, Defence } = combatOf(world)
    const dummy = addDummy(world, all)
    configureHealth(world, dummy, { [name]: value })
    const health = read(world, dummy, Health)
    expect(health).toMatchObject({ current: 70, shield: 9 })
    expect({ ...health, shield: health.maxShield, ...read(world, dummy, Defence) }).toMatchObject({
      ...all,
      [name]: value,
    })
  })

  it('gives a first shield that begins empty and charges', () => {
    const world = createBattle()
    const dummy = addDummy(world, { max: 200 })
    step(world, 10)
    configureHealth(world, dummy, { shield: 50 })
    expect([getHealth(world, dummy), getShield(world, dummy)]).toEqual([200, 0])
    step(world, 1)
    expect(getShield(world, dummy)).toBe(25)
  })

  it('takes Defence off with the last armour and resistance', () => {
    const world = createBattle()
    const dummy = addDummy(world, { armour: 1, resistances: { fire: 1 } })
    configureHealth(world, dummy, { armour: 0, resistances: {} })
    expect(has(world, dummy, combatOf(world).Defence)).toBe(false)
  })

  it('leaves the dead dead, and counts for their next life', () => {
    const world = createBattle()
    const dummy = addDummy(world)
    combat.kill(world, dummy)
    configureHealth(world, dummy, { max: 300 })
    expect(combat.isAlive(world, dummy)).toBe(false)
    expect(combat.revive(world, dummy)).toEqual({ ok: true, health: 300 })
  })

  it('is taken back by a rollback', () => {
    const world = createBattle()
    const dummy = addDummy(world)
    dryRun(world, () => configureHealth(world, dummy, { max: 10, armour: 5 }))
    expect(applyDamage(world, dummy, { amount: 50 })).toMatchObject({ amount: 50, killed: false })
  })

  it('refuses bad options, what has no health, and a client', () => {
    const [world, client] = [createBattle(), createBattle({}, { authority: false })]
    const dummy = addDummy(world)
    for (const options of [{ max: 0 }, { armour: 1, shield: NaN }, { health: 1 }, undefined])
      expect(configureHealth(world, dummy, options as never)).toMatchObject({ reason: 'core.bad-argument' })
    expect(configureHealth(world, addEntity(world), {})).toMatchObject({ reason: 'combat.no-health' })
    expect(configureHealth(client, addDummy(client), {})).toMatchObject({ reason: 'core.not-authority' })
  })
})

describe('debug', () => {
  function watchFindings() {
    const findings: string[] = []
    return { findings, world: createBattle({}, { debug: (finding) => findings.push(finding) }) }
  }

  it('reports health on both a player and its character once, whichever came first', () => {
    const { world, findings } = watchFindings()
    const [a, b] = [join(world, 'a'), join(world, 'b')]
    addHealth(world, a.player)
    setCharacter(world, b.player, 0)
    addHealth(world, b.player)
    step(world, 1)
    expect(findings).toEqual([expect.stringContaining(`${a.player}: it and its character ${a.body} both have health`)])
    setCharacter(world, b.player, b.body)
    step(world, 1)
    step(world, 1)
    expect(findings).toHaveLength(2)
  })

  it('has nothing against health that has moved, a self-controlled character or a driver', () => {
    const { world, findings } = watchFindings()
    const { player, body } = join(world, 'a')
    addHealth(world, player)
    detach(world, body, combatOf(world).Health)
    const [loner, driver, tank] = [0, 1, 2].map(() => addCharacter(world, addDummy(world)))
    setCharacter(world, loner, loner)
    setCharacter(world, driver, tank)
    step(world, 1)
    expect(findings).toEqual([])
  })
})
