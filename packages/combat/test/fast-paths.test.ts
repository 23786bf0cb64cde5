import {
  addCharacter,
  addPlayer,
  addStatSource,
  attach,
  coreOf,
  createComponent,
  detach,
  getCharacter,
  getPlayerId,
  has,
  installCore,
  read,
  refuse,
  setCharacter,
  setOwner,
  setPosition,
  step,
  transact,
} from '@bitplay/core'
import { addTeam, setTeamRelation } from '@bitplay/teams'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  addDamageRule,
  addHealth,
  applyBlast,
  applyEffect,
  attributeTo,
  checkDamage,
  combatOf,
  configureHealth,
  damageSystem,
  Died,
  getHealth,
  installCombat,
  queueBlast,
  queueDamage,
  revive,
  setInvulnerable,
} from '../src/index.ts'
import { addDummy, createBattle, join, record } from './fixture.ts'

const HEALTH = { max: 300, shield: 20, regen: 1 }
const TEAMS = ['team.red', 'team.blue', 'team.green', '']

/** Six players' characters, a player that holds its character's health, a monster, a pet and a crate. */
function addCast(world) {
  const cast = [0, 1, 2, 3, 4, 5].map((n) => join(world, `p${n}`, TEAMS[n % 4], HEALTH).body)
  const holder = addTeam(world, addPlayer(world, addDummy(world, HEALTH), { id: 'holder' }), { team: 'team.red' })
  const shell = addCharacter(world, addEntity(world))
  setCharacter(world, holder, shell)
  const monster = addTeam(world, addCharacter(world, addDummy(world, HEALTH)), { team: 'team.blue' })
  const pet = addCharacter(world, addDummy(world, HEALTH))
  setOwner(world, pet, cast[0])
  return [...cast, shell, monster, pet, addDummy(world, HEALTH)]
}

const MOVES = [
  'queue',
  'step',
  'drain',
  'revive',
  'changeTeam',
  'changeRelation',
  'enrage',
  'protect',
  'giveStats',
  'rearm',
  'attribute',
  'replace',
  'queueAndStep',
] as const

it.each([true, false])(
  'a rule that changes nothing, and a transaction, change no queued hit, with debug %s',
  (debug) => {
    const names = fc.oneof({ arbitrary: fc.constant('queue' as const), weight: 12 }, fc.constantFrom(...MOVES))
    const amounts = fc.oneof({ arbitrary: fc.nat(25), weight: 9 }, fc.constantFrom(0.1, 20 - 1e-7, 400))
    const move = fc.record({ name: names, a: fc.nat(9), b: fc.nat(10), amount: amounts })
    const moves = fc.array(move, { minLength: 200, maxLength: 300 })
    const play = (friendlyFire, list, isTwin) => {
      const world = createBattle({ friendlyFire }, { debug })
      const Shielded = createComponent(world, 'test.shielded', {})
      const cast = addCast(world)
      const deaths = record(world, Died)
      addStatSource(world, () => 2, { only: Shielded })
      // A rule for everyone lets no hit skip its defences.
      if (isTwin) addDamageRule(world, ({ amount }) => amount)
      const queue = (target, hit) =>
        isTwin ? transact(world, () => queueDamage(world, target, hit)) : queueDamage(world, target, hit)
      const results = list.map(({ name, a, b, amount }) => {
        const [target, source] = [cast[a], cast[b] ?? 0]
        return {
          queue: () => queue(target, { amount, source, type: a % 2 === 0 ? '' : 'damage.fire' }),
          step: () => step(world, 0.5),
          drain: () => damageSystem(world),
          revive: () => revive(world, target),
          changeTeam: () => addTeam(world, target, { team: TEAMS[b % 4] }),
          changeRelation: () =>
            setTeamRelation(world, 'team.red', TEAMS[1 + (b % 2)], a < 6 ? 'friendly' : 'hostile', { oneWay: true }),
          enrage: () => applyEffect(world, target, { effect: 'rage', duration: 1, dealt: 2, taken: 0.5 }),
          protect: () => setInvulnerable(world, target, 1),
          giveStats: () => attach(world, target, Shielded),
          // addHealth may give a character health beside its player's, which debug reports.
          rearm: () => (debug ? configureHealth : addHealth)(world, target, { ...HEALTH, armour: b % 2 }),
          attribute: () => attributeTo(world, target, source),
          replace: () => [removeEntity(world, target), (cast[a] = addCharacter(world, addDummy(world, HEALTH)))],
          queueAndStep: () => [queue(target, { amount, source }), step(world, 0)],
        }[name]()
      })
      step(world, 3.5)
      const { Health } = combatOf(world)
      const bodies = [...cast, cast[6] - 1].filter((eid) => has(world, eid, Health))
      return { results, deaths, health: bodies.map((eid) => read(world, eid, Health)) }
    }
    const property = fc.property(fc.constantFrom(0, 0, 0.5), moves, (friendlyFire, list) => {
      expect(play(friendlyFire, list, false)).toEqual(play(friendlyFire, list, true))
    })
    fc.assert(property, { seed: 1, numRuns: 25 })
  },
)

