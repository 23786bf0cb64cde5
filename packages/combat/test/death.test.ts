import { addCharacter, getLeftPlayPosition, isInPlay, on, setCharacter, setOwner, step } from '@bitplay/core'
import { setTeam } from '@bitplay/teams'
import { addEntity, removeEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import {
  addHealth,
  applyDamage,
  attributeTo,
  Died,
  getHealth,
  getShield,
  heal,
  Healed,
  isAlive,
  kill,
  onDeath,
  queueDamage,
  revive,
  Revived,
} from '../src/index.ts'
import { addDummy, createBattle, join, record } from './fixture.ts'

describe('death', () => {
  it('comes once, however many lethal hits arrive, and takes the character out of play', () => {
    const world = createBattle()
    const { player, body } = join(world, 'a')
    const deaths = record(world, Died)
    for (let i = 0; i < 3; i++) queueDamage(world, player, { amount: 100 })
    step(world, 0)
    expect(kill(world, body)).toMatchObject({ reason: 'combat.dead' })
    expect(deaths).toMatchObject([{ victim: body, victimPlayerId: 'a', killer: 0 }])
    expect(isInPlay(world, body)).toBe(false)
    expect(getLeftPlayPosition(world, player)).toEqual([1, 2, 3])
  })

  it('is not undone by healing, regeneration or a second addHealth', () => {
    const world = createBattle()
    const target = addDummy(world, { regen: 10, shield: 10 })
    applyDamage(world, target, { amount: 50 })
    kill(world, target)
    expect(heal(world, target, 10)).toMatchObject({ reason: 'combat.dead' })
    step(world, 60)
    addHealth(world, target, { max: 200, shield: 10 })
    expect(isAlive(world, target)).toBe(false)
    expect(getHealth(world, target)).toBe(0)
    expect(getShield(world, target)).toBe(0)
  })

  it('ends with a revival, after which healing stops at the maximum', () => {
    const world = createBattle()
    const { player, body } = join(world, 'a', '', { shield: 5 })
    const [revived, healed] = [record(world, Revived), record(world, Healed)]
    expect(revive(world, player)).toMatchObject({ reason: 'combat.alive' })
    kill(world, player)
    expect(revive(world, player, { health: 0 })).toMatchObject({ reason: 'core.bad-argument' })
    revive(world, player, { health: 30 })
    expect(heal(world, player, 500)).toEqual({ ok: true, amount: 70 })
    expect(isInPlay(world, body)).toBe(true)
    expect(getShield(world, body)).toBe(5)
    expect(revived).toEqual([{ target: body, health: 30 }])
    expect(healed).toEqual([{ target: body, amount: 70 }])
  })

  it('is described before the hooks run, and heard after them', () => {
    const world = createBattle()
    const { player } = join(world, 'a')
    const order: string[] = []
    on(world, Died, ({ victimPlayerId }) => order.push(`heard ${victimPlayerId}`))
    onDeath(world, (eid) => {
      order.push(`alive ${isAlive(world, eid)}`)
      setCharacter(world, player, 0)
    })
    kill(world, player)
    expect(order).toEqual(['alive false', 'heard a'])
  })
})

describe('credit', () => {
  it('stays with a grenade whose thrower was removed, as does the side', () => {
    const world = createBattle()
    const [a, red, blue] = [join(world, 'a', 'team.red'), join(world, 'r', 'team.red'), join(world, 'b', 'team.blue')]
    const grenade = addEntity(world)
    const deaths = record(world, Died)
    attributeTo(world, grenade, a.body)
    setTeam(world, a.player, 'team.blue')
    removeEntity(world, a.body)
    removeEntity(world, a.player)
    join(world, 'newcomer', 'team.blue')
    for (const { body } of [red, blue]) queueDamage(world, body, { amount: 100, source: grenade })
    removeEntity(world, grenade)
    addEntity(world)
    step(world, 0)
    expect(getHealth(world, red.body)).toBe(100)
    expect(getHealth(world, blue.body)).toBe(0)
    expect(deaths).toMatchObject([{ killer: 0, source: 0, killerPlayerId: 'a' }])
  })

  it("goes to a weapon's owner, with assists for the others within the window", () => {
    const world = createBattle({ assistWindow: 5 })
    const [late, b, c, killer, victim] = ['late', 'b', 'c', 'killer', 'victim'].map((id) => join(world, id).body)
    const deaths = record(world, Died)
    const gun = addEntity(world)
    setOwner(world, gun, killer)
    applyDamage(world, victim, { amount: 1, source: late })
    step(world, 0.1)
    for (const source of [b, c, killer, b, killer, b, victim]) applyDamage(world, victim, { amount: 1, source })
    step(world, 5)
    applyDamage(world, victim, { amount: 100, source: gun, type: 'bullet' })
    revive(world, victim)
    kill(world, victim)
    expect(deaths).toMatchObject([
      { killer, source: gun, type: 'bullet', killerPlayerId: 'killer', assistPlayerIds: ['b', 'c'] },
      { killer: 0, killerPlayerId: '', assistPlayerIds: [] },
    ])
  })

  it.each(['a fall', 'a suicide', 'a monster'])(
    'for %s goes to the latest attacker, unless a fighter earned it',
    (cause) => {
      const world = createBattle()
      const [a, victim, monster] = [join(world, 'a').body, join(world, 'v').body, addDummy(world)]
      const deaths = record(world, Died)
      applyDamage(world, victim, { amount: 1, source: a })
      applyDamage(world, victim, { amount: 100, source: { 'a suicide': victim, 'a monster': monster }[cause] })
      expect(deaths).toMatchObject([
        cause === 'a monster'
          ? { killer: monster, assistPlayerIds: ['a'] }
          : { killer: a, killerPlayerId: 'a', assistPlayerIds: [] },
      ])
    },
  )

  it("counts a player's old grenade as self-damage to its new character", () => {
    const world = createBattle()
    const { player, body } = join(world, 'a', 'team.red')
    const grenade = addEntity(world)
    attributeTo(world, grenade, player)
    setCharacter(world, player, addCharacter(world, addDummy(world)))
    removeEntity(world, body)
    expect(applyDamage(world, player, { amount: 10, source: grenade })).toMatchObject({ amount: 10 })
  })
})
