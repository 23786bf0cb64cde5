import { attach, createComponent, removePlayer, step } from '@bitplay/core'
import { addTeam, addTeamHook, setTeam, setTeamRelation } from '@bitplay/teams'
import { addEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { applyDamage, applyEffect, Died, getHealth, isAlive, kill, type CombatSettings } from '../src/index.ts'
import { addDummy, createBattle, join, record } from './fixture.ts'

const POISON = { effect: 'poison', duration: 60, damage: 5 }
const NOBODY = { killer: 0, killerPlayerId: '', assistPlayerIds: [] }

function createFight(settings?: Partial<CombatSettings>) {
  const world = createBattle(settings)
  const [a, b, v] = [join(world, 'a', 'team.red'), join(world, 'b', 'team.green'), join(world, 'v', 'team.blue')]
  const hurt = (source: number, amount = 1) => applyDamage(world, v.body, { amount, source })
  return { world, a, b, v, hurt, deaths: record(world, Died) }
}

describe.each(['joining', 'being joined', 'a pact'])('one who has become a friend by %s', (how) => {
  function befriend({ world, a, v }: ReturnType<typeof createFight>): void {
    if (how === 'joining') setTeam(world, a.player, 'team.blue')
    else if (how === 'being joined') setTeam(world, v.player, 'team.red')
    else setTeamRelation(world, 'team.red', 'team.blue', 'friendly')
  }

  it('does not assist', () => {
    const fight = createFight()
    fight.hurt(fight.a.body)
    befriend(fight)
    fight.hurt(fight.b.body, 100)
    expect(fight.deaths).toMatchObject([{ killerPlayerId: 'b', assistPlayerIds: [] }])
  })

  it('leaves the credit for a fall to the enemy before it', () => {
    const fight = createFight()
    fight.hurt(fight.b.body)
    fight.hurt(fight.a.body)
    befriend(fight)
    fight.hurt(0, 100)
    expect(fight.deaths).toMatchObject([{ killer: fight.b.body, killerPlayerId: 'b', assistPlayerIds: [] }])
  })
})

describe('credit', () => {
  it.each(['player', 'monster'])('does not go to a %s who has changed sides since its poison', (kind) => {
    const { world, a, v, deaths } = createFight()
    const source = kind === 'player' ? a.body : addTeam(world, addDummy(world), { team: 'team.red' })
    applyEffect(world, v.body, { ...POISON, source })
    setTeam(world, source, 'team.blue')
    step(world, 30)
    expect(deaths).toMatchObject([{ ...NOBODY, source }])
  })

  it('names the killer after friendly fire', () => {
    const { world, a, hurt, deaths } = createFight({ friendlyFire: 1 })
    setTeam(world, a.player, 'team.blue')
    hurt(a.body, 100)
    expect(deaths).toMatchObject([{ killer: a.body, killerPlayerId: 'a' }])
  })

  it('goes by id to a player who has left', () => {
    const { world, a, v, hurt, deaths } = createFight()
    hurt(a.body)
    removePlayer(world, a.player)
    kill(world, v.body)
    expect(deaths).toMatchObject([{ killer: 0, killerPlayerId: 'a' }])
  })

  it('lets no team hook stop a death half way', () => {
    const { world, a, v, hurt, deaths } = createFight()
    hurt(a.body)
    const Spy = createComponent(world, 'test.spy', {})
    const get = (): string => {
      throw new Error('No papers')
    }
    addTeamHook(world, Spy, { get })
    attach(world, a.body, Spy)
    expect(() => kill(world, v.body)).toThrow('No papers')
    expect([isAlive(world, v.body), deaths.length]).toEqual([false, 1])
  })
})

describe('a refreshed effect', () => {
  it.each(['no source', 'a cloud'])("stays the poisoner's after a hazard with %s", (hazard) => {
    const { world, a, v, deaths } = createFight()
    applyEffect(world, v.body, { ...POISON, source: a.body })
    applyEffect(world, v.body, { ...POISON, source: hazard === 'a cloud' ? addEntity(world) : 0 })
    step(world, 30)
    expect(deaths).toMatchObject([{ killer: a.body, killerPlayerId: 'a' }])
  })

  it('goes to another poisoner', () => {
    const { world, a, b, v, deaths } = createFight()
    for (const { body } of [a, b]) applyEffect(world, v.body, { ...POISON, source: body })
    step(world, 30)
    expect(deaths).toMatchObject([{ killerPlayerId: 'b', assistPlayerIds: [] }])
  })

  it("hurts in full after a hazard, though it began as a friend's, who gets no credit", () => {
    const { world, a, v, deaths } = createFight()
    setTeam(world, a.player, 'team.blue')
    applyEffect(world, v.body, { ...POISON, damage: 0, source: a.body })
    applyEffect(world, v.body, POISON)
    step(world, 1)
    expect(getHealth(world, v.body)).toBe(95)
    step(world, 30)
    expect(deaths).toMatchObject([NOBODY])
  })
})
