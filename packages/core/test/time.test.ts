import * as core from '@bitplay/core'
import { addSystem, attach, createComponent, getTime, step, write } from '@bitplay/core'
import { coreState } from '../src/world.ts'
import { addEntity, removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { addEntities, newWorld } from './helpers.ts'

const Rang = core.defineEvent('test.rang', { who: core.entity() })

function setUp(onDue: (world: World, eid: number) => void, options?: core.CoreOptions) {
  const world = newWorld(options)
  const Timer = createComponent(world, 'test.timer', { at: core.deadline(onDue) })
  return { world, Timer, arm: (eid: number, at: number) => attach(world, eid, Timer, { at }) }
}

describe('the clock', () => {
  test.each([60, 144, 7])('steps at %i a second end a wait of 5 s on the last one', (rate) => {
    let runs = 0
    const { world, arm } = setUp(() => runs++)
    arm(addEntity(world), 5)
    for (let i = 1; i < rate * 5; i++) step(world, 1 / rate)
    expect(runs).toBe(0)
    step(world, 1 / rate)
    expect(runs).toBe(1)
    expect(getTime(world)).toBe(5)
  })

  test.each([NaN, -1, Infinity, '1', undefined])('a step of %s throws, and the next one works', (dt) => {
    const world = newWorld()
    expect(() => step(world, dt as number)).toThrow('dt must be')
    step(world, 0.25)
    expect(getTime(world)).toBe(0.25)
    expect(core.getDelta(world)).toBe(0.25)
  })

  test('it cannot move inside a transaction, a batch, a listener or a step', () => {
    const world = newWorld()
    const move = () => step(world, 1)
    expect(() => core.transact(world, move)).toThrow('inside a transaction')
    expect(() => core.batch(world, move)).toThrow('inside a batch or a listener')
    core.on(world, Rang, move)
    expect(() => core.emit(world, Rang)).toThrow('inside a batch or a listener')
    addSystem(world, move)
    expect(move).toThrow('in the middle of a step')
    expect(getTime(world)).toBe(1)
  })
})

describe('deadlines', () => {
  /** Timers that re-arm each other at random from their listeners, in a world where `churn` shuffled the ids. */
  function play(stamps: number[], churn: number[], steps: number) {
    const log: number[][] = []
    const { world, arm } = setUp((_, who) => core.emit(world, Rang, { who }))
    addEntities(world, 12)
    for (const eid of churn) removeEntity(world, eid)
    const timers = stamps.map((stamp) => arm(addEntity(world), stamp / 2))
    core.on(world, Rang, ({ who }) => {
      log.push([getTime(world), timers.indexOf(who)])
      arm(timers[core.randomInt(world, timers.length)], getTime(world) + core.randomInt(world, 4) / 2)
    })
    for (let i = 0; i < steps; i++) step(world, 10 / steps)
    return log
  }

  test('they run the same in one long step as in many short ones, whatever the ids', () => {
    const stamps = fc.array(fc.nat(6), { minLength: 1, maxLength: 12 })
    const churn = fc.array(fc.integer({ min: 1, max: 12 }))
    const property = fc.property(stamps, churn, fc.constantFrom(3, 70, 600), (first, removed, steps) => {
      const log = play(first, [], 1)
      expect(log.length).toBeGreaterThan(0)
      expect(play(first, removed, steps)).toEqual(log)
    })
    fc.assert(property, { seed: 1, numRuns: 60 })
  })

  test('re-arming does not grow the heap, and only the last stamp runs', () => {
    const times: number[] = []
    const { world, Timer, arm } = setUp(() => times.push(getTime(world)))
    const eid = arm(addEntity(world), 1)
    for (let at = 1; at <= 1000; at++) write(world, eid, Timer, { at })
    expect(coreState(world).deadlines.heap).toMatchObject({ size: 1, earliest: 1000 })
    step(world, 2000)
    expect(times).toEqual([1000])
    expect(Timer.at[eid]).toBe(Infinity)
  })

  test('one that re-arms itself for now retries every 0.1 s', () => {
    const times: number[] = []
    const { world, arm } = setUp((_, eid) => {
      times.push(getTime(world))
      arm(eid, getTime(world))
    })
    arm(addEntity(world), 1)
    step(world, 1.35)
    expect(times).toEqual([1, 1.1, 1.2, 1.3])
  })

  test('one sets off another at once, but a circle waits', () => {
    const log: string[] = []
    const { world, arm } = setUp((_, eid) => {
      log.push(`${eid} at ${getTime(world)}`)
      arm(3 - eid, getTime(world))
    })
    arm(addEntities(world, 2)[0], 1)
    step(world, 1.1)
    expect(log).toEqual(['1 at 1', '2 at 1', '1 at 1', '2 at 1.1', '1 at 1.1', '2 at 1.1'])
  })

  test('one that a rollback puts back still runs at its stamp', () => {
    const times: number[] = []
    const { world, Timer, arm } = setUp((_, eid) => {
      times.push(getTime(world))
      if (eid === 1) for (let i = 0; i < 2; i++) core.dryRun(world, () => core.detach(world, 2, Timer))
    })
    for (const eid of addEntities(world, 2)) arm(eid, 1)
    step(world, 2)
    expect(times).toEqual([1, 1])
  })

  test('one that throws stops neither the others nor the step', () => {
    const ran: number[] = []
    const { world, arm } = setUp((_, eid) => {
      if (ran.push(eid) === 1) throw new Error('broken')
    })
    for (const eid of addEntities(world, 2)) arm(eid, eid)
    expect(() => step(world, 3)).toThrow('broken')
    expect(ran).toEqual([1, 2])
    expect(getTime(world)).toBe(3)
  })

  test('a client runs none', () => {
    const { world, Timer, arm } = setUp(() => {}, { authority: false })
    const eid = arm(addEntity(world), 1)
    step(world, 2)
    expect(Timer.at[eid]).toBe(1)
  })
})

describe('systems', () => {
  test('they run in the order that before and after give, and not in advanceClock', () => {
    const world = newWorld()
    let order = ''
    const [a, b, c, d, e] = ['a', 'b', 'c', 'd', 'e'].map((name) => () => (order += name))
    addSystem(world, b)
    const remove = addSystem(world, e)
    addSystem(world, c, { after: b })
    addSystem(world, d, { after: b })
    addSystem(world, a, { before: b })
    step(world, 1)
    remove()
    core.advanceClock(world, 1)
    step(world, 1)
    expect(order).toBe('abcdeabcd')
    expect(() => addSystem(world, a)).toThrow('added already')
    expect(() => addSystem(world, () => {}, { after: e })).toThrow('is not in this world')
    expect(() => addSystem(world, e, { after: c, before: b })).toThrow('does not run before')
  })

  test("a system's listeners run before the next system, even if it throws", () => {
    const world = newWorld()
    const log: string[] = []
    core.on(world, Rang, () => log.push('listener'))
    addSystem(world, () => {
      core.emit(world, Rang)
      log.push('first')
      throw new Error('broken')
    })
    addSystem(world, () => log.push('second'))
    expect(() => step(world, 1)).toThrow('broken')
    expect(log).toEqual(['first', 'listener', 'second'])
  })
})