it("a character's hit is its player's, through every change of who is who", () => {
  const names = fc.constantFrom(
    'control',
    'control',
    'release',
    'addPlayer',
    'addCharacter',
    'own',
    'detach',
    'replace',
  )
  const change = fc.record({ name: names, a: fc.nat(3), b: fc.nat(3), keep: fc.nat(4) })
  const changes = fc.array(change, { minLength: 40, maxLength: 50 })
  const property = fc.property(changes, (list) => {
    const world = createBattle()
    const { Player, Character, Controller, Owned } = coreOf(world)
    const all = [0, 1, 2, 3].map(() => addCharacter(world, addEntity(world)))
    const dummy = addDummy(world)
    let credit
    addDamageRule(world, ({ attacker, attackerPlayerId }) => ((credit = { attacker, attackerPlayerId }), 1))
    list.forEach(({ name, a, b, keep }, turn) => {
      const eid = all[a]
      const act = {
        control: () => setCharacter(world, eid, all[b]),
        release: () => setCharacter(world, eid, 0),
        addPlayer: () => has(world, eid, Player) || addPlayer(world, eid, { id: `p${turn}` }),
        addCharacter: () => addCharacter(world, eid),
        own: () => setOwner(world, eid, all[b]),
        detach: () => detach(world, eid, [Player, Character, Controller, Owned][b]),
        replace: undefined,
      }[name]
      if (act) transact(world, () => [act(), keep > 0 || refuse('test.no', 'No.')][1])
      else all[a] = (removeEntity(world, eid), addCharacter(world, addEntity(world)))
      for (const source of all.filter((one) => getCharacter(world, one) === one)) {
        checkDamage(world, dummy, { amount: 1, source })
        expect(credit).toEqual({ attacker: source, attackerPlayerId: getPlayerId(world, source) })
      }
    })
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

it('credits players who were there before combat was installed', () => {
  const world = createWorld()
  installCore(world)
  const character = addCharacter(world, addEntity(world))
  setCharacter(world, addPlayer(world, addEntity(world), { id: 'early' }), character)
  installCombat(world)
  const deaths = record(world, Died)
  queueDamage(world, addDummy(world), { amount: 100, source: character })
  damageSystem(world)
  expect(deaths).toMatchObject([{ killer: character, killerPlayerId: 'early' }])
})

describe.each([
  ['a stat source', (world, asked, options) => addStatSource(world, (eid) => (asked.add(eid), 4), options)],
  ['a rule', (world, asked, options) => addDamageRule(world, (hit) => (asked.add(hit.target), 6), options)],
])('%s that is limited to a component', (_, add) => {
  it('is asked only about those that have it, themselves or through their player, until it is removed', () => {
    const world = createBattle()
    const Blessed = createComponent(world, 'test.blessed', {})
    const [ann, bob] = [join(world, 'ann'), join(world, 'bob')]
    const [early, late] = [attach(world, addDummy(world), Blessed), addDummy(world)]
    const targets = [ann.body, bob.body, early, late]
    const asked = new Set()
    const losses = () => {
      const before = targets.map((target) => getHealth(world, target))
      for (const target of targets) queueDamage(world, target, { amount: 10 })
      damageSystem(world)
      return targets.map((target, i) => before[i] - getHealth(world, target))
    }
    attach(world, ann.player, Blessed)
    const remove = add(world, asked, { only: Blessed })
    expect(losses()).toEqual([6, 10, 6, 10])
    expect([...asked]).toEqual([ann.body, early])
    setCharacter(world, ann.player, bob.body)
    detach(world, early, Blessed)
    attach(world, late, Blessed)
    expect(losses()).toEqual([10, 6, 10, 6])
    remove()
    expect(losses()).toEqual([10, 10, 10, 10])
    add(world, asked, { only: Blessed })
    expect(losses()).toEqual([10, 6, 10, 6])
  })

  it('throws for anything but a component of this world', () => {
    const world = createBattle()
    expect(() => add(world, new Set(), { only: {} })).toThrow('expected a component')
    expect(() => add(world, new Set(), { only: combatOf(createBattle()).Health })).toThrow('another world')
    expect(() => add(world, new Set(), { with: {} })).toThrow('unknown option')
  })
})

it('blasts hurt the same, whether they are direct, few in the queue or many', () => {
  const point = fc.tuple(fc.integer({ min: -20, max: 20 }), fc.nat(3), fc.integer({ min: -20, max: 20 }))
  const blast = fc.record({ position: point, radius: fc.integer({ min: 1, max: 25 }), amount: fc.nat(60) })
  const places = fc.array(point, { minLength: 300, maxLength: 300 })
  const property = fc.property(places, fc.array(blast, { minLength: 1, maxLength: 12 }), (points, blasts) => {
    const play = (setOff) => {
      const world = createBattle({}, { debug: false })
      const bodies = points.map((position) => {
        const body = addDummy(world)
        return (setPosition(world, body, position), body)
      })
      for (const options of blasts) setOff(world, options)
      damageSystem(world)
      return bodies.map((body) => getHealth(world, body))
    }
    const expected = points.map((at) =>
      blasts.reduce((health, { position, radius, amount }) => {
        const distance = Math.hypot(...at.map((value, axis) => value - position[axis]))
        return Math.max(0, health - amount * Math.max(0, 1 - distance / radius))
      }, 100),
    )
    expect(play(queueBlast)).toEqual(play(applyBlast))
    play(queueBlast).forEach((health, i) => expect(health).toBeCloseTo(expected[i], 5))
  })
  fc.assert(property, { seed: 1, numRuns: 15 })
})
